"""Guides real pieces to a position. Sensors cannot tell them apart, so it goes kind by kind."""

from ...play.events import Event
from ...play.part import Part
from ...play.view import PUT_HERE, TAKE_AWAY, View
from ...portable import const, now, since
from ...rules.spot import COLOUR_NAMES, KIND_NAMES, square_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_SETTLE_MS = const(600)  # as the tracker waits for a spare piece
_UNKNOWN = const(255)


def guide(session: "Session", before: bytes = b"") -> None:
    """`before` is the men by physical square. If the sensors agree, those that are right stay."""
    session.detach("placing")
    if not session.part("buttons"):
        session.detach("menu")  # the spare piece's, whose squares were those of another position
    placing = _Placing(session, before)
    session.attach(placing)
    placing.update()


class _Placing(Part):
    """`wanted` is the man being placed, or 0 while the board is being cleared.

    `men` is what is known to stand on each square. A piece that was put down unasked is not in it.
    Squares are those of the physical board, except in `paint` and in what it says.
    """

    name = "placing"
    occupies = True

    def __init__(self, session: "Session", before: bytes) -> None:
        self._session = session
        self._occupancy = session.part("sensors").occupancy
        self._turn = turn = 63 * session.game.flipped
        self._goal = bytes([session.game.board.spots[square ^ turn] for square in range(64)])
        steady = self._occupancy.steady
        self._filled = bytearray([steady >> square & 1 for square in range(64)])
        self._right = bytearray(64)
        if not before or any(before[square] and not self._filled[square] for square in range(64)):
            before = bytes([_UNKNOWN * filled for filled in self._filled])
        self.men = bytearray(before)
        for square in range(64):
            self._right[square] = self._filled[square] and before[square] == self._goal[square]
        self._start = bytearray([spot > 0 for spot in before])  # the untouched board
        self._spare, self._changed_at = -1, 0
        self.wanted = 0
        self._said = self._overtaken = ""
        self._choose()

    def hear(self, event: Event) -> None:
        if event.kind in ("new", "move", "rewind", "flip"):
            self._overtaken = event.kind

    def update(self) -> None:
        session = self._session
        tracker = session.part("sensors")
        if self._overtaken or not tracker or tracker.occupancy is not self._occupancy:
            session.detach(self.name)
            if tracker and self._overtaken in ("", "flip"):
                guide(session)
            return
        changes = self._occupancy.changes()
        if self._occupancy.fault:
            session.detach(self.name)  # and the tracker gives the warning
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
        chooser = None if session.part("buttons") else session.part("menu")
        self._filled[square] ^= 1
        put = self._filled[square]
        fits = bool(put and self.wanted and self._goal[square] == self.wanted and not chooser)
        self._right[square], self.men[square] = fits, self.wanted * fits
        self._spare, self._changed_at = square if untouched and put and not fits else -1, now()
        if chooser and self._filled == self._start:
            chooser.lift()
        elif chooser and self._spare < 0:
            session.detach("menu")
        self._choose()

    def _offer(self) -> None:
        """With no buttons, the spare piece opens its menu, or chooses from it."""
        session, turn, spare = self._session, self._turn, self._spare
        self._spare = -1
        if session.part("buttons"):
            return
        if session.part("menu"):
            session.part("menu").put(spare ^ turn)
        else:
            session.make_room()
            from .chooser import Chooser

            standing = sum([self._start[square ^ turn] << square for square in range(64)])
            session.attach(Chooser(session, standing))

    def paint(self, view: View) -> None:
        """On the lights, the squares to fill blink in the colour of their man."""
        if "buttons" in self._session.game.clock.holds:
            return  # the menu of lights is open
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
            session.detach(self.name)
        # A step is told once, and not again for each piece of it.
        if text.rstrip("s:") != self._said:
            self._said = text.rstrip("s:")
            text += "".join([" " + square_name(square ^ self._turn) for square in squares])
            session.say(text)
            session.events.emit("task", task="setup", state=state, text=text, rating=0)
        session.events.emit("view")
