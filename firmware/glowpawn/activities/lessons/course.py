"""Finds the lessons in their files. docs/lessons.md gives the form."""

from ...portable import const, quoted
from ...rules.errors import InputError, refusal
from ..sheet import Sheet, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...play.session import Session

    Listing = tuple[str, str, str]  # a lesson's name, its title and its file
    Fields = dict[str, tuple[int, str]]  # an exercise's values, each with its line

_BUILT_IN = "activities/lessons/lessons.txt"
_KEYS = "task white black turn fen after stars goal play wrong right"
_RESERVED = ("next", "verify")
_MOST_LESSONS = const(80)
_MOST_EXERCISES = const(20)


def paths(session: "Session") -> list[str]:
    try:
        names = sorted(session.storage.names("lessons"))
    except OSError:
        names = []  # It is no folder.
    own = [name for name in names if name.lower().endswith(".txt") and name[0] not in "._"]
    return [_BUILT_IN] + ["lessons/" + name for name in own]


def lessons_in(session: "Session", path: str) -> "list[Listing]":
    found: list[Listing] = []
    with Sheet(session, path, b"lf") as sheet:
        for line, key, value in sheet:
            if key == "lesson":
                name, title = heading(value)
                if not name or name in _RESERVED or name in [each[0] for each in found]:
                    raise sheet.fault(line, f"a lesson needs a name of its own, not {quoted(name)}")
                if len(found) == _MOST_LESSONS:
                    raise sheet.fault(line, f"a file has at most {_MOST_LESSONS} lessons")
                found.append((name, title, path))
    if not found:
        raise sheet.fault(0, "no line begins with Lesson:")
    return found


def course(session: "Session") -> "list[Listing]":
    """In order. An owner's lesson takes the place of an earlier one that has its name."""
    found: list[Listing] = []
    for path in paths(session):
        try:
            for lesson in lessons_in(session, path):
                names = [each[0] for each in found] + [lesson[0]]
                place = names.index(lesson[0])
                found[place : place + 1] = [lesson]
        except InputError as error:
            session.warn(str(error))
    return found


def named(session: "Session", name: str) -> "Listing":
    for lesson in course(session):
        if name in (lesson[0], lesson[1].lower()):
            return lesson
    raise refusal(f"there is no lesson {quoted(name)}", "learn")


def exercises(sheet: Sheet, name: str) -> "Iterator[Fields]":
    """Those of one lesson. Each has the lesson's `about` too."""
    sheet.only, began, about, count = b"l", 0, (0, ""), 0
    fields: Fields = {}
    for line, key, value in sheet:
        if key == "lesson" and began:
            break
        if not began:
            if key == "lesson" and heading(value)[0] == name:
                sheet.only, began = b"", line
        elif key == "task":
            if fields:
                yield fields
            fields, count = {"about": about, key: (line, value)}, count + 1
            if count > _MOST_EXERCISES:
                raise sheet.fault(line, f"a lesson has at most {_MOST_EXERCISES} exercises")
        elif key == "about" and not fields:
            about = (line, value)
        elif key not in _KEYS.split():
            raise sheet.fault(line, f"{quoted(key)} is none of: {_KEYS}")
        elif not fields or key in fields:
            raise sheet.fault(line, "each exercise begins with a line Task:")
        else:
            fields[key] = (line, value)
    if not fields:
        raise sheet.fault(began, "the lesson has no line Task:")
    yield fields
