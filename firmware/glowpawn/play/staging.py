"""A game on its way here from a program, and the values in a program's requests."""

from array import array

from ..portable import quoted, whole_number
from ..rules.errors import InputError
from ..rules.outcome import DRAW, WINS
from ..rules.spot import coordinates, parse_square
from .part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..rules.board import Board
    from .session import Session


class Staged(Part):
    name = "staged"

    def __init__(self, start: str) -> None:
        self.start = start
        self.moves = array("H")
        self.tags: dict[str, str] = {}


def take_staged(session: "Session") -> Staged:
    """It is detached, so that a fault spoils the whole game. Add it again to keep it."""
    staged = session.find(Staged)
    if not staged:
        raise InputError("no game has been started with :start")
    session.dismiss(staged)
    return staged


def legal_move(board: "Board", word: str) -> int:
    origin = parse_square(word[:2])
    for move in () if origin is None else board.legal_moves(origin):
        if coordinates(move) == word:
            return move
    raise InputError(quoted(word) + " is not a legal move here")


def fields(text: str, count: int) -> list[str]:
    found = text.split()
    if len(found) != count:
        raise InputError(f"that request takes {count} values")
    return found


def number(text: str, highest: int = (1 << 29) - 1) -> int:
    found = whole_number(text)
    if found is None or found > highest:
        raise InputError(f"{quoted(text)} is not a number from 0 to {highest}")
    return found


def result(text: str) -> str:
    if text not in ("*", DRAW) + WINS:
        raise InputError(quoted(text) + " is not a result")
    return text
