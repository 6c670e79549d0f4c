"""A score as people read it."""

from ..kernel.scores import MATE as MATE
from ..kernel.scores import WINNING as WINNING


def mate_of(score: int) -> int:
    """Moves to mate, with the score's sign; 0 if there is none, or it is on the board."""
    moves = (MATE - abs(score) + 1) // 2 if abs(score) > WINNING else 0
    return moves if score > 0 else -moves


def score_text(score: int) -> str:
    """Such as +0.35 or #-2."""
    size = abs(score)
    if size > WINNING:
        return f"#{mate_of(score)}" if size < MATE else "mate"
    return ("-" if score < 0 else "+") + f"{size // 100}.{size % 100:02d}"
