"""The labelled menu. Its pages are in menu.txt, and each entry runs a command by its name.

There, a page's entries are indented under its title, as `label|action|what it needs`: a part, or a
part's command. An action is a command line, `>page`, or `=setting` and its values. `!` before a
line asks first, and `?` asks if a game is at stake. An entry is left out if its command does not
exist just now, or if the one before it has the same label.
"""

from ...features import index
from ...play.part import Part
from ...portable import resource
from ..display.face import COLUMNS, INVERSE, PLAIN, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


class Menu(Part):
    """`entries` are the labels and actions of the page, and `chosen` is the pointer's place."""

    name = "menu"

    def __init__(self, session: "Session", page: str, source: str) -> None:
        self._session = session
        self._source = source
        self._trail: list[tuple[str, str, int]] = []  # the pages above this one
        self.open(page, ">" + page)
        self.entries: list[tuple[str, str]]
        self.chosen: int
        session.game.clock.hold(self._source + self.name, True)

    def close(self) -> None:
        self._session.game.clock.hold(self._source + self.name, False)

    def rows(self) -> list[tuple[str, int]]:
        first = max(0, min(self.chosen - 3, len(self.entries) - ROWS + 1))
        place = f"{self.chosen + 1}/{len(self.entries)}"
        rows = [((self.title + " " * COLUMNS)[: COLUMNS - len(place)] + place, PLAIN)]
        for at in range(first, min(first + ROWS - 1, len(self.entries))):
            label, action = self.entries[at]
            label = (" " + label + " " * COLUMNS)[: COLUMNS - 1] + ">" * (action[:1] in (">", "="))
            rows.append((label, INVERSE if at == self.chosen else PLAIN))
        return rows

    def steer(self, right: int, up: int) -> None:
        """Right opens a page, and left goes back."""
        if right < 0:
            self._back()
        elif right and self.entries[self.chosen][1][:1] in (">", "="):
            self.select()
        else:
            self.chosen = (self.chosen - up) % len(self.entries)
            self._session.events.emit("view")

    def select(self) -> None:
        session = self._session
        label, action = self.entries[self.chosen]
        if action[:1] == "?":
            from ...play.library.shelf import at_stake

            action = "!" * at_stake(session.game) + action[1:]
        if not action:
            self._back()
        elif action[0] in ">=!":
            self._trail.append((self.title, self._action, self.chosen))
            self.open(label.split(":")[0], action)
        else:
            self.run(action)

    def run(self, line: str) -> None:
        """After a setting the menu stays open, and shows the new value."""
        session, setting = self._session, line[:4] == "set "
        if not setting:
            session.detach(self.name)
        if session.run(line, self._source) and setting and session.part(self.name):
            self._back()
        else:
            session.detach(self.name)

    def open(self, title: str, action: str, chosen: int = 0) -> None:
        self.title, self._action, self.chosen = title, action, chosen
        if action[0] == ">":
            self.entries = self._page(action[1:])
        elif action[0] == "!":
            self.title = "End this game?"
            self.entries = [("No, keep it", ""), ("Yes", action[1:])]
        else:
            name, _, choices = action[1:].partition(" ")
            values, current = choices.split(), self._session.settings[name]
            values += [current] * (current not in values)
            self.entries = [(_label(name, value), f"set {name} {value}") for value in values]
            self.chosen = values.index(current)
        self.chosen = min(self.chosen, len(self.entries) - 1)
        self._session.events.emit("view")

    def _back(self) -> None:
        if self._trail:
            self.open(*self._trail.pop())
        else:
            self._session.detach(self.name)

    def _page(self, title: str) -> list[tuple[str, str]]:
        session = self._session
        entries: list[tuple[str, str]] = []
        names = [command.name for part in session.parts for command in part.commands]
        known = " ".join(index() + names) + " "
        with open(resource("tabletop/menu.txt")) as file:
            for line in file:
                if line.rstrip() == title:
                    break
            for line in file:
                if line[0] != " ":
                    break
                label, action, needs = (line.strip() + "|").split("|")[:3]
                word = action.lstrip("=?!").split()[0]
                fits = not needs or needs in names or session.part(needs)
                if entries and entries[-1][0] == label:
                    continue
                if fits and (word[0] == ">" or f" {word} " in known):
                    value = ": " + session.settings[word] if action[0] == "=" else ""
                    entries.append((label + value, action))
        return entries


def _label(name: str, value: str) -> str:
    if name != "level":
        return value
    from ...engine.ratings import describe

    return describe(value).replace(", about", "")
