"""Which line comes next. A board has no calendar, so time is counted in lines played."""

import binascii

from ...play.library.files import read, whole
from ...play.library.personal import own_file
from ...portable import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...play.session import Session
    from ...ports import Record
    from .repertoire import Line, Repertoire

_WAITS = (2, 6, 16, 40, 100, 250)  # lines until one is due, by its clean runs in a row
_ENTRY = const(
    14
)  # characters: a space, the line's key (7), its clean runs (1) and when it is due (5)
_MOST_ENTRIES = const(320)
_LAST_TURN = const(0xF0000)


class Schedule:
    """Its entries are one string, which takes a tenth of the memory of a dictionary."""

    def __init__(self, session: "Session", repertoire: "Repertoire") -> None:
        self._session, self._repertoire = session, repertoire
        self._file = own_file(session, f"glowpawn-training-{repertoire.name}.json")
        stored = read(session, self._file, _checked, 1) or {}
        self._turn: int = stored.get("turn", 0)
        self._entries: str = stored.get("lines", "")
        self.known = self.count = 0

    def _state(self, line: "Line") -> tuple[int, int] | None:
        at = self._entries.find(_key(line))
        if at < 0:
            return None
        return int(self._entries[at + 8]), int(self._entries[at + 9 : at + _ENTRY], 16)

    def next_line(self, other_than: int = 0) -> "Line | None":
        """One that is due, the least known first; or else a new one; or else the soonest due.

        This also counts the lines, and those that were `known` at their last try.
        """
        best, chosen, self.known, self.count = None, None, 0, 0
        for line in self._repertoire.lines(self._session):
            state, again = self._state(line), line[0] == other_than
            rank = (again, 1, 0, 0)
            if state:
                rank = (again, 0) + state if state[1] <= self._turn else (again, 2, 0, state[1])
            self.count, self.known = self.count + 1, self.known + bool(state and state[0])
            if best is None or rank < best:
                best, chosen = rank, line
        return chosen

    def note(self, line: "Line", clean: bool) -> None:
        state, at = self._state(line), self._entries.find(_key(line))
        runs = min((state[0] if state else 0) + 1, len(_WAITS) - 1) * clean
        others = self._entries[:at] + self._entries[at + _ENTRY :] if state else self._entries
        self._turn = min(self._turn + 1, _LAST_TURN)
        entry = f"{_key(line)}{runs}{self._turn + _WAITS[runs] - 1:05x}"
        record = {"turn": self._turn, "lines": others[_ENTRY * (1 - _MOST_ENTRIES) :] + entry}
        self._session.autosave.save(self._file, record)


def _key(line: "Line") -> str:
    """By its moves, so that what is known outlasts a change to the rest of the file."""
    return " %07x" % (binascii.crc32((line[1] + line[2]).encode()) >> 4)


def _checked(stored: "Any") -> "Record":
    lines = stored["lines"]
    for at in range(0, len(lines), _ENTRY):
        entry = lines[at : at + _ENTRY]
        if len(entry) < _ENTRY or entry[0] != " " or entry[1:].strip("0123456789abcdef"):
            raise ValueError
        whole(int(entry[8]), len(_WAITS) - 1)
    return {"turn": whole(stored["turn"], _LAST_TURN), "lines": lines}
