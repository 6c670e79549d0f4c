"""Guides real pieces to a position. Sensors cannot tell them apart, so it goes kind by kind."""

from ...play.events import Event
from ...play.part import Part
from ...play.view import PUT_HERE, TAKE_AWAY, View
from ...portable import const, now, since
from ...rules.spot import COLOUR_NAMES, KIND_NAMES, square_name
from ..roles import Buttons, TableMenu
from .chooser import Chooser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...play.situation import Situation
    from .occupancy import Occupancy

_SETTLE_MS = const(600)  # as the tracker waits for a spare piece
_UNKNOWN = const(255)


class Placing(Part):
    """`wanted` is the man being placed, or 0 while the board is being cleared.

    `men` is what is known to stand on each square, and is kept up to date for the tracker. If the
    sensors agree with it, those that are right stay. A piece that is put down unasked is not in it.
    Squares are those of the physical board, except in `paint` and in what it says.
    """

    name = "placing"
    occupies = True

    def __init__(self, session: "Session", occupancy: "Occupancy", men: bytearray) -> None:
        self._session = session
        self._occupancy = occupancy
        self._turn = turn = 63 * session.game.flipped
        self._goal = bytes([session.game.board.spots[square ^ turn] for square in range(64)])
        steady = self._occupancy.steady
        self._filled = bytearray([steady >> square & 1 for square in range(64)])
        self._right = bytearray(64)
        if not any(men) or any(men[square] and not self._filled[square] for square in range(64)):
            men[:] = bytes([_UNKNOWN * filled for filled in self._filled])
        self.men = men
        for square in range(64):
            self._right[square] = self._filled[square] and men[square] == self._goal[square]
        self._start = bytearray([spot > 0 for spot in men])  # the untouched board
        self._spare, self._changed_at = -1, 0
        self.wanted = 0
        self._said = self._step = ""
        self._choose()

    def hear(self, event: Event) -> None:
        if event.kind in ("new", "move", "rewind", "flip"):
            self._session.dismiss(self)
            if event.kind == "flip":
                self.men[:] = bytes(64)
                self._session.events.emit("arrange")

    def describe(self, situation: "Situation") -> None:
        situation.step, situation.wanted = self._step, self.wanted

    def update(self) -> None:
        session = self._session
        if session.tabletop.occupancy is not self._occupancy:
            session.dismiss(self)
            session.events.emit("arrange")
            return
        changes = self._occupancy.changes()
        if self._occupancy.fault:
            session.dismiss(self)  # and the tracker gives the warning
            return
        for _, square in changes:
            self._note(square)
        if changes or not self._said:
            self._report()
        elif self._spare >= 0 and since(self._changed_at) >= _SETTLE_MS and self._occupancy.still:
            self._offer()

    def _note(self, square: int) -> None:
        """A piece that joins the untouched board, and is not the one wanted, is a spare."""
        session, untouched = self._session, self._filled == self._start
        chooser = None if session.find(Buttons) else session.find(TableMenu)
        self._filled[square] ^= 1
        put = self._filled[square]
        fits = bool(put and self.wanted and self._goal[square] == self.wanted and not chooser)
        self._right[square], self.men[square] = fits, self.wanted * fits
        self._spare, self._changed_at = square if untouched and put and not fits else -1, now()
        if chooser and self._filled == self._start:
            chooser.lift()
        elif chooser and self._spare < 0:
            session.detach(TableMenu)
        self._choose()

    def _offer(self) -> None:
        """With no buttons, the spare piece opens its menu, or chooses from it."""
        session, turn, spare = self._session, self._turn, self._spare
        self._spare = -1
        if session.find(Buttons):
            return
        if chooser := session.find(TableMenu):
            chooser.put(spare ^ turn)
        else:
            standing = sum([self._start[square ^ turn] << square for square in range(64)])
            session.launch(lambda: session.attach(Chooser(session, standing)))

    def paint(self, view: View) -> None:
        """On the lights, the squares to fill blink in the colour of their man."""
        empty = [square ^ self._turn for square in self._missing(self.wanted)]
        if view.lights:
            view.blank()
            view.blinking, view.final = empty, True
        for square in empty:
            view.marks[square] = self.wanted & 15 if view.lights else PUT_HERE
        for square in self._strays():
            view.marks[square ^ self._turn] = TAKE_AWAY

    def close(self) -> None:
        self._session.events.emit("refresh")  # the tracker has missed every change meanwhile
        self._session.events.emit("situation")

    def _strays(self) -> list[int]:
        return [square for square in range(64) if self._filled[square] > self._right[square]]

    def _missing(self, spot: int) -> list[int]:
        goal = self._goal
        return [at for at in range(64) if spot and goal[at] == spot and not self._right[at]]

    def _choose(self) -> None:
        """White's men from the king down, then Black's."""
        if self.wanted or not self._strays():
            left = [self._goal[square] for square in range(64) if not self._right[square]]
            self.wanted = max(left + [0], key=lambda spot: spot and spot ^ 8)

    def _report(self) -> None:
        session, spot, state = self._session, self.wanted, "place"
        squares = self._strays()
        if len(squares) > 8:
            text, squares = "Take off the pieces that are lit", []
        elif squares:
            text = "Take off:"
        elif spot:
            squares = self._missing(spot)
            text = (
                f"{COLOUR_NAMES[spot >> 3 & 1]} {KIND_NAMES[spot & 7]}{'s' * (len(squares) > 1)}:"
            )
        else:
            text, state = "The pieces are ready.", "ready"
            session.dismiss(self)
        self._step = text + "".join([" " + square_name(at ^ self._turn) for at in squares])
        # A step is told once, and not again for each piece of it.
        if text.rstrip("s:") != self._said:
            self._said = text.rstrip("s:")
            session.say(self._step, "detail" if state == "place" else "remark")
            session.events.emit("task", task="setup", state=state, text=self._step, rating=0)
        session.events.emit("situation")
        session.events.emit("view")
