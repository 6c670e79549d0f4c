"""The menu on the screen, with the screen's own entries around its first page."""

from ...play.menu import Menu
from ...portable import const
from ...rules.fen import START
from ..credits import credits
from ..preview import legend_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from .canvas import Canvas

LEGEND = "Legend of the lights"
_CREDITS = "Credits"
_FIRST_ROW = const(6)
_MOST_ROWS = const(15)
_COLUMN = const(8)
# After a colon comes where to go.
_FIRST = [("Continue", ":game", "")]
_LAST = [
    (LEGEND, ">" + LEGEND, ""),
    (_CREDITS, ">" + _CREDITS, ""),
    ("Line mode", ":lines", ""),
    ("Quit", ":quit", ""),
]


class ScreenMenu(Menu):
    def __init__(self, session: "Session", page: str) -> None:
        super().__init__(session, "cursor screen", page)
        self._top = 0  # the first entry that shows, in a low window
        game = session.game
        if not (page or game.ply or game.start != START or game is not session.own_game):
            self.chosen = min(1 + self.offered, len(self.entries) - 1)

    def open(self, page: str, chosen: int = 0) -> None:
        super().open(page, chosen)
        if not page:
            self.title = "A chess computer"
            self.entries, self.chosen = _FIRST + self.entries + _LAST, chosen
        else:
            self.entries = [entry for entry in self.entries if entry[1]] + [("Back", "", "")]

    def key(self, key: str, row: int) -> str:
        """Returns where to go, if anywhere: `game`, `lines` or `quit`."""
        if key == "click":
            if row < _FIRST_ROW or row - _FIRST_ROW + self._top >= len(self.entries):
                return ""
            self.chosen, key = row - _FIRST_ROW + self._top, "enter"
        action = self.entries[self.chosen][1]
        if key in ("up", "down"):
            self.step(1 if key == "down" else -1)
        elif key in ("escape", "q") or (key == "enter" and not action):
            if not self.back():
                return "quit" if key == "q" and not self.page else "game"
        elif key in ("left", "right") and action[:2] == ">=":
            self.select("cursor")
            self.chosen = (self.chosen + (1 if key == "right" else -1)) % (len(self.entries) - 1)
            self.select("cursor")
        elif key == "enter" and (line := self.select("cursor")):
            if line[0] == ":":
                return line[1:]
            return "game" if self.session.run(line, "cursor") else ""
        return ""

    def draw(self, canvas: "Canvas", message: str) -> None:
        accent = canvas.style.accent
        canvas.text(2, _COLUMN, "G L O W P A W N", accent)
        canvas.text(4, _COLUMN, self.title)
        lines = [label + " >" * (action[:1] == ">") for label, action, _ in self.entries]
        if self.page == _CREDITS:
            lines += [""] + credits()
        elif self.page == LEGEND:
            lights = self.session.tabletop.lights
            lines += legend_rows(lights.colours if lights else b"", canvas.style.colours)
        rows = max(1, min(_MOST_ROWS, canvas.rows - _FIRST_ROW - 2))
        self._top = max(0, self.chosen + 1 - rows)
        for row in range(rows):
            index = self._top + row
            here = index == self.chosen
            text = ("> " if here else "  ") + lines[index] if index < len(lines) else ""
            canvas.text(_FIRST_ROW + row, _COLUMN, text, accent if here else "", "\x1b" in text)
        below = _FIRST_ROW + rows
        canvas.text(below, _COLUMN, "Arrows or WASD move and change, Enter chooses, Esc goes back")
        paused = self.session.game.clock.running is not None
        canvas.text(below + 1, _COLUMN, "The clock is paused." if paused else "")
        canvas.text(below + 2, _COLUMN, message)
