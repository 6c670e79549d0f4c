"""The finished games: PGN files that only grow, with each game's number in a tag."""

from ...portable import const, whole_number
from ...rules.pgn.collection import Found, games_in
from .files import backwards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

    from ...ports import Storage

FINISHED_FILE = "glowpawn-games.pgn"
FINISHED_HEADER = b"% glowpawn-games 2\n"
NUMBER_TAG = b"GlowpawnGame"
_MOST_TAG_BYTES = const(6144)  # before a game's number, in a game that Glowpawn wrote


def volume_name(last: int) -> str:
    """An earlier part of a chip's finished games. No game in it has a number above `last`."""
    return f"glowpawn-games-{last}.pgn"


def volumes(names: "Iterable[str]") -> list[int]:
    """The numbers of the volumes among these files, oldest first."""
    numbers = [(whole_number(name[15:-4]) or 0, name) for name in names]
    return sorted([number for number, name in numbers if name == volume_name(number)])


def finished_files(storage: "Storage", number: int = 0) -> list[str]:
    """The files that may hold this game, or all of them, oldest first."""
    names = [volume_name(last) for last in volumes(storage.names("")) if last >= number]
    return names + [FINISHED_FILE] * bool(storage.size(FINISHED_FILE))


def number_line(number: int) -> bytes:
    return b"[" + NUMBER_TAG + f' "{number}"]\n'.encode()


def tagged_number(game: Found) -> int:
    number = whole_number(game.tag(NUMBER_TAG)) or 0
    return number if number < 1 << 29 else 0


def games_of(file: "BinaryIO") -> "Iterator[Found]":
    """Games with no tag at the head of a file count from 1, as releases 1.0 and 1.2 had it."""
    count = 0
    for game in games_in(file, 0, file.seek(0, 2)):
        game.number = tagged_number(game)
        if game.number:
            count = -1
        elif count >= 0 and not game.joined:
            game.number = count = count + 1
        yield game


def all_games(storage: "Storage", name: str) -> "Iterator[Found]":
    """As `games_of`. Read it to its end, since MicroPython does not close what is let go."""
    if storage.size(name):
        with storage.open(name) as file:
            yield from games_of(file)


def find_game(storage: "Storage", name: str, number: int, within: int = 0) -> Found | None:
    """The game that has this number in its tag, in a file or `within` so many bytes of its end."""
    size = storage.size(name)
    if size:
        with storage.open(name) as file:
            first = max(0, size - within) if within else 0
            for at in backwards(file, number_line(number)[1:-2], first, size):
                for game in games_in(file, max(0, at - _MOST_TAG_BYTES), size):
                    if game.end > at:
                        if tagged_number(game) == number:
                            return game
                        break
    return None


def separator(storage: "Storage") -> bytes:
    """What must be added to the file before another game, however an editor has left its end."""
    size = storage.size(FINISHED_FILE)
    if not size:
        return FINISHED_HEADER
    with storage.open(FINISHED_FILE) as file:
        file.seek(max(0, size - 4))
        end = file.read().replace(b"\r", b"")
    return b"" if end.endswith(b"\n\n") else b"\n" if end.endswith(b"\n") else b"\n\n"
