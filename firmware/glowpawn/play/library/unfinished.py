"""The unfinished games: a file of JSON lines that grows, in which a number's last line counts.

Number 0 is a bare position or a demo, which `resume` brings back if there is no game.
"""

import binascii

from ...portable import const
from .files import backwards, parse, span
from .record import pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, BinaryIO

    from ...ports import Record, Storage

UNFINISHED_FILE = "glowpawn-unfinished.jsonl"
HEADER = b'{"format": 1}\n'
_OPENING = b'\n{"number": '
_SHORTEST_GAME = const(64)  # bytes: a shorter line only says that its game has gone


def places_in(file: "BinaryIO") -> "Iterator[tuple[int, int, int]]":
    """The number and the two offsets of each line that counts. The latest comes first.

    The offsets are 0 if the line says that its game has gone.
    """
    end, seen = file.seek(0, 2), set()
    for at in backwards(file, _OPENING, 0, end):
        file.seek(at + len(_OPENING))
        digits = file.read(10).split(b",")[0]
        if digits.isdigit() and int(digits) not in seen:
            file.seek(max(at, end - 64))
            # A line that was cut short does not count, so the one before it still does.
            if file.read(min(64, end - at)).rstrip().endswith(b'"}'):
                seen.add(int(digits))
                if end - at >= _SHORTEST_GAME:
                    yield int(digits), at + 1, end
                else:
                    yield int(digits), 0, 0
        end = at + 1


def places(storage: "Storage") -> list[tuple[int, int, int]]:
    """The number and the two offsets of each game. The latest comes first."""
    if not storage.size(UNFINISHED_FILE):
        return []
    with storage.open(UNFINISHED_FILE) as file:
        return [place for place in places_in(file) if place[1]]


def place_of(storage: "Storage", number: int) -> tuple[int, int, int] | None:
    if storage.size(UNFINISHED_FILE):
        with storage.open(UNFINISHED_FILE) as file:
            for place in places_in(file):
                if place[0] == number:
                    return place if place[1] else None
    return None


def latest_place(storage: "Storage", other_than: int) -> tuple[int, int, int] | None:
    """The place of the last game to be added, or else that of number 0."""
    spare = None
    if storage.size(UNFINISHED_FILE):
        with storage.open(UNFINISHED_FILE) as file:
            for place in places_in(file):
                if place[1] and place[0] != other_than:
                    if place[0]:
                        return place
                    spare = place
    return spare


def stored_at(storage: "Storage", place: tuple[int, int, int]) -> "Any":
    with storage.open(UNFINISHED_FILE) as file:
        return parse(file, place[1], place[2])


def checksum(record: "Record") -> int:
    """A number that tells one state of a game's moves from another."""
    return binascii.crc32(record["moves"]) >> 2 | 1


def add_unfinished(storage: "Storage", record: "Record") -> None:
    _append(storage, pieces(record, "number"))


def remove_unfinished(storage: "Storage", number: int) -> None:
    _append(storage, [f'{{"number": {number}, "gone": "yes"}}\n'.encode()])


def _append(storage: "Storage", line: "Iterable[bytes]") -> None:
    size = storage.size(UNFINISHED_FILE)
    before = HEADER
    if size:
        with storage.open(UNFINISHED_FILE) as file:
            file.seek(size - 1)
            before = b"" if file.read(1) == b"\n" else b"\n"
    for _ in storage.appending(UNFINISHED_FILE, before, line):
        pass


def compact(storage: "Storage") -> None:
    """Rewrites the file without the lines that no longer count, if they are a quarter of it."""
    live = places(storage)
    if not live:
        storage.remove(UNFINISHED_FILE)
    elif 4 * sum([end - start for _, start, end in live]) < 3 * (
        storage.size(UNFINISHED_FILE) or 0
    ):
        with storage.open(UNFINISHED_FILE) as file:
            storage.draft(UNFINISHED_FILE, _lines(file, live))
        storage.rename(UNFINISHED_FILE + ".tmp", UNFINISHED_FILE)


def _lines(file: "BinaryIO", live: list[tuple[int, int, int]]) -> "Iterator[bytes]":
    yield HEADER
    for _, start, end in reversed(live):
        yield from span(file, start, end)
