"""The commands that only report."""

import sys

from ... import VERSION
from ...play.declare import Command
from ...portable import const, now, since, whole_number
from ...rules.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_MAX_PERFT = const(7)
CREDITS = (
    "A chess computer for MicroPython and 64 LEDs.",
    "By the Glowpawn authors, under the MIT licence.",
    "Weights and book were made with Stockfish's help.",
)


def _help(session: "Session", argument: str) -> None:
    page = argument.lower() or "commands"
    if page == "credits":
        for line in CREDITS:
            session.say(line)
        return
    if page not in ("commands", "settings"):
        raise InputError("help takes nothing, or settings")
    session.make_room()
    from ...play.configure import declarations

    if page == "settings":
        for setting in declarations(True):
            session.say(f"{setting.name:<16}{setting.help}")
        return
    session.say("Moves: e4  Nf3  e2e4  O-O  e8=N")
    for commands in [declarations(False)] + [iter(part.commands) for part in session.parts]:
        for command in commands:
            session.say(f"{command.usage:<27} {command.help}")


def _about(session: "Session", _: str) -> None:
    runtime = sys.implementation
    release = ".".join([str(part) for part in runtime.version[:3]])
    machine = getattr(runtime, "_machine", sys.platform)
    session.say(f"Glowpawn {VERSION} on {runtime.name} {release}, {machine}")
    _help(session, "credits")


def _perft(session: "Session", argument: str) -> None:
    depth = whole_number(argument)
    if depth is None or depth > _MAX_PERFT:
        raise InputError(f"perft takes a depth from 0 to {_MAX_PERFT}")
    board, started = session.game.board.copy(), now()
    session.say(_rate(board.perft(depth), since(started)))


def _bench(session: "Session", _: str) -> None:
    session.make_room()
    from ...engine.bench import run

    total = elapsed = 0
    for number, (nodes, ms) in enumerate(run(session.search), 1):
        session.say(f"position {number}: {nodes} in {ms} ms")
        total, elapsed = total + nodes, elapsed + ms
    session.say(_rate(total, elapsed))


def _rate(nodes: int, ms: int) -> str:
    return f"{nodes} nodes {nodes * 1000 // max(ms, 1)} nps"


COMMANDS = (
    Command("perft N", "count the lines of play N plies long", _perft, long=True),
    Command("bench", "time the search", _bench, long=True),
    Command("about", "show the version", _about, long=True),
    Command("help [settings]", "list the commands, or the settings", _help, long=True),
)
