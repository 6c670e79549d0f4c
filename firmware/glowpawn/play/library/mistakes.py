"""The player's own mistakes that have yet to be solved twice, the next one first."""

from ...portable import const, decode
from .personal import own_file
from .reviews import HEADER, is_usable, require_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator

    from .keeper import Keeper

MISTAKES_FILE = "glowpawn-mistakes.txt"
_MOST_ON_A_BOARD = const(200)  # since the whole file is written again after each one


def waiting(session: "Keeper", player: int = 0) -> "Iterator[str]":
    """Each line has a name, the times solved, the best score, both moves and the FEN."""
    name = own_file(session, MISTAKES_FILE, player)
    if is_usable(session, name):
        with session.storage.open(name) as file:
            file.readline()
            while line := file.readline(200):
                if line.strip():
                    yield decode(line).strip()


def name_of(line: str) -> str:
    return line.partition(" ")[0]


def revise(session: "Keeper", gone: "Container[str]", added: list[str], player: int = 0) -> None:
    """Drops the lines with the names in `gone`, and adds at the end those that are not there."""
    storage, staying, dropped = session.storage, 0, False
    with storage:
        for line in waiting(session, player):
            if name_of(line) in gone:
                dropped = True
            else:
                staying += 1
                added = [each for each in added if name_of(each) != name_of(line)]
        if added and not dropped:
            require_room(session)
        if added or dropped:
            excess = 0 if storage.free() is None else staying + len(added) - _MOST_ON_A_BOARD
            lines = _revised(waiting(session, player), gone, added, excess)
            storage.write(own_file(session, MISTAKES_FILE, player), lines)


def _revised(
    old: "Iterator[str]", gone: "Container[str]", added: list[str], excess: int
) -> "Iterator[bytes]":
    yield HEADER
    for lines, unwanted in ((old, gone), (added, ())):
        for line in lines:
            if name_of(line) not in unwanted:
                excess -= 1
                if excess < 0:
                    yield line.encode() + b"\n"
