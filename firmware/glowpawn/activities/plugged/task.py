"""The requests that set a task and end it. The player moves both sides."""

from array import array

from ...play.game import PERSON
from ...rules.errors import InputError, refusal
from ...rules.fen import format_fen, parse_fen
from ...text import harmless
from ..task import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...play.situation import Situation


class Plugged(Task):
    holds = "task"
    title = "Task"

    def describe(self, situation: "Situation") -> None:
        self.details = situation.details  # A plug-in's own lines stay.
        super().describe(situation)

    def intercept(self, word: str, line: str, source: str) -> bool:
        if word in ("go", "swap", "resign", "draw"):
            raise refusal(f"there is no {word} in a task", "done")
        return False


def set_task(session: "Session", text: str) -> None:
    if session.own_game.refereed:
        raise InputError("fair play: there is no task during an online game")
    fen, _, words = text.partition(";")
    start = format_fen(parse_fen(fen) if fen.strip() else session.own_game.board)
    task = session.find(Plugged) or Plugged(session)
    task.task, task.outcome = harmless(words.strip()), None
    task.begin(start, array("H"), 0, [PERSON, PERSON], session.game.flipped)
    task.tell("start", task.task + "." * (task.task[-1:] not in ".!?"))
    session.events.emit("arrange")


def end_task(session: "Session", text: str) -> None:
    state, _, words = text.partition(" ")
    task = session.find(Plugged)
    if not task or state not in ("solved", "failed"):
        raise InputError("a verdict is solved or failed, and needs a task")
    task.outcome = (state, harmless(words))
    task.tell(state, task.outcome[1])
