"""The command that opens the link, and the requests that only a program makes over it."""

from array import array

from ...play.declare import Command
from ...portable import decode, quoted, whole_number
from ...rules.errors import InputError
from ...rules.fen import format_fen, parse_fen
from ...rules.outcome import DRAW, MAX_PLIES, WINS
from ...rules.spot import coordinates, parse_square

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...rules.board import Board
    from .remote import Remote


def serve(session: "Session", remote: "Remote", text: str) -> None:
    verb, _, rest = text.partition(" ")
    if verb == "settings":
        _list_settings(session, remote, rest.split())
    elif verb == "archive":
        _send_archive(session, remote)
    elif verb == "say":
        session.say(rest)
    elif verb == "start":
        remote.staged = None
        remote.staged = (format_fen(parse_fen(rest)), array("H"), {})
    elif verb in ("moves", "tag", "open", "online"):
        staged, remote.staged = remote.staged, None  # a fault spoils the whole game
        if not staged:
            raise InputError("no game has been started with :start")
        _build(session, staged, verb, rest)
        if verb in ("moves", "tag"):
            remote.staged = staged
    elif verb in ("play", "back", "times", "finish", "leave"):
        _steer(session, verb, rest)
    else:
        raise InputError("there is no request " + quoted(verb))


def _list_settings(session: "Session", remote: "Remote", names: list[str]) -> None:
    if not names:
        session.make_room()
    from ...play.configure import declarations, setting_named

    for each in [setting_named(name) for name in names] or declarations(True):
        rule = None if callable(each.rule) else each.rule
        value = session.settings.chosen.get(each.name, each.default)
        remote.send(
            "declared", name=each.name, value=value, default=each.default, help=each.help, rule=rule
        )


def _send_archive(session: "Session", remote: "Remote") -> None:
    session.autosave.finish()
    session.make_room()
    from ...play.library.archive import FILE

    try:
        if session.storage.size(FILE):
            with session.storage.open(FILE) as file:
                while line := file.readline(512):
                    remote.send("text", text=decode(line))
    except OSError as error:
        raise InputError(f"cannot read the finished games: storage error {error.errno}") from None


def _build(
    session: "Session", staged: "tuple[str, array[int], dict[str, str]]", verb: str, rest: str
) -> None:
    start, moves, tags = staged
    if verb == "tag":
        from ...rules.pgn.tags import keep_tag

        name, _, value = rest.partition(" ")
        keep_tag(tags, name, value)
    elif verb == "moves":
        board = parse_fen(start)
        for move in moves:
            board.make(move)
        for word in rest.split():
            moves.append(_legal(board, word))
            board.make(moves[-1])
        if len(moves) > MAX_PLIES:
            raise InputError(f"a game has at most {MAX_PLIES} plies")
    elif verb == "online":
        name, side, control = _fields(rest, 3)
        session.make_room()
        from ...activities.online.game import begin

        begin(session, name, _number(side, 1), control, staged)
    elif session.part("online"):
        raise InputError("no other game can be opened during an online game")
    else:
        from ...play.commands.starting import set_up

        set_up(session, parse_fen(start), moves, _result(rest), tags)


def _steer(session: "Session", verb: str, rest: str) -> None:
    game, online = session.game, session.part("online")
    if not online:
        raise InputError("there is no online game")
    if verb == "play":
        ply, word = _fields(rest, 2)
        if _number(ply) != game.ply:  # so a move that is sent twice is played once
            raise InputError(f"the game is at ply {game.ply}")
        game.play(_legal(game.board, word), "remote", game.player)
    elif verb == "back":
        ply, _, reason = rest.partition(" ")
        online.take_back(_number(ply, game.ply - 1), reason)
    elif verb == "leave":
        online.leave()
    elif verb == "times":
        white, black, running = _fields(rest, 3)
        online.set_times(_number(white), _number(black), running == "1")
    else:
        result, _, kind = rest.partition(" ")
        online.finish(_result(result), kind)


def _legal(board: "Board", word: str) -> int:
    origin = parse_square(word[:2])
    for move in () if origin is None else board.legal_moves(origin):
        if coordinates(move) == word:
            return move
    raise InputError(quoted(word) + " is not a legal move here")


def _fields(text: str, count: int) -> list[str]:
    fields = text.split()
    if len(fields) != count:
        raise InputError(f"that request takes {count} values")
    return fields


def _number(text: str, highest: int = (1 << 29) - 1) -> int:
    number = whole_number(text)
    if number is None or number > highest:
        raise InputError(f"{quoted(text)} is not a number from 0 to {highest}")
    return number


def _result(text: str) -> str:
    if text not in ("*", DRAW) + WINS:
        raise InputError(quoted(text) + " is not a result")
    return text


def _link(session: "Session", argument: str) -> None:
    if argument != "1":
        raise InputError("link is for programs, and this board speaks version 1 of it")
    if session.console:
        session.console.leaving = "remote"


COMMANDS = (
    Command("link 1", "speak to a program, such as glowpawn web", _link, at_once=True, long=True),
)
