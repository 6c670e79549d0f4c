"""The player's puzzle rating, and which puzzles they have had lately."""

from ...play.library.files import read
from ...play.library.personal import own_file
from ...portable import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...play.session import Session
    from ...ports import Record

FILE = "glowpawn-puzzle-rating.json"
_FIRST_RATING = const(900)
_LOWEST = const(100)
_HIGHEST = const(3500)
_REMEMBERED = const(200)
_PLOTTED = const(60)  # ratings in `history`, which is then thinned to every other one


def load(session: "Session", player: int = 0) -> "Record":
    fresh = {"rating": _FIRST_RATING, "played": 0, "solved": 0, "recent": [], "history": []}
    return read(session, own_file(session, FILE, player), _checked, 1) or fresh


def _checked(stored: "Any") -> "Record":
    record = {key: stored[key] for key in ("rating", "played", "solved")}
    recent, history = list(stored["recent"]), list(stored.get("history", ()))
    if any(type(each) is not int or each < 0 for each in list(record.values()) + recent + history):
        raise ValueError
    record["rating"] = min(record["rating"], _HIGHEST)
    record["recent"], record["history"] = recent, history
    return record


def note(session: "Session", record: "Record", number: int) -> None:
    """Remembers that this puzzle has been set."""
    with session.storage:
        _catch_up(session, record)
        others = [each for each in record["recent"] if each != number]
        record["recent"] = others[1 - _REMEMBERED :] + [number]
        session.autosave.save(own_file(session, FILE), record)


def stake(record: "Record", puzzle_rating: int, solved: bool) -> int:
    """The change of rating by Elo's rule, with steps that shrink from 160 to 32 as it settles."""
    before: int = record["rating"]
    expected = 1 / (1 + 10 ** (min(2000, puzzle_rating - before) / 400))
    step = max(32, 800 // (5 + record["played"]))
    change: int = max(1, round(step * abs(solved - expected)))
    return min(_HIGHEST, max(_LOWEST, before + (change if solved else -change))) - before


def rate(session: "Session", record: "Record", puzzle_rating: int, solved: bool) -> int:
    """Counts an attempt, and returns the change of rating."""
    with session.storage:
        _catch_up(session, record)
        change = stake(record, puzzle_rating, solved)
        history = record["history"] or [record["rating"]]
        record["rating"] += change
        record["history"] = history[:: 1 + (len(history) >= _PLOTTED)] + [record["rating"]]
        record["played"] += 1
        record["solved"] += solved
        session.autosave.save(own_file(session, FILE), record)
    return change


def _catch_up(session: "Session", record: "Record") -> None:
    """Takes in the puzzles that another window has played meanwhile."""
    stored = session.storage.shared and read(session, own_file(session, FILE), _checked, 1)
    if stored and stored["played"] >= record["played"]:
        record.update(stored)
