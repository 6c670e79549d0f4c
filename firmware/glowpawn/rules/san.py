"""Moves as text, for the Python API."""

from .board import Board
from .move_finder import move_between
from .move_reader import read_move
from .notation import format_san as format_san


def parse_move(board: Board, text: str) -> int:
    """The legal move that `text` means.

    Raises UnreadableMoveError, IllegalMoveError or AmbiguousMoveError.
    """
    return read_move(board, text)


def find_move(board: Board, origin: int, target: int, promotion: int = 0) -> int:
    """The legal move between two squares, or an error that says why there is none."""
    return move_between(board, origin, target, promotion)
