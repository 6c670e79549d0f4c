"""The situation as line mode puts it. No other face tells anyone to type."""

from ..play.situation import Situation
from ..text import bar, either

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..play.events import Event
    from ..play.session import Session

_HOW = "Type a move such as e4, or help, or screen for the full-screen board."
_BAR = 20  # characters
_LINES_OF_PROGRESS = 5  # since a line cannot be redrawn


def what_to_type(session: "Session") -> str:
    situation = Situation(session)
    lines = ["your answer"] * situation.typed + [line for _, line in situation.options()]
    return f" Type {either(lines)}." if lines else ""


def remedy(commands: "Sequence[str]") -> str:
    return ": type " + either(commands)


def reminder(session: "Session") -> str:
    """What is asked of the player now, for someone who has just come to the prompt."""
    situation = Situation(session)
    if situation.question:
        return situation.question[0] + what_to_type(session)
    if situation.title:
        text = situation.outcome[1] if situation.outcome else situation.step or situation.task
        return (text or situation.title).rstrip(".") + "." + what_to_type(session)
    return _HOW


def progress_line(event: "Event") -> str:
    """A bar at the start and after each fifth, and else nothing."""
    done, total = event.done, event.total
    if _LINES_OF_PROGRESS * done // total == _LINES_OF_PROGRESS * (done - 1) // total:
        return ""
    return f"{event.text} [{bar(done, total, _BAR)}] {100 * done // total}%"
