"""The time left, as a bar on the lights, for a board with no display."""

from ...play.game import PERSON
from ...play.part import Part
from ...play.view import GREEN, RED, YELLOW, View
from ...portable import now, since
from ..roles import has_display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_SHOWN_MS = 1500
_LOW_MS = 10000


class Gauge(Part):
    """It shows for a moment when a person's time starts to run and whenever it loses a square.

    In the last ten seconds it stays. It gives way to every other mark.
    """

    name = "gauge"

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._bar = (0, 0, 0)  # the side, the length, and the colour
        self._shown = False
        self._changed_at = now()

    def update(self) -> None:
        session = self._session
        game, clock = session.game, session.game.clock
        side = clock.running
        if side is None or has_display(session):
            session.dismiss(self)
            return
        bar = (side, 0, 0)
        if game.player is PERSON and not clock.holds and session.settings["clock_lights"] == "on":
            left, whole = clock.left(side), clock.bases[side]
            length = min(8, (8 * left + whole - 1) // whole)
            bar = (side, length, RED if left <= _LOW_MS else GREEN if length > 2 else YELLOW)
        changed = bar != self._bar
        if changed:
            self._bar, self._changed_at = bar, now()
        shown = bar[2] == RED or since(self._changed_at) < _SHOWN_MS
        if changed or shown != self._shown:
            self._shown = shown
            session.events.emit("view")

    def paint(self, view: View) -> None:
        """Along that side's fourth rank, from its left."""
        side, length, colour = self._bar
        if view.lights and self._shown:
            for square in range(24, 24 + length):
                view.marks[square ^ 63 * side] = view.marks[square ^ 63 * side] or colour
