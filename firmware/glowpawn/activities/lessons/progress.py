"""The stars that a player has earned: for each lesson, a digit from 0 to 3 for each exercise."""

from ...play.library.files import read
from ...play.library.personal import own_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...play.session import Session
    from ...ports import Record

FILE = "glowpawn-lessons.json"


def earned(session: "Session", player: int = 0) -> dict[str, str]:
    return read(session, own_file(session, FILE, player), _checked, 1) or {}


def _checked(stored: "Any") -> "Record":
    stars = dict(stored["stars"].items())
    if any(digits.strip("0123") for digits in stars.values()):
        raise ValueError
    return stars


def award(session: "Session", lesson: str, index: int, count: int, stars: int) -> str:
    """Keeps the best that each exercise has had, and returns the lesson's digits."""
    with session.storage:
        known = earned(session)
        digits = (known.get(lesson, "") + "0" * count)[:count]
        digits = digits[:index] + max(digits[index], str(stars)) + digits[index + 1 :]
        if digits != known.get(lesson):
            known[lesson] = digits
            session.autosave.save(own_file(session, FILE), {"stars": known})
    return digits


def summary(digits: str) -> str:
    if "0" in digits:
        return f"{len(digits) - digits.count('0')} of {len(digits)} done"
    return f"{sum(map(int, digits))} of {3 * len(digits)} stars" if digits else ""


def is_done(digits: str) -> bool:
    return bool(digits) and "0" not in digits
