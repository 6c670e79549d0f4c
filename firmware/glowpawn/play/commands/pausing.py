"""The command that stops the clock and starts it again."""

from ...rules.errors import InputError
from ..game import PERSON
from ..part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..events import Event
    from ..session import Session
    from ..situation import Situation


class Pause(Part):
    """A person's move ends it, and so does another game or the end of this one."""

    name = "pause"

    def __init__(self, session: "Session") -> None:
        self._session = session
        session.own_game.clock.hold("pause", True)

    def hear(self, event: "Event") -> None:
        moved = event.kind == "move" and self._session.game.players[event.side] is PERSON
        if moved or event.kind in ("new", "ending"):
            self._session.dismiss(self)

    def describe(self, situation: "Situation") -> None:
        situation.step = "Clock paused"
        situation.actions = [
            ("Go on", line, keys) if line == "pause" else (label, line, keys)
            for label, line, keys in situation.actions
        ]

    def close(self) -> None:
        self._session.own_game.clock.hold("pause", False)


def pause(session: "Session", _: str) -> None:
    game = session.game
    if session.find(Pause):
        session.detach(Pause)
        session.say("The clock runs again.")
        return
    game.require_ongoing()
    if game.clock.running is None:
        raise InputError("no clock is running")
    if any(player not in (PERSON, session.computer) for player in game.players):
        raise InputError("this game's clock is kept elsewhere")
    session.attach(Pause(session))
    game.seat(game.players)  # which saves the time that was used
    session.say("The clock is paused: pause again, or a move, starts it.")
