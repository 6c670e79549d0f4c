"""What the lights show of the situation, besides the board."""

from ...play.situation import Situation
from ...play.view import BLUE, GREEN, MAGENTA, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_CORNERS = (0, 7, 56, 63)


def overlay(session: "Session") -> tuple[bytes, bool]:
    """A mark for each square, or none; and whether they take the place of the board.

    While the player can only wait, the middle two ranks fill from the left. Otherwise the corners
    show a question, or how a task has ended.
    """
    situation, marks = Situation(session), bytearray(64)
    if situation.waiting and situation.progress:
        filled = 16 * situation.progress[0] // situation.progress[1]
        for step in range(16):
            marks[24 + step // 2 + 8 * (step & 1)] = GREEN if step < filled else BLUE
        return bytes(marks), True
    verdict = situation.outcome[0] if situation.outcome else ""
    colour = YELLOW if situation.question else {"solved": GREEN, "failed": MAGENTA}.get(verdict, 0)
    for square in _CORNERS:
        marks[square] = colour
    return bytes(marks if colour else 0), False
