"""What a score means for the result, and how bad a move is. docs/coach.md gives the formulas."""

import math

from ..kernel.scores import MATE as MATE
from ..kernel.scores import WINNING

GRADES = ("", "inaccuracy", "mistake", "blunder")
SIGNS = ("", "?!", "?", "??")
MISTAKE = 2
BLUNDER = 3
_POINTS_A_GRADE = 5
_SLOPE = 0.00368208  # for each centipawn
_DECIDED = 1000  # centipawns


def win(score: int) -> float:
    """The win percentage of the side that has this score."""
    return 100 / (1 + math.exp(-_SLOPE * max(-_DECIDED, min(_DECIDED, score))))


def loss_of(before: int, after: int) -> float:
    """Points of win percentage that a move loses. Both scores are the mover's."""
    return max(0.0, win(before) - win(after))


def grade_of(before: int, after: int) -> int:
    """An index into GRADES. To miss or allow a mate is at least an inaccuracy."""
    about_mate = before > WINNING >= after or after < -WINNING <= before
    return max(int(about_mate), min(BLUNDER, int(loss_of(before, after) / _POINTS_A_GRADE)))
