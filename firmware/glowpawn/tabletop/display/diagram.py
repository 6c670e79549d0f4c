"""The command `diagram`, which has the display draw the position."""

from ...play.situation import Situation
from ...rules.errors import InputError
from ...rules.spot import LETTERS
from ...text import wrap
from ..roles import Readout
from ..rows import DIAGRAM, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_BESIDE = 10  # columns


def toggle(session: "Session", _: str) -> None:
    display = session.find(Readout)
    if not display:
        raise InputError("diagram needs a board with a display")
    display.draws = not display.draws
    session.events.emit("view")


def diagram_rows(session: "Session", situation: Situation, step: str) -> list[tuple[str, int]]:
    """The position as the real board lies, with the task and the next step beside it."""
    spots, turn = session.view(False).spots, 63 * session.game.flipped
    words = wrap(step, _BESIDE)
    for text in ("" if situation.outcome else situation.task, situation.summary):
        words += wrap(text, _BESIDE) if text else []
    rows = []
    for row, beside in enumerate((words + [""] * ROWS)[:ROWS]):
        squares = ""
        for file in range(8):
            spot = spots[8 * (7 - row) + file ^ turn]
            man = LETTERS[spot & 7] if spot else ". "[(row + file) & 1]
            squares += man.lower() if spot & 8 else man
        rows.append((squares + beside, DIAGRAM))
    return rows
