"""Escape codes for the screen's themes, at each depth of colour."""

from ..play.settings import Settings

# Backgrounds, in this order.
LIGHT = 0
DARK = 1
MOVED = 2  # and one more for a dark square
TARGET = 4  # and one more
PICKED = 6
CHECK = 7
CAPTURE = 8
HINT = 9

_BOARDS = {
    "wood": bytes((180, 94, 185, 136, 114, 65, 71, 160, 167, 74)),
    "ocean": bytes((110, 25, 186, 100, 115, 29, 72, 160, 167, 140)),
    "forest": bytes((144, 65, 185, 142, 110, 67, 74, 160, 167, 140)),
    "colourblind": bytes((248, 241, 179, 136, 111, 26, 33, 202, 172, 140)),
}
_EIGHT = bytes((3, 4, 6, 6, 2, 2, 2, 1, 1, 5))
_ACCENTS = {"amber": "1;33", "cyan": "1;36", "green": "1;32", "plain": "1"}
RESET = "\x1b[0m"


class Style:
    def __init__(self, settings: Settings, colours: str) -> None:
        self.colours = colours
        self.letters = settings["pieces"] == "letters"
        self.accent = "\x1b[" + ("1" if colours == "none" else _ACCENTS[settings["accent"]]) + "m"
        self._board = _BOARDS[settings["theme"]]

    def square(self, background: int, black: int) -> str:
        """The colours of a square, with a white or black man on it."""
        if self.colours == "256":
            return f"\x1b[0;1;38;5;{16 if black else 231};48;5;{self._board[background]}m"
        if self.colours == "8":  # bold black is grey on many terminals
            return f"\x1b[0;{'30' if black else '1;37'};4{_EIGHT[background]}m"
        return RESET

    def man(self, spot: int, on_square: bool = True) -> str:
        """Where colour tells the sides apart both are drawn solid, which reads better."""
        if self.letters:
            return ".PNBRQK..pnbrqk"[spot & 15]
        solid = spot & 8 or (on_square and self.colours != "none")
        return chr((0x265A if solid else 0x2654) + (0, 5, 4, 3, 2, 1, 0)[spot & 7])
