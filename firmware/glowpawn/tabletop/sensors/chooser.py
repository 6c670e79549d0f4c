"""The menu for a board with no buttons: each entry is a lit square, and a spare piece chooses."""

from ...play.view import RED, View
from ...portable import now, since
from ...rules.spot import square_name
from ..buttons.menu import Menu
from ..display.face import INVERSE, PLAIN, ROWS, paged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_RANKS = (3, 4, 2, 5, 1, 6, 0, 7)  # from the middle outward, as the board lies
_COLOURS = 7
_PAGE_MS = 3000
_PATIENCE_MS = 20000
_REPEATED = ("next", "back")


class Chooser(Menu):
    """`standing` has a bit for each square with a piece of the game on it."""

    def __init__(self, session: "Session", standing: int) -> None:
        turn = 63 * session.game.flipped
        squares = [8 * rank + file ^ turn for rank in _RANKS for file in range(8)]
        self._squares = [square for square in squares if not standing >> square & 1]
        self._ran = ""  # while the spare still stands on the square that ran this
        self._touched_at, self._shown_page = now(), 0
        super().__init__(session, "Spare piece", "sensors")

    def put(self, square: int) -> None:
        """The spare has come to rest here."""
        self._touched_at = now()
        if not self._ran and square in self._squares[: len(self.entries)]:
            self.chosen = self._squares.index(square)
            self.select()

    def lift(self) -> None:
        self._touched_at = now()
        if self._ran:
            self._ran = ""
            self.open(self.title, ">Spare piece")

    def run(self, line: str) -> None:
        """Stepping through a game leaves it open, out of sight until the spare is lifted."""
        if line in _REPEATED:
            self._ran = line
        else:
            self._session.detach(self.name)
        self._session.run(line, "sensors")

    def update(self) -> None:
        waited = since(self._touched_at)
        if waited > _PATIENCE_MS and not self._ran:
            self._session.detach(self.name)
        elif waited // _PAGE_MS != self._shown_page and not self._ran:
            self._shown_page = waited // _PAGE_MS
            self._session.events.emit("view")

    def rows(self) -> list[tuple[str, int]]:
        if self._ran:
            return []
        lines = [f"{square_name(at)} {entry[0]}" for at, entry in zip(self._squares, self.entries)]
        shown = paged(lines, ROWS - 1, self._shown_page)
        return [(self.title, INVERSE)] + [(line, PLAIN) for line in shown]

    def paint(self, view: View) -> None:
        """The squares run through the colours in order, and a setting's present value blinks."""
        if view.lights and not self._ran:
            view.blank()
            view.final = True
            for index in range(len(self.entries)):
                view.marks[self._squares[index]] = RED + index % _COLOURS
            if self.entries[0][1][:4] == "set ":
                view.blinking = [self._squares[self.chosen]]
