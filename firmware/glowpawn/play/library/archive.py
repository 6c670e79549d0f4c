"""The file of finished games. It keeps the newest, within a bounded size."""

import time

from ...portable import DESKTOP, const
from ...rules.pgn.writer import pgn_lines
from ..time_control import clock_tags

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ...ports import Record, Storage
    from ...rules.pgn.writer import Annotator
    from ..game import Ending

FILE = "glowpawn-games.pgn"
HEADER = b"% glowpawn-games 1\n"
LIMIT = const(65536)  # bytes
_BYTES_A_PLY = const(12)  # no move needs more, its number included
_TAG_BYTES = const(6144)  # nor do the tags


def game_lines(
    record: "Record",
    ending: "Ending | None",
    level: str,
    dated: bool = False,
    annotate: "Annotator | None" = None,
) -> "Iterator[str]":
    """A saved game, as far as it is played, in PGN."""
    tags = {"Event": "Glowpawn game"}
    for colour, side in enumerate(("White", "Black")):
        tags[side] = f"Glowpawn level {level}" if record["computer"] >> colour & 1 else "Player"
    tags.update(clock_tags(record["clock"]))
    tags = dict(record["tags"]) or tags
    if dated and tags.get("Date", "?")[:1] == "?":
        tags["Date"] = "%04d.%02d.%02d" % time.localtime()[:3]
    if ending and ending.on_time:
        tags["Termination"] = "time forfeit"
    moves = record["moves"][: record["ply"]]
    return pgn_lines(record["start"], moves, ending.result if ending else "*", tags, annotate)


def add(storage: "Storage", record: "Record", say: "Callable[[str], None]") -> "Iterator[None]":
    """Adds a game a little at each step. The old file stands until the new one is whole."""
    if storage.size(FILE) is not None:
        with storage.open(FILE) as file:
            ours = file.read(len(HEADER)) == HEADER
        if not ours:
            kept = storage.set_aside(FILE)
            say(f"{FILE} is damaged or from a newer release; it is kept as {kept}")
    lines = game_lines(record, record["ending"], record["level"], dated=DESKTOP)
    room = LIMIT - _TAG_BYTES - _BYTES_A_PLY * record["ply"]
    yield from storage.writing(FILE, _contents(storage, lines, room))


def opens_a_game(line: bytes) -> bool:
    return line.startswith(b'[Event "') and line.endswith(b'"]\n')


def _contents(storage: "Storage", lines: "Iterator[str]", room: int) -> "Iterator[bytes]":
    yield HEADER
    size = storage.size(FILE)
    if size:
        with storage.open(FILE) as file:
            file.seek(max(len(HEADER), size - room))
            while line := file.readline(512):
                if opens_a_game(line):
                    yield line
                    break
                yield b""
            while chunk := file.read(512):
                yield chunk
    for text in lines:
        yield (text + "\n").encode()
    yield b"\n"
