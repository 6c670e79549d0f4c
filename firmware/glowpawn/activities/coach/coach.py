"""The coach, who looks at each of a person's moves before it is played."""

from ...play.declare import Setting
from ...play.events import POSITION_KINDS, Event
from ...play.game import PERSON
from ...play.part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


class Coach(Part):
    """`seen` is a move that it has looked at in this position, and now lets through."""

    name = "coach"

    def __init__(self, session: "Session") -> None:
        self._session = session
        self.seen = 0

    def judge(self, move: int, source: str) -> bool:
        session = self._session
        elsewhere = session.part("activity") or session.part("online")
        if move == self.seen or elsewhere or session.game.player is not PERSON:
            return True
        from .warning import Check

        session.attach(Check(session, self, move, source))
        return False

    def hear(self, event: Event) -> None:
        if event.kind in POSITION_KINDS:
            self.seen = 0


def _engage(session: "Session") -> None:
    session.detach("warning")
    session.detach("coach")
    if session.settings["coach"] == "on":
        session.parts.append(Coach(session))  # last, so that it sees only what others allow


SETTINGS = (Setting("coach", "off", "on or off: warn before a blunder stands", "on off", _engage),)
