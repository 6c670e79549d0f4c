"""Writes moves in standard algebraic notation, and reads what is written exactly so."""

from ..portable import quoted
from .board import Board
from .errors import InputError
from .spot import (
    FILES,
    KING,
    LETTERS,
    PAWN,
    RANKS,
    kind_of,
    make_move,
    origin_of,
    parse_square,
    promotion_of,
    square_name,
    target_of,
)


def square_named(text: str) -> int:
    square = parse_square(text)
    if square is None:
        raise InputError(f"{quoted(text)} is not a square: they run from a1 to h8")
    return square


def exact_move(board: Board, text: str) -> int:
    """The move whose SAN or squares these are, exactly; else 0. It spares the full reader."""
    text = text.rstrip("+#")
    origin, target = parse_square(text[:2]), parse_square(text[-2:])
    if target is not None and origin is not None and len(text) == 4:
        move = make_move(origin, target)
        return move if move in board.legal_moves(origin) else 0
    if text[:1] in "nrqk":  # a small b may be a file
        text = text[:1].upper() + text[1:]
    kind = KING if text[:1] == "O" else max(PAWN, LETTERS.find(text[:1]))
    for move in board.legal_moves(board.king(board.turn) if kind == KING else None):
        reaches = kind == KING or target_of(move) == target
        if reaches and board.spots[origin_of(move)] & 7 == kind and _unchecked(board, move) == text:
            return move
    return 0


def format_san(board: Board, move: int) -> str:
    """A legal move in standard algebraic notation."""
    text = _unchecked(board, move)
    board.make(move)
    if board.in_check():
        text += "+" if board.count_moves() else "#"
    board.unmake()
    return text


def _unchecked(board: Board, move: int) -> str:
    origin, target = origin_of(move), target_of(move)
    kind = kind_of(board.spots[origin])
    if board.is_castling(move):
        text = "O-O" if target > origin else "O-O-O"
    elif kind == PAWN:
        text = (FILES[origin & 7] + "x" if (origin ^ target) & 7 else "") + square_name(target)
        if promotion_of(move):
            text += "=" + LETTERS[promotion_of(move)]
    else:
        capture = "x" if board.spots[target] else ""
        text = LETTERS[kind] + _distinction(board, origin, target) + capture + square_name(target)
    return text


def _distinction(board: Board, origin: int, target: int) -> str:
    rivals = [
        square
        for square in squares_of(board, board.spots[origin])
        if square != origin and make_move(square, target) in board.legal_moves(square)
    ]
    if not rivals:
        return ""
    if all((square ^ origin) & 7 for square in rivals):
        return FILES[origin & 7]
    if all((square ^ origin) & 56 for square in rivals):
        return RANKS[origin >> 3]
    return square_name(origin)


def squares_of(board: Board, spot: int) -> list[int]:
    spots, wanted = bytes(board.spots), bytes((spot,))
    squares = []
    square = spots.find(wanted)
    while square >= 0:
        squares.append(square)
        square = spots.find(wanted, square + 1)
    return squares
