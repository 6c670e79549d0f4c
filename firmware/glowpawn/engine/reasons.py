"""Says in plain words what is wrong with a move, where it can be sure.

The search supplies the better move, the answer and the mates. All else is read off the board.
"""

from ..rules.board import Board
from ..rules.spot import (
    BISHOP,
    KIND_NAMES,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    colour_of,
    origin_of,
    promotion_of,
    square_name,
    target_of,
)
from .scores import mate_of

_WORTH = (0, 1, 3, 3, 5, 9, 99)
_LONGEST_MATE = 5
_EXPLAINS = 300  # centipawns of a loss that each pawn's worth of material can account for
_GREATEST_LOSS = 900


def reason_for(
    board: Board, move: int, best: int, answer: int, before: int, after: int
) -> tuple[str, bool]:
    """The words, and whether they are about what the move misses, which gives the answer away.

    `before` and `after` are the mover's scores. The board is left as it was.
    """
    if 0 < mate_of(before) <= _LONGEST_MATE and mate_of(after) <= 0:
        return f"misses mate in {mate_of(before)}", True
    if 0 < -mate_of(after) <= _LONGEST_MATE:
        return f"allows mate in {-mate_of(after)}", False
    booty = _WORTH[board.spots[target_of(move)] & 7] + _WORTH[promotion_of(move)]
    missed = _tactic(board, best, True) if target_of(best) != target_of(move) else (0, "")
    board.make(move)
    stalemate = not board.in_check() and not board.count_moves()
    allowed = _tactic(board, answer, False) if answer else (0, "")
    board.unmake()
    if stalemate:
        return "gives stalemate", False
    gain, text = allowed if allowed[0] >= missed[0] else missed
    if (gain - booty) * _EXPLAINS < max(1, min(before - after, _GREATEST_LOSS)):
        return "", False
    return text, missed[0] > allowed[0]


def _tactic(board: Board, move: int, missed: bool) -> tuple[int, str]:
    """What a move wins, in pawns, and the words for missing it or allowing it."""
    origin, target, side = origin_of(move), target_of(move), board.turn
    victim, kind = board.spots[target] & 7, board.spots[origin] & 7
    guarded = board.is_attacked(target, side ^ 1)
    trade = board.exchange(move)
    board.make(move)
    guarded = guarded or board.is_attacked(target, side ^ 1)
    safe = not any(
        target_of(reply) == target and board.exchange(reply) >= 0 for reply in board.legal_moves()
    )
    gain, text = _double_attack(board, target) if safe else (0, "")
    board.unmake()
    verb = "misses " if missed else "allows "
    if promotion_of(move) == QUEEN and not guarded:
        return _WORTH[QUEEN] - 1 + _WORTH[victim], f"{verb}a promotion on {square_name(target)}"
    if victim and trade >= max(gain, 1):
        man = f"{KIND_NAMES[victim]} on {square_name(target)}"
        if not guarded:
            return trade, f"misses a free {man}" if missed else f"leaves the {man} undefended"
        if _WORTH[victim] > _WORTH[kind]:
            words = f"misses winning the {man} with" if missed else f"loses the {man} to"
            return trade, f"{words} a {KIND_NAMES[kind]}"
        if not missed:
            return trade, f"leaves the {man} with too few defenders"
    return gain, verb + text


def _double_attack(board: Board, square: int) -> tuple[int, str]:
    """A fork, pin or skewer by the man on `square`, which has just moved."""
    spots, side = board.spots, board.turn
    kind = spots[square] & 7
    prizes: list[tuple[int, int]] = []
    found = (0, "")
    for men in _rays(spots, square):
        front = men[0]
        if colour_of(spots[front]) != side:
            continue
        prize = _prize(board, front, kind)
        if prize:
            prizes.append((prize, spots[front] & 7))
        if len(men) > 1 and colour_of(spots[men[1]]) == side:
            near, far = spots[front] & 7, spots[men[1]] & 7
            if far == KING and _WORTH[near] > _WORTH[kind]:
                found = _WORTH[near] - _WORTH[kind], f"a pin of the {KIND_NAMES[near]}"
            elif prize and _WORTH[near] > _WORTH[far] and (behind := _prize(board, men[1], kind)):
                found = min(prize, behind), f"a skewer of {KIND_NAMES[near]} and {KIND_NAMES[far]}"
    prizes.sort(reverse=True)
    if len(prizes) > 1 and prizes[1][0] >= found[0]:
        return prizes[1][0], f"a fork of {KIND_NAMES[prizes[0][1]]} and {KIND_NAMES[prizes[1][1]]}"
    return found


def _prize(board: Board, square: int, taker: int) -> int:
    """What a man of the kind `taker` would gain there, in pawns."""
    spot = board.spots[square]
    guarded = spot & 7 != KING and board.is_attacked(square, colour_of(spot))
    return max(0, _WORTH[spot & 7] - guarded * _WORTH[taker])


def _rays(spots: bytearray, square: int) -> list[list[int]]:
    """The squares of the men along each line on which this man attacks, nearest first."""
    kind, rays = spots[square] & 7, []
    forward = -1 if colour_of(spots[square]) else 1
    for right in range(-2, 3):
        for up in range(-2, 3):
            reach = right * right + up * up
            if not (
                (reach == 1 and kind >= ROOK)
                or (reach == 2 and (kind == BISHOP or kind > ROOK or (kind, up) == (PAWN, forward)))
                or (reach == 5 and kind == KNIGHT)
            ):
                continue
            men = []
            for step in range(1, 8 if BISHOP <= kind <= QUEEN else 2):
                file, rank = (square & 7) + step * right, (square >> 3) + step * up
                if 0 <= file < 8 and 0 <= rank < 8 and spots[8 * rank + file]:
                    men.append(8 * rank + file)
            if men:
                rays.append(men)
    return rays
