"""Scores a position: what the network says, and what it cannot know."""

from .endings import with_endings
from .network import output
from .scores import KNOWN_WIN
from .state import State

_MAX_SCORE = 12000
_FADE_FROM = 20  # plies on the fifty-move clock


def evaluate(state: State) -> int:
    """The score for the side to move. The network's sums must be up to date."""
    position = state.position
    score = with_endings(position, output(state))
    # A lead fades as the fifty-move rule nears, unless the score tells the way to mate.
    if _FADE_FROM < position.clock <= 100 and abs(score) < KNOWN_WIN:
        score = score * (256 + _FADE_FROM - position.clock) >> 8
    if state.noise:
        roll = ((position.key ^ state.seed) & 0x7FFF) * 25173 >> 7 & 255
        score += (roll - 128) * state.noise >> 7
    score += -state.liking if state.height & 1 else state.liking
    return max(-_MAX_SCORE, min(score, _MAX_SCORE))
