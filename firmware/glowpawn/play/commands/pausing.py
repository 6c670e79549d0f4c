"""The command that stops the clock and starts it again."""

from ...rules.errors import InputError
from ..declare import Command
from ..game import PERSON
from ..part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..events import Event
    from ..session import Session


class _Pause(Part):
    """A person's move ends it, and so does another game or the end of this one."""

    name = "pause"

    def __init__(self, session: "Session") -> None:
        self._session = session
        session.game.clock.hold(self.name, True)

    def hear(self, event: "Event") -> None:
        moved = event.kind == "move" and self._session.game.players[event.side] is PERSON
        if moved or event.kind in ("new", "ending"):
            self._session.detach(self.name)

    def close(self) -> None:
        self._session.game.clock.hold(self.name, False)


def _pause(session: "Session", _: str) -> None:
    game = session.game
    if session.part("pause"):
        session.detach("pause")
        session.say("The clock runs again.")
        return
    game.require_ongoing()
    if game.clock.running is None:
        raise InputError("no clock is running")
    if any(player not in (PERSON, session.computer) for player in game.players):
        raise InputError("this game's clock is kept elsewhere")
    session.attach(_Pause(session))
    game.seat(game.players)  # which saves the time that was used
    session.say("The clock is paused: pause again, or a move, starts it.")


COMMANDS = (Command("pause", "stop the clock, or start it again", _pause, at_once=True),)
