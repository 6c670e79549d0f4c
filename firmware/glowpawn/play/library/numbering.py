"""Gives a number to each finished game that has none, as after release 1.2 or an edit by hand."""

from ...rules.pgn.collection import lines
from .files import set_aside
from .finished import (
    FINISHED_FILE,
    FINISHED_HEADER,
    NUMBER_TAG,
    all_games,
    games_of,
    number_line,
    tagged_number,
    volumes,
)
from .unfinished import place_of, places, remove_unfinished

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from ...rules.pgn.collection import Found
    from .keeper import Keeper
    from .ledger import Ledger

_HEADER_WORDS = FINISHED_HEADER[:-2]


def number_games(session: "Keeper", ledger: "Ledger") -> None:
    """On a full flash the file stays as it is, and the games at its head count from 1."""
    storage = session.storage
    _check_header(session)
    earlier = volumes(storage.names(""))
    taken = {place[0] for place in places(storage)}
    ledger.last = max(max(earlier + [ledger.last]), max(taken) if taken else 0)
    claimed = {tagged_number(game) for game in all_games(storage, FINISHED_FILE)}
    changes: dict[int, int] = {}  # from a game's offset to its new number, or to 0 until it has one
    for game in all_games(storage, FINISHED_FILE):
        number, tagged = game.number, tagged_number(game)
        if tagged and tagged == ledger.ending:  # The power went just after it was added.
            ledger.ending = 0
            if place_of(storage, number):
                remove_unfinished(storage, number)
        elif number in taken or not number or (not tagged and (earlier or number in claimed)):
            number = changes[game.start] = 0
        elif not tagged:
            changes[game.start] = number
        taken.add(number)
        ledger.last = max(ledger.last, number)
    for start in sorted(changes):
        if not changes[start]:
            changes[start] = ledger.last = ledger.last + 1
    if changes:
        try:
            with storage.open(FINISHED_FILE) as file, storage.open(FINISHED_FILE) as scanned:
                storage.draft(FINISHED_FILE, _numbered(file, games_of(scanned), changes))
            storage.rename(FINISHED_FILE + ".tmp", FINISHED_FILE)
        except OSError:
            pass
    ledger.size = storage.size(FINISHED_FILE) or 0
    try:
        ledger.save()
    except OSError:
        pass  # The games can be read all the same, and no number is given out until it is saved.


def _check_header(session: "Keeper") -> None:
    if session.storage.size(FINISHED_FILE):
        with session.storage.open(FINISHED_FILE) as file:
            head = file.read(32)
        version = head.partition(_HEADER_WORDS)[2].split()[:1]
        if version and version[0].isdigit() and int(version[0]) > 2:
            set_aside(session, FINISHED_FILE, "is from a newer release")
        elif b"\0" in head:
            set_aside(session, FINISHED_FILE, "is not UTF-8 text")


def _numbered(
    file: "BinaryIO", games: "Iterator[Found]", changes: dict[int, int]
) -> "Iterator[bytes]":
    """The file with these numbers in it. Comments and all else that a person wrote stay."""
    yield FINISHED_HEADER
    at = 0
    for game in games:
        if game.start in changes:
            for _, line in lines(file, at, game.start):
                if not line.startswith(_HEADER_WORDS):
                    yield line
            yield b"\n\n" * game.joined
            line = b"\n"
            for _, line in lines(file, game.start, game.after_tags):
                if not line.lstrip(b" \t[").startswith(NUMBER_TAG + b" "):
                    yield line
            yield b"\n" * (not line.endswith(b"\n")) + number_line(changes[game.start])
            yield b"\n" * (not game.tags)
            at = game.after_tags
    for _, line in lines(file, at, file.seek(0, 2)):
        yield line
