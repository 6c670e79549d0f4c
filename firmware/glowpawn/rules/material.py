"""What the men that are left could ever do."""

from .board import Board
from .spot import BISHOP, BLACK, KNIGHT, PAWN, QUEEN, ROOK, WHITE, kind_of

WORTH = (0, 1, 3, 3, 5, 9, 99)  # in pawns, by kind


def lead_of(board: "Board", side: int) -> int:
    return sum([WORTH[x] * (board.count(x, side) - board.count(x, side ^ 1)) for x in range(1, 6)])


def can_mate(board: Board, colour: int) -> bool:
    """Whether the material allows `colour` any mate at all, even with the loser's help."""
    count = board.count
    other = colour ^ 1
    if count(PAWN, colour) or count(ROOK, colour) or count(QUEEN, colour):
        return True
    minors = count(KNIGHT, colour) + count(BISHOP, colour)
    if not minors:
        return False
    if count(PAWN, other) or count(KNIGHT, other):
        return True
    if count(KNIGHT, colour):
        return minors > 1 or count(BISHOP, other) + count(ROOK, other) > 0
    shades = {(at ^ at >> 3) & 1 for at in range(64) if kind_of(board.spots[at]) == BISHOP}
    return len(shades) == 2


def is_locked(board: Board) -> bool:
    """Whether every pawn is blocked by another, with only kings and bishops besides."""
    count = board.count
    if not count(PAWN, WHITE):
        return False
    for kind in (ROOK, KNIGHT, QUEEN):
        if count(kind, WHITE) or count(kind, BLACK):
            return False
    spots = board.spots
    for square in range(8, 56):
        spot = spots[square]
        if spot & 7 == PAWN and spots[square + (-8 if spot & 8 else 8)] & 7 != PAWN:
            return False
    return True
