"""The commands that show games as PGN: this one, and the finished ones."""

from ...portable import decode, quoted, whole_number
from ...rules.errors import InputError
from ...rules.fen import parse_fen
from ...rules.pgn.reader import PgnReader
from ...rules.pgn.writer import pgn_lines
from ..commands.starting import set_up
from .archive import FILE, game_lines, opens_a_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..session import Session


def pgn(session: "Session", _: str) -> None:
    """The player's game with any review's notes, unless an activity has a position of its own."""
    game = session.own_game if session.game.copied else session.game
    if game is session.own_game:
        annotate = None
        for part in session.parts:
            annotate = annotate or part.annotator()
        level = session.settings["level"]
        lines = game_lines(session.autosave.record(), game.ending, level, annotate=annotate)
    else:
        result = game.ending.result if game.ending else "*"
        lines = pgn_lines(game.start, game.moves[: game.ply], result, {})
    for line in lines:
        session.say(line, "detail")
    session.say("", "detail")


def send_archive(session: "Session", _: str) -> None:
    session.autosave.finish()
    try:
        if session.storage.size(FILE):
            with session.storage.open(FILE) as file:
                while line := file.readline(512):
                    session.events.emit("text", text=decode(line))
    except OSError as error:
        raise InputError(f"cannot read the finished games: storage error {error.errno}") from None


def games(session: "Session", argument: str) -> None:
    if not argument and session.hand_over("games"):
        return
    session.autosave.finish()
    try:
        if argument:
            _open(session, argument)
        else:
            _list(session)
    except OSError as error:
        raise InputError(f"cannot read the finished games: storage error {error.errno}") from None


def _lines(session: "Session") -> "Iterator[tuple[int, bytes]]":
    """Each line of the archive, with the number of its game."""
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
