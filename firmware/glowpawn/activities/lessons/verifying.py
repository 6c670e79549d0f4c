"""Goes through every exercise of the owner's lessons, and names each mistake by its line."""

from ...rules.errors import InputError
from ...rules.loose import LooseBoard
from ..sheet import Sheet
from .course import exercises, lessons_in, paths
from .problem import problem_from
from .tour import shortest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def verify(session: "Session") -> None:
    own, count = paths(session)[1:], 0
    faults: list[str] = []
    if not own:
        raise InputError("there is no .txt file in the folder lessons")
    for path in own:
        try:
            for name, _, _ in lessons_in(session, path):
                count += _verify_lesson(session, path, name, faults)
        except InputError as error:
            faults.append(str(error))
    for fault in faults[:-1]:
        session.say(fault)
    if faults:
        raise InputError(faults[-1])
    session.say(f"No mistake in {count} exercise{'s' * (count != 1)}.")


def _verify_lesson(session: "Session", path: str, name: str, faults: list[str]) -> int:
    count, board = 0, LooseBoard()
    try:
        with Sheet(session, path) as sheet:
            for fields in exercises(sheet, name):
                problem, count = problem_from(sheet, fields, board), count + 1
                if problem.stars and (0, 0) in shortest(bytes(board.spots), problem.stars):
                    raise sheet.fault(fields["stars"][0], "these stars cannot all be reached")
    except InputError as error:
        faults.append(str(error))
    return count
