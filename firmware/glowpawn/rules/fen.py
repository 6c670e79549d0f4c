"""Forsyth-Edwards Notation, in and out."""

from .board import Board
from .fen_reader import read_fen
from .spot import (
    letter_of,
    square_name,
)

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_RIGHTS = "KQkq"


def format_fen(board: Board) -> str:
    rows = [
        "".join([letter_of(spot) for spot in board.spots[start : start + 8]])
        for start in range(56, -1, -8)
    ]
    placement = "/".join(rows)
    for gap in range(8, 0, -1):
        placement = placement.replace("." * gap, str(gap))
    rights = "".join([_RIGHTS[bit] for bit in range(4) if board.castling >> bit & 1]) or "-"
    passant = square_name(board.en_passant) if board.en_passant else "-"
    turn = "wb"[board.turn]
    return f"{placement} {turn} {rights} {passant} {board.halfmove_clock} {board.fullmove_number}"


def parse_fen(text: str) -> Board:
    """Reads a FEN, whole or cut short after any field. Raises FenError with the cause."""
    if text == START:
        return Board()
    return read_fen(text)
