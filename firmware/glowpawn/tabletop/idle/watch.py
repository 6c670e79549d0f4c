"""Brings in resting and the clock's lights when they are due."""

from ...play.part import Part
from ...portable import now, since
from ..roles import has_display
from .gauge import Gauge
from .rest import deepen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.events import Event
    from ...play.session import Session


def start(session: "Session") -> None:
    if session.chip:
        session.attach(Watch(session))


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
            if not (has_display(session) or session.find(Gauge)):
                session.attach(Gauge(session))
        if quiet > 60000 and 0 < session.settings.number("rest") <= quiet // 60000:
            self._stirred_at = now()
            deepen(session)
