"""The levels, 0 to 10. Below 10 they count nodes, not time, so every chip plays them alike."""

from ..native import kernel
from ..rules.board import Board
from ..rules.spot import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    kind_of,
    origin_of,
    promotion_of,
    target_of,
)
from .dice import Dice
from .search import Limits

TOP = 10
FIRST_SEARCHING = 1
FIRST_WITH_BOOK = 3

_WORTH = (0, 1, 3, 3, 5, 9, 0)
# Levels 1 to 9: nodes; depth; the chance in 256 of missing a plain move; and the most, in
# centipawns, by which a whim favours one move over another. No whim is worth a piece.
_HANDICAPS = (
    (200, 1, 175, 135),
    (250, 1, 120, 120),
    (400, 2, 52, 88),
    (600, 3, 38, 75),
    (900, 3, 18, 55),
    (1400, 5, 9, 40),
    (2600, 7, 3, 28),
    (5000, 0, 1, 15),
    (10000, 0, 0, 4),
)
_UNSEEN = -900  # centipawns for a capture that it has not noticed
_OPENING_MOVES = 12


def impulse(board: Board, moves: list[int], dice: Dice) -> int:
    """Level 0's move: any at all, but likelier for each pawn's worth that it gains."""
    weights = [
        1 + 2 * (_WORTH[kind_of(board.spots[target_of(move)])] + _WORTH[promotion_of(move)])
        for move in moves
    ]
    roll = dice.roll(sum(weights))
    index = 0
    while roll >= weights[index]:
        roll -= weights[index]
        index += 1
    return moves[index]


def handicap(limits: Limits, board: Board, level: int, dice: Dice) -> None:
    """Tightens `limits` to those of a level from 1 to 9."""
    nodes, depth, limits.blindness, whim = _HANDICAPS[level - FIRST_SEARCHING]
    limits.nodes = min(limits.nodes or nodes, nodes)
    limits.depth = min(limits.depth or depth, depth or limits.depth)
    limits.seed = dice.roll(0x8000)
    limits.alike = True
    limits.likings = {}
    for move in limits.moves or board.legal_moves():
        liking = (
            dice.roll(whim + 1) + dice.roll(whim + 1) - whim + _habit(board, move) * whim // 100
        )
        # It misses its own chances less often than the other side's, and a recapture least.
        chance = limits.blindness * (1 + 2 * kernel.obscurity(board.position, move))
        if board.spots[target_of(move)] and dice.roll(1024) < chance and not board.in_check():
            liking = _UNSEEN
        limits.likings[move] = liking


def _habit(board: Board, move: int) -> int:
    """What a beginner is taught, as a percentage of a whim: develop, castle, and stay home."""
    flip = 56 * board.turn
    origin, target = origin_of(move) ^ flip, target_of(move) ^ flip
    kind = kind_of(board.spots[origin_of(move)])
    if kind == KING:
        if abs(target - origin) == 2:
            return 170
        return -170 if board.count(QUEEN, board.turn ^ 1) or board.fullmove_number < 25 else 0
    if board.fullmove_number > _OPENING_MOVES or board.spots[target ^ flip]:
        return 0
    if kind in (KNIGHT, BISHOP):
        return -40 if origin > 7 else 90 if origin > 4 else 50  # the king's side first
    if kind == PAWN:
        return 70 if origin in (11, 12) else -30
    return -60
