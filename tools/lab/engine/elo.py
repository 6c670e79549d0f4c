"""Match statistics. The two games of an opening are one sample, as they are not independent."""

import math
from collections.abc import Sequence

_ERROR_RATE = 0.05  # of the SPRT, each way
SPRT_BOUND = math.log((1 - _ERROR_RATE) / _ERROR_RATE)
_Z_95 = 1.96


def from_score(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def to_score(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def _mean_and_variance(pairs: Sequence[float]) -> tuple[float, float]:
    mean = sum(pairs) / len(pairs)
    # One imagined pair at each extreme keeps a short or one-sided match from seeming certain.
    spread = sum((pair - mean) ** 2 for pair in [*pairs, 0, 1])
    return mean, spread / (len(pairs) + 1)


def interval(pairs: Sequence[float]) -> tuple[float, float, float]:
    """The Elo difference and its 95% bounds, from each pair's score between 0 and 1."""
    mean, variance = _mean_and_variance(pairs)
    margin = _Z_95 * math.sqrt(variance / len(pairs))
    return from_score(mean), from_score(mean - margin), from_score(mean + margin)


def log_likelihood_ratio(pairs: Sequence[float], elo0: float, elo1: float) -> float:
    """Evidence for a gain of `elo1` over one of `elo0`, in the normal approximation."""
    mean, variance = _mean_and_variance(pairs)
    low, high = to_score(elo0), to_score(elo1)
    return len(pairs) * (high - low) * (2 * mean - low - high) / (2 * variance)
