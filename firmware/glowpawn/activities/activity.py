"""An activity is the part that has the player's attention. There is at most one."""

from ..play.library.autosave import GAME_FILE
from ..play.part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..play.clock import Clock
    from ..play.session import Session
    from ..ports import Dialogue, Record


class Activity(Part):
    """Enter it with `session.attach`. It ends by `leave`, another activity, or another game."""

    name = "activity"

    def __init__(self, session: "Session") -> None:
        session.detach(self.name)
        self.session = session
        self.borrowed: Record | None = None

    def borrow_game(self) -> None:
        """Lets this activity `begin` games of its own, as a puzzle does.

        The keyboard, the cursor and the sensors play them as they play any game. They are not
        saved or archived, and the player's game comes back when the activity ends.
        """
        if self.borrowed is None:
            autosave = self.session.autosave
            autosave.finish()
            self.session.game.clock.bank()
            record = autosave.record()
            record["moves"] = record["moves"][:]
            autosave.protected.append(GAME_FILE)
            self.borrowed, self.rated = record, self.session.computer.rated

    def use_clock(self, clock: "Clock") -> None:
        """Gives it to the player's game while that is borrowed, and saves that game."""
        record, autosave = self.borrowed, self.session.autosave
        if record:
            record["clock"], record["left"], record["earlier"] = clock.control, clock.banked, []
            autosave.protected.remove(GAME_FILE)
            try:
                autosave.save(GAME_FILE, record)
            finally:
                autosave.protected.append(GAME_FILE)

    def leave(self) -> None:
        self.session.detach(self.name)

    def close(self) -> None:
        if self.borrowed:
            from ..play.library.restore import take_game

            take_game(self.session, self.borrowed)
            self.session.computer.rated = self.rated
            self.session.autosave.protected.remove(GAME_FILE)


class Conversation(Activity):
    """Asks the questions that a generator yields, and sends it each line as the answer."""

    occupies = True

    def __init__(self, session: "Session", dialogue: "Dialogue") -> None:
        super().__init__(session)
        self._dialogue = dialogue
        session.say(next(dialogue))

    def intercept(self, word: str, line: str, source: str) -> bool:
        try:
            self.session.say(self._dialogue.send(line.strip()))
        except StopIteration as end:
            self.leave()
            self.session.say(end.value)
        except Exception:
            self.leave()
            raise
        return True

    def close(self) -> None:
        self._dialogue.close()
