"""The command that checks the lights' wiring."""

from ...play.part import Part
from ...play.view import RED, View
from ...rules.notation import square_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


class _Spotlight(Part):
    """Lights one square of the unflipped board alone, until the next command."""

    name = "spotlight"

    def __init__(self, session: "Session", square: int) -> None:
        self._session = session
        self._square = square

    def intercept(self, word: str, line: str, source: str) -> bool:
        if word:
            self._session.dismiss(self)
        return False

    def paint(self, view: View) -> None:
        if view.lights:
            view.cover()
            view.marks[self._square] = RED


def light(session: "Session", argument: str) -> None:
    session.attach(_Spotlight(session, square_named(argument)))
    if session.console and not session.chip:
        session.console.print_board()
