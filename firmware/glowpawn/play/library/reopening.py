"""Opens a finished game by its number."""

from ...portable import quoted, whole_number
from ...rules.errors import InputError, refusal
from ...rules.pgn.reader import PgnReader
from .files import span
from .finished import all_games, find_game, finished_files
from .opening import open_library
from .unfinished import place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.pgn.collection import Found
    from ...rules.pgn.game import PgnGame
    from ..session import Session


def read_finished(session: "Session", argument: str) -> "PgnGame":
    storage, reader = session.storage, PgnReader()
    with storage:
        session.autosave.finish()
        open_library(session)
        name, game = _find(session, argument)
        with storage.open(name) as file:
            for piece in span(file, game.start, game.end):
                for byte in piece:
                    if not reader.done:
                        reader.feed(byte)
    if not reader.done:
        reader.finish()
    if reader.error:
        raise InputError(f"game {argument} is damaged: {reader.error}")
    return reader.game


def _find(session: "Session", argument: str) -> "tuple[str, Found]":
    storage, number = session.storage, whole_number(argument)
    if number:
        for name in finished_files(storage, number):
            if found := find_game(storage, name, number):
                return name, found
        if place_of(storage, number):
            raise refusal(f"game {number} is not finished", f"resume {number}")
    lowest, highest, found = 0, 0, None
    for name in finished_files(storage):  # It may be one that has no tag.
        for game in all_games(storage, name):
            if game.number:
                found = game if game.number == number else found
                lowest, highest = min(lowest or game.number, game.number), max(highest, game.number)
        if found:
            return name, found
    known = f"they run from {lowest} to {highest}" if highest else "none has been finished yet"
    if number and lowest < number < highest:
        known = "it is not in the library"
    raise InputError(f"there is no game {quoted(argument)}: {known}")
