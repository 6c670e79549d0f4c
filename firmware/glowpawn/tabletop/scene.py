"""Decides what each square shows: a palette index for each, in the game's own orientation."""

from ..play.cursor import PROMOTIONS, Cursor
from ..play.game import Game
from ..rules.outcome import DRAW, WINS
from ..rules.spot import make_spot, origin_of, target_of
from . import palette as colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_CENTRE_FIRST = (3, 4, 2, 5, 1, 6, 0, 7)


def promotion_squares(spots: bytearray) -> list[int]:
    """Four empty squares, near the centre, that offer a queen, a rook, a bishop and a knight."""
    for rank in _CENTRE_FIRST:
        for start in (2, 1, 3, 0, 4):
            first = 8 * rank + start
            if 0 < rank < 7 and not any(spots[first : first + 4]):
                return list(range(first, first + 4))
    return [square for square in range(8, 56) if not spots[square]][:4]


class Scene:
    """`pieces` is the view for a bare matrix. There a mark on a man blinks, so both are seen."""

    def __init__(self) -> None:
        self.shades = bytearray(64)
        self.blinks = False  # whether anything in it does
        self._spots: bytes | bytearray = b""
        self._pieces = self._lit = False

    def position(
        self,
        spots: bytes | bytearray,
        moved: "Sequence[int]",
        check: int | None,
        pieces: bool,
        lit: bool,
    ) -> None:
        """Starts afresh with the men, the last move and check. `lit` is the blink's phase."""
        self._spots, self._pieces, self._lit = spots, pieces, lit
        self.blinks = False
        shades = self.shades
        for square in range(64):
            if not pieces:
                shades[square] = colour.DARK
            else:
                shades[square] = spots[square] & 15 or colour.DARK_SQUARE - (
                    (square ^ square >> 3) & 1
                )
        for square in moved:
            if not spots[square]:
                shades[square] = colour.MOVED_FROM
            elif not pieces:
                shades[square] = colour.MOVED_TO
        if check is not None:
            shades[check] = colour.CHECK

    def mark(self, square: int, shade: int, blink: bool = False) -> None:
        if blink or (self._pieces and self._spots[square]):
            self.blinks = True
            if not self._lit:
                return
        self.shades[square] = shade

    def mark_move(self, move: int, shade: int) -> None:
        if move:
            self.mark(origin_of(move), shade)
            self.mark(target_of(move), shade)

    def mark_result(self, game: Game) -> None:
        if game.result:
            for side in (0, 1):
                won = game.result[0] == WINS[side]
                shade = (
                    colour.DRAWN
                    if game.result[0] == DRAW
                    else colour.WINNER
                    if won
                    else colour.CHECK
                )
                self.mark(game.board.king(side), shade)

    def mark_cursor(self, cursor: Cursor) -> None:
        board = cursor.game.board
        if cursor.promoting:
            self.shades[:] = bytes(64)
            self.shades[target_of(cursor.promoting)] = colour.PICKED
            self.blinks = True
            for index, square in enumerate(promotion_squares(board.spots)):
                if index != cursor.choice or self._lit:
                    self.shades[square] = make_spot(PROMOTIONS[index], board.turn) & 15
            return
        if cursor.picked is not None:
            self.mark(cursor.picked, colour.PICKED)
            pawn = board.spots[cursor.picked] & 7 == 1
            for target in cursor.targets:
                takes = board.spots[target] or (pawn and (target ^ cursor.picked) & 7)
                self.mark(target, colour.CAPTURE if takes else colour.TARGET)
        if cursor.shown:
            self.mark(cursor.square, colour.CURSOR, blink=True)
