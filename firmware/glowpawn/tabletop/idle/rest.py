"""Dims the lights and the display when nobody plays, then puts them out, until a touch."""

from ...play.situation import Situation
from ..lights.options import make_lights
from ..roles import Readout, Resting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.events import Event
    from ...play.session import Session

_AWAKE = 2  # as the display counts its glow: then dim, and dark


class Rest(Resting):
    name = "rest"

    def __init__(self, session: "Session") -> None:
        self._session = session
        self.glow = _AWAKE
        self.stirred = False

    def hear(self, event: "Event") -> None:
        self.stirred = True

    def intercept(self, word: str, line: str, source: str) -> bool:
        self._session.dismiss(self)
        return False

    def update(self) -> None:
        if self.stirred:
            self._session.dismiss(self)

    def close(self) -> None:
        _shine(self._session, _AWAKE)


def deepen(session: "Session") -> None:
    rest = session.find(Rest)
    if Situation(session).holds == "calibration" or (rest and not rest.glow):
        return
    if not rest:
        rest = Rest(session)
        session.attach(rest)
    rest.glow -= 1
    _shine(session, rest.glow)
    rest.stirred = False


def _shine(session: "Session", glow: int) -> None:
    """The lights are made anew at another brightness, which the settings never keep."""
    display, settings = session.find(Readout), session.settings
    if display:
        display.glow = glow
    if session.tabletop.lights:
        chosen, changed = settings.chosen, dict(settings.chosen)
        changed["brightness"] = str(settings.number("brightness") * glow // _AWAKE)
        try:
            settings.chosen = changed
            make_lights(session)
        finally:
            settings.chosen = chosen
