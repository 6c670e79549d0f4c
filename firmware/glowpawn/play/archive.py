"""The file of finished games. It keeps the newest, within a bounded size."""

from ..rules.pgn_writer import pgn_lines
from .autosave import cause
from .game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ..ports import Storage

FILE = "glowpawn-games.pgn"
HEADER = b"% glowpawn-games 1\n"
LIMIT = 64 * 1024  # bytes
_BYTES_A_PLY = 12  # no move needs more, its number included
_TAG_BYTES = 6 * 1024  # nor do the tags


def game_lines(game: Game, level: str) -> "Iterator[str]":
    """The game as it stands now, in PGN. Later changes to the game do not reach it."""
    tags = {"Event": "Glowpawn game"}
    for colour, side in enumerate(("White", "Black")):
        tags[side] = f"Glowpawn level {level}" if game.computer >> colour & 1 else "Player"
    if game.clock.base:
        tags["TimeControl"] = f"{game.clock.base // 1000}+{game.clock.increment // 1000}"
    tags = dict(game.tags) or tags
    result, reason = game.result or ("*", "")
    if "time" in reason:
        tags["Termination"] = "time forfeit"
    return pgn_lines(game.start, game.moves[: game.ply], result, tags)


def add(
    storage: "Storage", lines: "Iterator[str]", plies: int, say: "Callable[[str], None]"
) -> "Iterator[None]":
    """Adds a game a little at each step. The old file stands until the new one is whole."""
    try:
        if storage.size(FILE) is not None:
            with storage.open(FILE) as file:
                ours = file.read(len(HEADER)) == HEADER
            if not ours:
                kept = storage.set_aside(FILE)
                say(f"warning: {FILE} is damaged or from a newer release; it is kept as {kept}")
        room = LIMIT - _TAG_BYTES - _BYTES_A_PLY * plies
        yield from storage.writing(FILE, _contents(storage, lines, room))
    except OSError as error:
        say(f"warning: cannot add the game to {FILE}: {cause(error)}")


def _contents(storage: "Storage", lines: "Iterator[str]", room: int) -> "Iterator[bytes]":
    yield HEADER
    size = storage.size(FILE)
    if size:
        with storage.open(FILE) as file:
            file.seek(max(len(HEADER), size - room))
            while line := file.readline(512):
                if line.startswith(b'[Event "') and line.endswith(b'"]\n'):
                    yield line
                    break
                yield b""
            while chunk := file.read(512):
                yield chunk
    for text in lines:
        yield (text + "\n").encode()
    yield b"\n"
