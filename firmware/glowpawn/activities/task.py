"""An activity that asks something of the player, and says how it is going."""

from array import array

from ..play.game import PERSON
from ..play.part import Command
from ..rules.fen import format_fen
from .activity import Borrower

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..play.session import Session
    from ..play.situation import Action, Situation
    from ..play.view import View


class Task(Borrower):
    """Set `task`, `details` and `outcome`, and call `tell`. The command `done` leaves it."""

    title = task = ""
    details: "Sequence[str]" = ()
    outcome: tuple[str, str] | None = None
    rating = 0  # the player's, if this task has one

    def __init__(self, session: "Session", *commands: Command) -> None:
        super().__init__(session)
        self.commands = commands + (Command("done", "go back to your game", self.finish, True),)

    def actions(self) -> "Sequence[Action]":
        """What can be done now."""
        return (("Leave", "done", ""),)

    def describe(self, situation: "Situation") -> None:
        situation.title, situation.task, situation.details = self.title, self.task, self.details
        situation.outcome, situation.actions = self.outcome, self.actions()

    def begin_in_place(self) -> None:
        """For a task that plays no moves. Real pieces can then stay where they are."""
        game = self.session.game
        self.begin(format_fen(game.board), array("H"), 0, [PERSON, PERSON], game.flipped)

    def show_cursor(self, view: "View") -> None:
        """Ends the painting of a task that is done by pressing on squares."""
        cursor = self.session.pointer
        view.cursor = cursor.square if cursor and (cursor.shown or not view.lights) else None
        view.final = True

    def tell(self, state: str, text: str, aloud: bool = True) -> None:
        """The states `start`, `solved` and `failed` are those that change the actions."""
        events = self.session.events
        if aloud:
            events.say(text, "task" if state in ("start", "solved", "failed") else "remark")
        events.emit("task", task=self.holds, state=state, text=text, rating=self.rating)
        events.emit("situation")

    def finish(self, _: str = "") -> None:
        self.leave()
        self.session.say("Back to your game.")
        self.session.events.emit("arrange")

    def close(self) -> None:
        super().close()
        self.tell("left", "", False)
