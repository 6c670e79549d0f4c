"""Perfect knowledge of a king and one man against a king, read from flash.

endings.bin has its format in the first byte, and then three tables with the stronger side to move,
as White. For the queen and the rook, half a byte holds the moves to mate, less one; for the pawn,
a bit says whether it wins. `place_of` gives the order.
`python -m lab.content.endings` writes them.
"""

from ...portable import const, resource
from ...rules.board import Board
from ...rules.spot import KING, PAWN, QUEEN, ROOK, origin_of, target_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

DRAWN = const(99)  # stands for the moves to mate where there is no mate
PAWN_WINS = const(50)  # and where a pawn wins, since its table does not say how soon
_PIECE_TABLE = const(10 * 64 * 64 // 2)


def place_of(kind: int, king: int, man: int, defender: int) -> int:
    """Mirrors the pawn to the queenside, or else the king into the triangle a1-d1-d4."""
    if kind == PAWN:
        mirror = 7 if man & 4 else 0
        first = (man ^ mirror) % 8 + 4 * (man // 8 - 1)
        return first << 12 | (king ^ mirror) << 6 | defender ^ mirror
    mirror = (7 if king & 4 else 0) | (56 if king & 32 else 0)
    squares = [king ^ mirror, man ^ mirror, defender ^ mirror]
    if squares[0] >> 3 > squares[0] & 7:
        squares = [square >> 3 | (square & 7) << 3 for square in squares]
    file, rank = squares[0] & 7, squares[0] >> 3
    return file * (file + 1) // 2 + rank << 12 | squares[1] << 6 | squares[2]


def prospects(board: Board) -> dict[int, int]:
    """For each legal move, the moves that the stronger side then needs. Empty unless three men."""
    men = [square for square in range(64) if board.spots[square]]
    if len(men) != 3:
        return {}
    man = [square for square in men if board.spots[square] & 7 != KING][0]
    strong = board.spots[man] >> 3 & 1
    found = {}
    with open(resource("activities/drills/endings.bin"), "rb") as file:
        for move in board.legal_moves():
            board.make(move)
            found[move] = _needs(
                file, board, strong, target_of(move) if origin_of(move) == man else man
            )
            board.unmake()
    return found


def _needs(file: "BinaryIO", board: Board, strong: int, man: int) -> int:
    kind, upright = board.spots[man] & 7, 56 * strong
    if kind not in (PAWN, ROOK, QUEEN):
        return DRAWN
    refuges = [board.king(strong ^ 1)]
    if board.turn != strong:
        refuges = [target_of(move) for move in board.legal_moves()]
        if not refuges or man in refuges:
            return 0 if not refuges and board.in_check() else DRAWN
    most = 0
    for refuge in refuges:
        place = place_of(kind, board.king(strong) ^ upright, man ^ upright, refuge ^ upright)
        if kind == PAWN:
            file.seek(1 + 2 * _PIECE_TABLE + (place >> 3))
            most = max(most, PAWN_WINS if file.read(1)[0] >> (place & 7) & 1 else DRAWN)
        else:
            file.seek(1 + (kind == ROOK) * _PIECE_TABLE + (place >> 1))
            most = max(most, 1 + (file.read(1)[0] >> 4 * (place & 1) & 15))
    return most
