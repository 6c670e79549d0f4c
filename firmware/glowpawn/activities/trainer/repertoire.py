"""The files of repertoires. docs/training.md gives the form."""

from ...portable import const, quoted
from ...rules.errors import InputError, refusal
from ...rules.fen import START, format_fen, parse_fen
from ...rules.move_reader import read_move
from ...rules.notation import exact_move
from ..sheet import Sheet, heading, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...play.session import Session

    Line = tuple[int, str, str]  # its number in the file, its FEN or nothing, and its moves

MOST_LINES = const(300)
LONGEST = const(60)  # plies
NAME_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789-"
_BUILT_IN = "activities/trainer/repertoires.txt"
_STEM = "glowpawn-repertoire-"


def file_of(name: str) -> str:
    if not 0 < len(name) <= 24 or name.strip(NAME_LETTERS):
        raise InputError("a repertoire's name is up to 24 small letters, digits and hyphens")
    return f"{_STEM}{name}.txt"


class Repertoire:
    def __init__(self, path: str, name: str, title: str) -> None:
        self.path, self.name, self.title = path, name, title
        self.side = 0

    def lines(self, session: "Session") -> "Iterator[Line]":
        """Read it to its end, since MicroPython closes no file of an abandoned generator."""
        with Sheet(session, self.path) as sheet:
            inside, start, count = False, "", 0
            for number, key, value in sheet:
                if key == "repertoire":
                    inside = heading(value)[0] == self.name
                elif inside and key == "fen":
                    start = value
                elif inside and key == "line":
                    count += 1
                    if count > MOST_LINES:
                        raise sheet.fault(number, f"a repertoire has at most {MOST_LINES} lines")
                    yield number, start, value
                elif inside and key != "side":
                    raise sheet.fault(number, f"{quoted(key)} is none of: side fen line")

    def played(self, session: "Session", line: "Line") -> tuple[str, list[int]]:
        """A line's first position and its moves."""
        word, moves = "", []
        try:
            board = parse_fen(line[1] or START)
            start, waits = format_fen(board), board.turn != self.side
            for word in listed(line[2])[:LONGEST]:
                moves.append(exact_move(board, word) or read_move(board, word))
                board.make(moves[-1])
            word = ""
            if len(moves) <= waits:
                raise InputError("it has no move of yours")
        except InputError as error:
            cause = f"at {quoted(word)}, {error}" if word else error
            raise Sheet(session, self.path).fault(line[0], cause) from None
        return start, moves


def repertoires(session: "Session") -> list[Repertoire]:
    """An owner's takes the place of a built-in one that has its name."""
    stored = [name for name in session.storage.names("") if name.startswith(_STEM)]
    found: list[Repertoire] = []
    for path in [_BUILT_IN] + sorted([name for name in stored if name.endswith(".txt")]):
        try:
            for each in _listed_in(session, path):
                found = [other for other in found if other.name != each.name] + [each]
        except InputError as error:
            session.warn(str(error))
    return found


def _listed_in(session: "Session", path: str) -> list[Repertoire]:
    found: list[Repertoire] = []
    with Sheet(session, path, b"frs") as sheet:
        for number, key, value in sheet:
            if key == "repertoire":
                name, title = heading(value)
                if not name or name.strip(NAME_LETTERS):
                    raise sheet.fault(number, "a name is letters, digits and hyphens")
                found.append(Repertoire(path, name[:24], title))
            elif key == "side" and found:
                if value.lower() not in ("white", "black"):
                    raise sheet.fault(number, "the side is white or black")
                found[-1].side = int(value.lower() == "black")
    if not found:
        raise sheet.fault(0, "no line begins with Repertoire:")
    return found


def named(session: "Session", name: str) -> Repertoire:
    for each in repertoires(session):
        if name in (each.name, each.title.lower()):
            return each
    raise refusal(f"there is no repertoire {quoted(name)}", "train")
