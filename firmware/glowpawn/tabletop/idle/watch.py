"""Stays in memory on a board, to bring in resting and the clock's lights when they are due."""

from ...loader import load
from ...play.part import Part
from ...portable import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.events import Event
    from ...play.session import Session


class Watch(Part):
    """Any event or line is a sign of life, and so a running clock keeps the board awake."""

    name = "watch"

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._stirred_at = now()
        self._ticked = False

    def hear(self, event: "Event") -> None:
        self._stirred_at = now()
        self._ticked = self._ticked or event.kind == "clock"

    def intercept(self, word: str, line: str, source: str) -> bool:
        self._stirred_at = now()
        return False

    def update(self) -> None:
        session, quiet = self._session, since(self._stirred_at)
        if self._ticked:
            self._ticked = False
            display = session.part("display")
            if not (session.part("gauge") or (display and display.working)):
                session.attach(load("tabletop.idle.gauge").Gauge(session))
        if quiet > 60000 and 0 < session.settings.number("rest") <= quiet // 60000:
            self._stirred_at = now()
            load("tabletop.idle.rest").deepen(session)
