"""Draws the board and the text beside it, sending only what differs from the last time."""

from ...play.view import View
from ...portable import const, resource, zeros
from ...rules.spot import FILES
from ..cable import Link
from .style import RESET, TARGETED, TEACHING, Style, background_of

# A square's look is its spot, then its background << 5, then this.
_CURSOR = const(1024)
_UNKNOWN = const(0xFFFF)
_SQUARES_A_TURN = const(12)  # so that keys are read while the whole board is being drawn
_LEFT = const(4)
_TOP = const(2)
_PANEL_WIDTH = const(28)  # at least
_TALLEST = const(6)  # rows in the largest men of pieces.txt
# Without colour, the character left of a man says what his square's background would.
_SIGNS = "  ''**>!x?++++++++*+?x"


def _art(height: int) -> list[str]:
    """The rows of the men of this height. Each has the six men side by side, between bars."""
    with open(resource("console/screen/pieces.txt"), "rb") as file:
        return [str(line[2:], "utf-8") for line in file if line[0] == 48 + height]


class Canvas:
    def __init__(self, link: Link, look: Style, rows: int, columns: int) -> None:
        self.link = link
        self.style = look
        self.rows, self.columns = rows, columns
        tall = min(_TALLEST, (rows - 4) // 8, (columns - _LEFT - _PANEL_WIDTH) // 16)
        self.width, self.height = (
            (2 * tall, tall) if tall > 2 else (4, 2) if rows > 20 and columns > 63 else (3, 1)
        )
        self._art = _art(tall) if tall > 2 and look.blocks else []
        self.panel = _LEFT + 8 * self.width + 2  # its first column
        self.below = _TOP + 8 * self.height + 1  # the first row under the board
        self._looks = zeros("H", 64)
        self._texts: dict[int, str] = {}
        self.clear()

    def clear(self) -> None:
        self.link.write(RESET + "\x1b[2J")
        self._texts = {}
        for index in range(64):
            self._looks[index] = _UNKNOWN

    def forget_panel(self) -> None:
        """Has each line beside the board written again, which clears all to the right of it."""
        for row in range(_TOP, self.below - 1):
            self._texts[row << 9 | self.panel] = "\n"

    def text(self, row: int, column: int, text: str, code: str = "", room: int = 0) -> None:
        """Writes to the window's edge; or, given `room`, text that has its own escape codes."""
        place = row << 9 | column
        if not room:
            text = text[: max(0, self.columns - column)]
        shown = code + text + RESET if code else text
        if (
            self._texts.get(place, "") != shown
            and row <= self.rows
            and column + room < self.columns
        ):
            for other in [at for at in self._texts if at >> 9 == row and at > place]:
                del self._texts[other]  # this write clears it
            self._texts[place] = shown
            self.link.write(f"\x1b[{row};{column}H{shown}\x1b[K")

    def square_at(self, row: int, column: int, flipped: bool) -> int | None:
        down, across = (row - _TOP) // self.height, (column - _LEFT) // self.width
        if 0 <= down < 8 and 0 <= across < 8:
            return (56 - 8 * down + across) ^ (63 if flipped else 0)
        return None

    def coordinates(self, flipped: bool) -> None:
        turn = 7 if flipped else 0
        for index in range(8):
            row = _TOP + index * self.height + (self.height - 1) // 2
            self.link.write(f"\x1b[{row};2H{(7 - index ^ turn) + 1}")
        names = [FILES[index ^ turn] + " " * (self.width - 1) for index in range(8)]
        self.text(self.below - 1, _LEFT + (self.width - 1) // 2, "".join(names))

    def board(self, view: View) -> bool:
        """Draws some of the squares that changed, and says whether more remain."""
        spots, marks = view.spots, view.marks
        turn = 63 if view.flipped else 0
        looks = self._looks
        left = _SQUARES_A_TURN
        for square in range(64):
            dark = ~(square ^ square >> 3) & 1
            mark = marks[square]
            look = spots[square] | (background_of(mark, dark) if mark else dark) << 5
            if square == view.cursor:
                look |= _CURSOR
            if look != looks[square ^ turn]:
                if not left:
                    return True
                left -= 1
                looks[square ^ turn] = look
                self._square(square ^ turn, look)
        return False

    def _square(self, place: int, look: int) -> None:
        spot, background = look & 31, look >> 5 & 31
        width, plain = self.width, self.style.colours == "none"
        fill = ":" if plain and not (place ^ place >> 3) & 1 else " "
        man = self.style.man(spot) if spot else "*" if background & ~1 == TARGETED else fill
        if background >= TEACHING and not (spot or plain):
            man = _SIGNS[background]
        sign = _SIGNS[background] if plain and background > 1 else " " if spot else fill
        face = (fill * ((width - 3) // 2) + sign + man + (" " if spot else fill) + fill * 5)[:width]
        parts = [self.style.square(background, spot & 8)]
        if self._art and not spot and man != fill:
            face = " " * (width // 2 - 1) + "\u2590\u258c" + " " * (width // 2 - 1)
        row, column = _TOP + (7 - (place >> 3)) * self.height, _LEFT + (place & 7) * width
        for line in range(self.height):
            text = face if line == (self.height - 1) // 2 else fill * width
            if self._art and spot:
                start = ((spot & 7) - 1) * (width + 1)
                text = self._art[line][start : start + width]
            if look & _CURSOR and not self._art:
                text = "[" + text[1:-1] + "]"
            parts.append(f"\x1b[{row + line};{column}H{text}")
        if look & _CURSOR and self._art:
            parts.append(self.style.frame())
            for line in range(self.height):
                parts.append(f"\x1b[{row + line};{column}H\u258c\x1b[{width - 2}C\u2590")
        self.link.write("".join(parts) + RESET)
