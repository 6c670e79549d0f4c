"""The commands that show games as PGN: this one, and the finished ones."""

from ...portable import decode, quoted, whole_number
from ...rules.errors import InputError
from ..declare import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...ports import Record
    from ..game import Ending
    from ..session import Session


def _pgn(session: "Session", _: str) -> None:
    print_pgn(session, session.autosave.record(), session.game.ending)


def print_pgn(session: "Session", record: "Record", ending: "Ending | None") -> None:
    """With the review's notes, if there are any."""
    session.make_room()
    from .archive import game_lines

    notes = session.part("notes")
    annotate = notes.annotator(notes.covers(record["start"], record["moves"])) if notes else None
    for line in game_lines(record, ending, session.settings["level"], annotate=annotate):
        session.say(line)
    session.say("")


def _games(session: "Session", argument: str) -> None:
    if not argument and session.hand_over("games"):
        return
    session.autosave.finish()
    session.make_room()
    try:
        if argument:
            _open(session, argument)
        else:
            _list(session)
    except OSError as error:
        raise InputError(f"cannot read the finished games: storage error {error.errno}") from None


def _lines(session: "Session") -> "Iterator[tuple[int, bytes]]":
    """Each line of the archive, with the number of its game."""
    from .archive import FILE, opens_a_game

    number = 0
    if session.storage.size(FILE):
        with session.storage.open(FILE) as file:
            while line := file.readline(512):
                number += opens_a_game(line)
                if number:
                    yield number, line


def _list(session: "Session") -> None:
    tags: dict[str, str] = {}
    number = 0
    for number, line in _lines(session):
        if line[:1] == b"[":
            name, _, value = decode(line).partition(" ")
            tags[name[1:]] = quoted(value.strip()[1:-2], 30)[1:-1]
        elif tags and line.strip():
            date = tags.get("Date", "?")
            date = "" if date[:1] == "?" else date + " "
            players = f"{tags.get('White', '?')} - {tags.get('Black', '?')}"
            opening = quoted(decode(line).strip(), 28)[1:-1]
            session.say(f"{number}. {date}{players}  {tags.get('Result', '*')}  {opening}")
            tags = {}
    if not number:
        session.say("No game has been finished yet.")


def _open(session: "Session", argument: str) -> None:
    from ...rules.fen import parse_fen
    from ...rules.pgn.reader import PgnReader
    from ..commands.starting import set_up

    wanted, reader, count = whole_number(argument), PgnReader(), 0
    for count, line in _lines(session):
        if count == wanted:
            for byte in line:
                if not reader.done:
                    reader.feed(byte)
    if not (wanted and wanted <= count):
        known = f"they run from 1 to {count}" if count else "none has been finished yet"
        raise InputError(f"there is no game {quoted(argument)}: {known}")
    if not reader.done:
        reader.finish()
    if reader.error:
        raise InputError(f"game {wanted} is damaged: {reader.error}")
    game = reader.game
    set_up(session, parse_fen(game.start), game.moves, game.result, game.tags)


COMMANDS = (
    Command("pgn", "print the game", _pgn, long=True),
    Command("games [N]", "list the finished games, or open one", _games),
)
