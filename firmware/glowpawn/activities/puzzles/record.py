"""The player's puzzle rating, and which puzzles they have had lately."""

from ...play.library.restore import read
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


def load(session: "Session") -> "Record":
    fresh = {"rating": _FIRST_RATING, "played": 0, "solved": 0, "recent": []}
    return read(session, FILE, _checked) or fresh


def _checked(stored: "Any") -> "Record":
    record = {key: stored[key] for key in ("rating", "played", "solved")}
    recent = list(stored["recent"])
    if stored["format"] != 1:
        raise ValueError
    if any(type(number) is not int or number < 0 for number in list(record.values()) + recent):
        raise ValueError
    record["rating"] = min(record["rating"], _HIGHEST)
    record["recent"] = recent
    return record


def note(session: "Session", record: "Record", number: int) -> None:
    """Remembers that this puzzle has been set."""
    others = [each for each in record["recent"] if each != number]
    record["recent"] = others[1 - _REMEMBERED :] + [number]
    session.autosave.save(FILE, record)


def rate(session: "Session", record: "Record", puzzle_rating: int, solved: bool) -> None:
    """Elo's rule, with steps that shrink from 160 to 32 as the rating settles."""
    expected = 1 / (1 + 10 ** (min(2000, puzzle_rating - record["rating"]) / 400))
    step = max(32, 800 // (5 + record["played"]))
    change = max(1, round(step * abs(solved - expected)))
    rating = record["rating"] + (change if solved else -change)
    record["rating"] = min(_HIGHEST, max(_LOWEST, rating))
    record["played"] += 1
    record["solved"] += solved
    session.autosave.save(FILE, record)
