"""Finds the fewest moves in which one man lands on every star."""

from ...rules.loose import targets
from ...rules.spot import PAWN, QUEEN, make_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def runner_in(spots: bytes | bytearray) -> int:
    return next(at for at in range(64) if spots[at] & 24 == 16)


def shortest(men: bytes, stars: list[int]) -> "Iterator[tuple[int, int] | None]":
    """Yields None as it works, and then the count and a first move: 0 and 0 if there is no way.

    A state is the man's square, and a bit for each star that is left. A pawn's way ends where it
    promotes.
    """
    origin, spots, every = runner_in(men), bytearray(men), (1 << len(stars)) - 1
    spot, spots[origin] = men[origin], 0
    firsts = bytearray(64 << len(stars))  # by state: 1 + the first move's target
    states, count = [every << 6 | origin], 0
    while states:
        later, count = [], count + 1
        for state in states:
            square = state & 63
            for bit, star in enumerate(stars):
                spots[star] = men[star] if state >> 6 + bit & 1 else 0
            spots[square] = spot
            for target in targets(spots, square):
                after = state & ~63 | target
                if target in stars:
                    after &= ~(64 << stars.index(target))
                if not firsts[after]:
                    firsts[after] = target + 1 if count == 1 else firsts[state]
                    later += [after] * (spot & 7 != PAWN or target < 56)
                if not after >> 6 & every:
                    first = firsts[after] - 1
                    yield count, make_move(origin, first, QUEEN * (spot & 7 == PAWN and first > 55))
                    return
            spots[square] = 0
            yield None
        states = later
    yield 0, 0
