"""Spots, squares and moves, and their names. `kernel/spot.py` draws their bits."""

from ..kernel.spot import BISHOP as BISHOP
from ..kernel.spot import BLACK as BLACK
from ..kernel.spot import EMPTY as EMPTY
from ..kernel.spot import KING as KING
from ..kernel.spot import KNIGHT as KNIGHT
from ..kernel.spot import OCCUPIED as OCCUPIED
from ..kernel.spot import PAWN as PAWN
from ..kernel.spot import QUEEN as QUEEN
from ..kernel.spot import ROOK as ROOK
from ..kernel.spot import WHITE as WHITE
from ..kernel.spot import colour_of as colour_of
from ..kernel.spot import kind_of as kind_of
from ..kernel.spot import make_move as make_move
from ..kernel.spot import make_spot as make_spot
from ..kernel.spot import origin_of as origin_of
from ..kernel.spot import promotion_of as promotion_of
from ..kernel.spot import target_of as target_of

LETTERS = ".PNBRQK"
# By spot & 15. Bytes are far faster on a board, which looks each new string up among its names.
MEN = b".PNBRQK..pnbrqk"
KIND_NAMES = ("", "pawn", "knight", "bishop", "rook", "queen", "king")
COLOUR_NAMES = ("White", "Black")
FILES = "abcdefgh"
RANKS = "12345678"


def letter_of(spot: int) -> str:
    """Upper case for White, lower case for Black, a dot for nobody."""
    return chr(MEN[spot & 15])


def square_name(square: int) -> str:
    return FILES[square & 7] + RANKS[square >> 3]


def parse_square(text: str) -> int | None:
    if len(text) != 2:
        return None
    file, rank = (ord(text[0]) | 32) - 97, ord(text[1]) - 49  # a or A, and 1
    return file + 8 * rank if 0 <= file < 8 and 0 <= rank < 8 else None


def promoted(move: int, kind: int) -> int:
    """The same move, promoting to this kind, or with 0 to none."""
    return move & 0xFFF | kind << 12


def coordinates(move: int) -> str:
    """A move as UCI writes it: e2e4, e7e8q."""
    text = square_name(move & 63) + square_name(move >> 6 & 63)
    return text + LETTERS[move >> 12].lower() if move >> 12 else text
