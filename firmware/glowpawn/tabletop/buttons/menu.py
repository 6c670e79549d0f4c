"""The menu for buttons: labelled on the display, or else a lit square for each entry."""

from ...play.menu import Menu
from ...play.view import RED, WHITE, View
from ..roles import TableMenu, has_display
from ..rows import COLUMNS, INVERSE, PLAIN, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.events import Event
    from ...play.session import Session

_COLOURS = 7
_DECLARED_FROM = 16  # a3. The situation's entries come and go, and must not move the others
_QUESTION_MARK = (19, 35, 44, 53, 60, 59, 50)


class ButtonMenu(TableMenu):
    def __init__(self, session: "Session") -> None:
        self._session = session
        self.menu = Menu(session, "cursor")
        session.own_game.clock.hold("buttons", True)

    def close(self) -> None:
        self._session.own_game.clock.hold("buttons", False)

    def hear(self, event: "Event") -> None:
        """Its entries were for what the board held before, and it would hide a task's progress."""
        if event.kind in ("new", "progress"):
            self._session.dismiss(self)

    def steer(self, right: int, up: int) -> None:
        """One way goes along the entries. Across it, right or up opens, and the other goes back."""
        menu = self.menu
        along, inward = (-up, right) if has_display(self._session) else (right, up)
        if inward < 0 and not menu.back():
            self._session.dismiss(self)
        elif inward > 0 and menu.entries[menu.chosen][1][:1] == ">":
            self.select()
        menu.step(along)
        self._session.events.emit("view")

    def select(self) -> None:
        session = self._session
        if line := self.menu.select("buttons"):
            session.dismiss(self)
            session.run(line, "buttons")
        session.events.emit("view")

    def rows(self) -> list[tuple[str, int]]:
        menu = self.menu
        count = len(menu.entries)
        first = max(0, min(menu.chosen - 3, count - ROWS + 1))
        place = f"{menu.chosen + 1}/{count}"
        rows = [((menu.title + " " * COLUMNS)[: COLUMNS - len(place)] + place, PLAIN)]
        for at in range(first, min(first + ROWS - 1, count)):
            label, action, _ = menu.entries[at]
            label = (" " + label + " " * COLUMNS)[: COLUMNS - 1] + ">" * (action[:1] == ">")
            rows.append((label, INVERSE if at == menu.chosen else PLAIN))
        return rows

    def paint(self, view: View) -> None:
        """The entries run through the colours from a1, and the chosen one blinks."""
        menu = self.menu
        if not view.lights or has_display(self._session):
            return
        view.cover()
        for at in range(min(len(menu.entries), 40)):
            square = at if menu.page or menu.asking else _place_at_top(at, menu.offered)
            view.marks[square] = RED + square % _DECLARED_FROM % _COLOURS
            if at == menu.chosen:
                view.blinking = [square]
        for square in _QUESTION_MARK if menu.asking else range(64 - len(menu.trail), 64):
            view.marks[square] = RED if menu.asking else WHITE


def _place_at_top(index: int, offered: int) -> int:
    return index if index < offered else _DECLARED_FROM + index - offered
