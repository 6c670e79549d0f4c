"""Escape codes for the screen's themes, at each depth of colour."""

from ...play.settings import Settings
from ...play.view import (
    CAPTURE,
    CHECK,
    CONSIDERED,
    HINT,
    MOVED_FROM,
    MOVED_TO,
    PICKED,
    PUT_HERE,
    RED,
    TAKE_AWAY,
    TARGET,
)
from ...portable import const

# Backgrounds, after a light square and a dark one.
_MOVED = const(2)  # and one more for a dark square
TARGETED = const(4)  # and one more
_MARKED = (PICKED, CHECK, CAPTURE, HINT)  # the next four show these
_FIRST_MARKED = const(6)
_PLAIN = const(10)  # and six more: the plain colours

TEACHING = const(18)  # and three more: a star, and the three grades of a move
# Every background has a luminance from 0.1 to 0.3, so that black and white both stand 3 to 1.
_BOARDS = {
    "wood": bytes((137, 94, 100, 58, 65, 28, 30, 160, 167, 32)),
    "ocean": bytes((67, 25, 100, 58, 65, 28, 30, 160, 167, 134)),
    "forest": bytes((101, 28, 136, 94, 67, 25, 32, 160, 167, 134)),
    "colourblind": bytes((245, 241, 136, 94, 69, 26, 33, 202, 166, 134)),
}
_EIGHT = bytes((3, 4, 6, 6, 2, 2, 2, 1, 1, 5, 1, 2, 3, 4, 5, 6, 7, 1, 5, 2, 6, 1))
_PLAIN_256 = bytes((196, 28, 136, 27, 201, 30, 245, 196))
_TEACHING = bytes((166, 28, 142, 160))
_SAFE_TEACHING = bytes((166, 27, 243, 166))
_ACCENTS = {"amber": "1;33", "cyan": "1;36", "green": "1;32", "plain": "1"}
RESET = "\x1b[0m"


def background_of(mark: int, dark: int) -> int:
    if mark >= RED:
        return _PLAIN + mark - RED
    mark = {PUT_HERE: PICKED, TAKE_AWAY: CAPTURE}.get(mark, mark)
    if mark in _MARKED:
        return _FIRST_MARKED + _MARKED.index(mark)
    if mark in (MOVED_FROM, MOVED_TO):
        return _MOVED + dark
    return TARGETED + dark if mark in (TARGET, CONSIDERED) else dark


class Style:
    def __init__(self, settings: Settings, colours: str) -> None:
        self.colours = colours
        self.letters = settings["pieces"] == "letters"
        self.blocks = settings["pieces"] == "unicode" and colours != "none"
        self.accent = "\x1b[" + ("1" if colours == "none" else _ACCENTS[settings["accent"]]) + "m"
        self._board = _BOARDS[settings["theme"]] + _PLAIN_256
        self._board += _SAFE_TEACHING if settings["theme"] == "colourblind" else _TEACHING

    def square(self, background: int, black: int) -> str:
        """The colours of a square, with a white or black man on it."""
        if self.colours == "256":
            return f"\x1b[0;1;38;5;{16 if black else 231};48;5;{self._board[background]}m"
        if self.colours == "8":  # bold black is grey on many terminals
            return f"\x1b[0;{'30' if black else '1;37'};4{_EIGHT[background]}m"
        return RESET

    def frame(self) -> str:
        """The colour of the cursor's bars, over any square."""
        return "\x1b[38;5;226m" if self.colours == "256" else "\x1b[1;31m"

    def man(self, spot: int, on_square: bool = True) -> str:
        """Where colour tells the sides apart both are drawn solid, which reads better."""
        if self.letters:
            return ".PNBRQK..pnbrqk"[spot & 15]
        solid = spot & 8 or (on_square and self.colours != "none")
        return chr((0x265A if solid else 0x2654) + (0, 5, 4, 3, 2, 1, 0)[spot & 7])
