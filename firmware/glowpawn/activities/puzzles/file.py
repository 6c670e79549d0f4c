"""Reads a file of puzzles from flash, an entry at a time. docs/formats.md draws its bytes."""

import struct

from ...portable import const
from ...rules.board import Board
from ...rules.errors import InputError
from ...rules.fen import format_fen
from ...rules.spot import KING, OCCUPIED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

FILE = "glowpawn-puzzles.bin"  # the owner's own
MAGIC = b"GPUZ"
FORMAT = const(1)
HEADER = "<4sHH"  # MAGIC, FORMAT, and how many puzzles
ENTRY = "<HHI"  # rating; a bit for each theme; men << 24 | where its record starts
_SIZE = const(8)  # of either
# From the lowest bit. It is one string because MicroPython would keep each short one for good.
THEMES = (
    "mate mate1 mate2 mate3 backrank material fork pin skewer discovery hanging promotion "
    "sacrifice opening middlegame endgame"
)


class PuzzleFile:
    """Its entries are in order of rating. Anything wrong with it raises InputError."""

    def __init__(self, file: "BinaryIO") -> None:
        self._file = file
        magic, version, self.count = struct.unpack(HEADER, self._read(_SIZE))
        if magic != MAGIC or version != FORMAT:
            newer = magic == MAGIC and version > FORMAT
            raise InputError("is from a newer release" if newer else "is damaged")

    def _read(self, size: int) -> bytes:
        raw = self._file.read(size)
        if len(raw) != size:
            raise InputError("is damaged")
        return raw

    def entry(self, number: int) -> tuple[int, int, int]:
        self._file.seek(_SIZE + _SIZE * number)
        return struct.unpack(ENTRY, self._read(_SIZE))

    def near(self, rating: int) -> "Iterator[int]":
        """Every puzzle's number, working outwards from a rating."""
        low, high = 0, self.count
        while low < high:
            middle = (low + high) // 2
            if self.entry(middle)[0] < rating:
                low = middle + 1
            else:
                high = middle
        for step in range(max(low, self.count - low)):
            if low + step < self.count:
                yield low + step
            if step < low:
                yield low - step - 1

    def puzzle(self, number: int) -> tuple[str, list[int]]:
        """A FEN, and from there the opponent's mistake and then the solution."""
        where = self.entry(number)[2]
        self._file.seek(where & 0xFFFFFF)
        head = self._read(11)
        squares = [square for square in range(64) if head[square >> 3] >> (square & 7) & 1]
        men, spots = self._read((len(squares) + 1) // 2), bytearray(64)
        for index, square in enumerate(squares):
            spots[square] = OCCUPIED | men[index >> 1] >> 4 * (index & 1) & 15
        moves = list(struct.unpack(f"<{head[10]}H", self._read(2 * head[10])))
        board = Board()
        try:
            board.arrange(spots, head[8] & 1, head[8] >> 1 & 15, head[9] & 63)
            return _checked(board, moves), moves
        except InputError:
            raise InputError("is damaged") from None


def _checked(board: Board, moves: list[int]) -> str:
    turn = board.turn
    if not moves or len(moves) & 1 or board.count(KING, 0) != 1 or board.count(KING, 1) != 1:
        raise InputError("it is no puzzle")
    if board.is_attacked(board.king(turn ^ 1), turn):
        raise InputError("a king could be taken")
    start = format_fen(board)
    for move in moves:
        board.make(move)
    return start
