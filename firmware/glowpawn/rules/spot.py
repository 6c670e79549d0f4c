"""Spots, squares and moves: the three small integers that everything else is made of.

A spot, one byte of the board (an empty square is 0):

    bit   4          3        2 1 0
          occupied   colour   type

A square: a1 = 0, h1 = 7, a2 = 8, h8 = 63.

A move (0 is no move; castling is the king's move):

    bits  14 13 12         11 .. 6   5 .. 0
          promotion type   target    origin
"""

PAWN = 1
KNIGHT = 2
BISHOP = 3
ROOK = 4
QUEEN = 5
KING = 6

WHITE = 0
BLACK = 1

EMPTY = 0
OCCUPIED = 16

LETTERS = ".PNBRQK"
KIND_NAMES = ("", "pawn", "knight", "bishop", "rook", "queen", "king")
COLOUR_NAMES = ("White", "Black")
FILES = "abcdefgh"
RANKS = "12345678"


def make_spot(kind: int, colour: int) -> int:
    return OCCUPIED | colour << 3 | kind


def kind_of(spot: int) -> int:
    return spot & 7


def colour_of(spot: int) -> int:
    return spot >> 3 & 1


def letter_of(spot: int) -> str:
    """Upper case for White, lower case for Black, a dot for nobody."""
    letter = LETTERS[spot & 7]
    return letter.lower() if spot & 8 else letter


def square_name(square: int) -> str:
    return FILES[square & 7] + RANKS[square >> 3]


def parse_square(text: str) -> int | None:
    if len(text) != 2:
        return None
    file, rank = (ord(text[0]) | 32) - 97, ord(text[1]) - 49  # a or A, and 1
    return file + 8 * rank if 0 <= file < 8 and 0 <= rank < 8 else None


def make_move(origin: int, target: int, promotion: int = 0) -> int:
    return origin | target << 6 | promotion << 12


def origin_of(move: int) -> int:
    return move & 63


def target_of(move: int) -> int:
    return move >> 6 & 63


def promotion_of(move: int) -> int:
    return move >> 12


def coordinates(move: int) -> str:
    """A move as UCI writes it: e2e4, e7e8q."""
    text = square_name(move & 63) + square_name(move >> 6 & 63)
    return text + LETTERS[move >> 12].lower() if move >> 12 else text
