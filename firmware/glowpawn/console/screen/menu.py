"""The screen's menus. menus.txt has the pages: a title, and then an entry a line.

After an entry's bar comes its command, or a colon and where to go. An entry with no bar opens the
page of that name, or else goes back. One in lower case is a value, with its choices after the bar.
"""

from ...engine.ratings import describe
from ...features import declared
from ...portable import const, resource
from ...rules.fen import START

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from .canvas import Canvas

_TITLE = "A chess computer"
_QUESTION = "Replace the game in progress?"
_LEGEND = "Legend of the lights"
_FIRST_ROW = const(6)
_MOST_ROWS = const(15)
_COLUMN = const(8)


def _page(title: str) -> list[list[str]]:
    """Its entries, each a label and what follows the bar; none if there is no such page."""
    entries: list[list[str]] = []
    found = False
    with open(resource("console/screen/menus.txt")) as file:
        heading = True
        for line in file:
            line = line.strip()
            if heading or not line:
                found = line == title
            elif found:
                entries.append((line + "|").split("|")[:2])
            heading = not line
    return entries


class Menu:
    """With `legend` it opens on that page, and goes back from there to the game."""

    def __init__(self, session: "Session", legend: bool = False) -> None:
        self._session = session
        self._values = {"side": "white", "odds": "none", "topic": "any"}  # these are no settings
        self._asked = ""  # the command that waits for an answer to the question
        self._only_legend = legend
        self._top = 0  # the first entry that shows, in a low window
        self._open(_LEGEND if legend else _TITLE)
        game = session.game
        self._index = int(
            not (legend or game.ply or game.start != START or session.part("activity"))
        )

    def _open(self, title: str) -> None:
        self._title, self._entries, self._index = title, _page(title), 0
        if title == _TITLE and self._session.command("done"):
            leave = "cancel" if self._session.command("cancel") else "done"
            self._entries.insert(1, ["Back to your game", leave])

    def key(self, key: str, row: int) -> str:
        """Returns where to go, if anywhere: `game`, `lines` or `quit`."""
        entries = self._entries
        if key == "click":
            if row < _FIRST_ROW or row - _FIRST_ROW + self._top >= len(entries):
                return ""
            self._index, key = row - _FIRST_ROW + self._top, "enter"
        label, rest = entries[self._index]
        if key in ("up", "down"):
            self._index = (self._index + (1 if key == "down" else -1)) % len(entries)
        elif key in ("escape", "q") or (key == "enter" and label in ("Back", "Keep it")):
            left = self._title
            if self._only_legend or left == _TITLE:
                return "quit" if key == "q" and left == _TITLE else "game"
            self._open(_TITLE)
            titles = [entry[0] for entry in self._entries]
            self._index = titles.index(left) if left in titles else 0
        elif label[0] >= "a":
            if key in ("left", "right", "enter"):
                self._change(label, rest, -1 if key == "left" else 1)
        elif key == "enter":
            return self._choose(label, rest)
        return ""

    def _choose(self, label: str, line: str) -> str:
        from ...play.library.shelf import at_stake

        values = self._values
        if line == "new":
            line = f"new {values['side']} {values['odds']}".replace(" none", "")
        elif line == "puzzle":
            line += " " + values["topic"]
        if line == ":replace":
            line = self._asked
        elif line[:3] == "new" and at_stake(self._session.game):
            self._asked, label, line = line, _QUESTION, ""
        if not line:
            self._open(label)
            return ""
        if line[0] == ":":
            return line[1:]
        return "game" if self._session.run(line) else ""

    def _value(self, name: str) -> str:
        return self._values.get(name) or self._session.settings[name]

    def _change(self, name: str, listed: str, step: int) -> None:
        choices = (listed or declared(name, True).rule).split()
        value = self._value(name)
        value = choices[(choices.index(value) + step) % len(choices) if value in choices else 0]
        if name in self._values:
            self._values[name] = value
        else:
            self._session.run(f"set {name} {value}")

    def draw(self, canvas: "Canvas", message: str) -> None:
        accent = canvas.style.accent
        canvas.text(2, _COLUMN, "G L O W P A W N", accent)
        canvas.text(4, _COLUMN, self._title)
        lines = []
        for label, _ in self._entries:
            if label[0] >= "a":
                value = self._value(label)
                label = f"{label:<12}< {describe(value) if label == 'level' else value} >"
            lines.append(label)
        if self._title == "Credits":
            from ..commands.reports import CREDITS

            lines += [""] + list(CREDITS)
        elif self._title == _LEGEND:
            from ..preview import legend_rows

            lights = self._session.tabletop.lights
            lines += legend_rows(lights.colours if lights else b"", canvas.style.colours)
        rows = max(1, min(_MOST_ROWS, canvas.rows - _FIRST_ROW - 2))
        self._top = max(0, self._index + 1 - rows)
        for row in range(rows):
            index = self._top + row
            here = index == self._index
            text = ("> " if here else "  ") + lines[index] if index < len(lines) else ""
            canvas.text(_FIRST_ROW + row, _COLUMN, text, accent if here else "", "\x1b" in text)
        below = _FIRST_ROW + rows
        canvas.text(below, _COLUMN, "Arrows or WASD move and change, Enter chooses, Esc goes back")
        paused = self._session.game.clock.running is not None
        canvas.text(below + 1, _COLUMN, "The clock is paused." if paused else "")
        canvas.text(below + 2, _COLUMN, message)
