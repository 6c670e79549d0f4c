"""The computer in a small game. It is a plain alpha-beta search, since the engine needs kings."""

from ...engine.dice import Dice
from ...portable import const
from ...rules.loose import play, reach
from ...rules.spot import PAWN, QUEEN, origin_of, target_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ...rules.board import Board

_WON = const(10000)
_DEEPEST = const(5)
_CAPTURES = const(3)  # plies of them, beyond the depth
_PAWN = const(100)
_QUEEN = const(900)
_RACE = const(500)  # for a passed pawn that would be home before any other


class Opponent:
    """`choose` leaves its result in `move`. It looks at about `nodes` positions."""

    def __init__(self, nodes: int, noise: int, seed: int) -> None:
        self._left, self._noise, self._dice = nodes, noise, Dice(seed)
        self.move = 0

    def choose(self, board: "Board") -> "Iterator[None]":
        spots, side, budget = bytes(board.spots), board.turn << 3, self._left
        moods = {move: self._dice.roll(self._noise + 1) for move in board.legal_moves()}
        moves = sorted(moods, key=lambda move: (-moods[move], move))
        for depth in range(_DEEPEST):
            best = -2 * _WON
            for move in list(moves):
                floor = best - moods[move]
                score = yield from self._after(
                    spots, side, origin_of(move), target_of(move), depth, floor, 2 * _WON
                )
                if score > floor:
                    best, self.move = score + moods[move], move
                    moves.remove(move)
                    moves.insert(0, move)
            if 4 * self._left < 3 * budget or abs(best) > _WON // 2:  # The next costs three times.
                return

    def _after(
        self, spots: bytes, side: int, origin: int, target: int, depth: int, alpha: int, beta: int
    ) -> "Generator[None, None, int]":
        """What a move is worth to the `side` that makes it, between the two bounds."""
        self._left -= 1
        yield None
        after = bytearray(spots)
        passant = play(after, origin, target)
        theirs = [at for at in range(64) if after[at] & 24 == 24 - side]
        if not theirs or after[target] != spots[origin]:
            return _WON + depth
        replies = [(at, to) for at in theirs for to in reach(after, at, passant)]
        if not replies:
            return 0
        sharp = [each for each in replies if _is_sharp(after, each[0], each[1])]
        if depth > 0:
            sharp += [each for each in replies if each not in sharp]
        else:
            beta = min(beta, -_worth(after, side ^ 8))
        spots = bytes(after)
        for at, to in sharp if depth > -_CAPTURES else ():
            if beta <= alpha:
                break
            score = yield from self._after(spots, side ^ 8, at, to, depth - 1, -beta, -alpha)
            beta = min(beta, -score)
        return beta


def _is_sharp(spots: bytearray, origin: int, target: int) -> bool:
    return spots[target] > 0 or (spots[origin] & 7 == PAWN and not 8 <= target < 56)


def _worth(spots: bytearray, side: int) -> int:
    """For the side that is to move."""
    men = [at for at in range(64) if spots[at]]
    queen = any(spots[at] & 7 == QUEEN for at in men)
    score, nearest = 0, [9, 9]
    for at in men:
        black = spots[at] >> 3 & 1
        steps = at >> 3 if black else 7 - (at >> 3)  # to the far side
        worth = _PAWN + (6 - steps) ** 2 * (6 if queen else 2)
        if spots[at] & 7 == QUEEN:
            worth = _QUEEN
        elif not queen and steps < nearest[black] and _is_passed(spots, men, at):
            nearest[black] = steps
        score += worth if black << 3 == side else -worth
    ours, theirs = nearest[side >> 3], nearest[side >> 3 ^ 1]
    if min(nearest) < 9:
        score += _RACE - 40 * ours if ours <= theirs else 40 * theirs - _RACE
    return score


def _is_passed(spots: bytearray, men: list[int], pawn: int) -> bool:
    for at in men:
        ahead = (pawn >> 3) - (at >> 3) if spots[pawn] & 8 else (at >> 3) - (pawn >> 3)
        if ahead > 0 and spots[at] != spots[pawn] and abs((at & 7) - (pawn & 7)) <= 1:
            return False
    return True
