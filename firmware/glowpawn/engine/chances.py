"""What a score means for the result, and how bad a move is. docs/coach.md gives the formulas."""

import math

from ..kernel.scores import MATE as MATE
from ..kernel.scores import WINNING as WINNING
from ..rules.material import lead_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..rules.board import Board

GRADES = ("", "inaccuracy", "mistake", "blunder")
SIGNS = ("", "?!", "?", "??")
MISTAKE = 2
BLUNDER = 3
_POINTS_A_GRADE = 5
_SLOPE = 0.00368208  # for each centipawn
_CERTAIN = 1000  # centipawns, beyond which the chances grow no more
DECIDED = 450  # centipawns
_SHORT_MATE = MATE - 5  # in three moves
_WORSE = -100  # centipawns
_ATTACK = 200  # centipawns by which a score is below what the material would give


def win(score: int) -> float:
    """The win percentage of the side that has this score."""
    return 100 / (1 + math.exp(-_SLOPE * max(-_CERTAIN, min(_CERTAIN, score))))


def loss_of(before: int, after: int) -> float:
    """Points of win percentage that a move loses. Both scores are the mover's."""
    return max(0.0, win(before) - win(after))


def grade_of(before: int, after: int, doubt: float = 0) -> int:
    """An index into GRADES. In a game that stays decided, only a short mate missed is marked.

    `doubt` is points of the loss that are not to be counted.
    """
    if before <= -DECIDED:
        return 0
    if after >= DECIDED:
        return int(before >= _SHORT_MATE and after <= WINNING)
    return min(BLUNDER, int(max(0, loss_of(before, after) - doubt) / _POINTS_A_GRADE))


def is_under_attack(board: "Board", score: int) -> bool:
    """Whether the side to move stands worse, and far worse than its men alone would make it."""
    return score <= min(_WORSE, 100 * lead_of(board, board.turn) - _ATTACK)
