"""The commands that only report."""

import sys

from ... import VERSION
from ...engine.bench import run
from ...features import rows
from ...portable import const, now, since, whole_number
from ...rules.errors import InputError
from ..credits import credits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_MAX_PERFT = const(7)


def show_help(session: "Session", argument: str) -> None:
    page = argument.lower() or "commands"
    if page == "credits":
        for line in credits():
            session.say(line)
        return
    if page not in ("commands", "settings"):
        raise InputError("help takes nothing, or settings")
    if page == "settings":
        for setting in rows("setting"):
            session.say(f"{setting[0]:<16}{setting[2]}", "detail")
        return
    session.say("Moves: e4  Nf3  e2e4  O-O  e8=N", "detail")
    for declared in rows("command"):
        session.say(f"{declared[1]:<27} {declared[2]}", "detail")
    for part in session.parts:
        for command in part.commands:
            session.say(f"{command.usage:<27} {command.help}", "detail")


def about(session: "Session", _: str) -> None:
    runtime = sys.implementation
    release = ".".join([str(part) for part in runtime.version[:3]])
    machine = getattr(runtime, "_machine", sys.platform)
    session.say(f"Glowpawn {VERSION} on {runtime.name} {release}, {machine}")
    show_help(session, "credits")


def perft(session: "Session", argument: str) -> None:
    depth = whole_number(argument)
    if depth is None or depth > _MAX_PERFT:
        raise InputError(f"perft takes a depth from 0 to {_MAX_PERFT}")
    board, started = session.game.board.copy(), now()
    session.say(_rate(board.perft(depth), since(started)))


def bench(session: "Session", _: str) -> None:
    total = elapsed = 0
    for number, (nodes, ms) in enumerate(run(session.search), 1):
        session.say(f"position {number}: {nodes} in {ms} ms")
        total, elapsed = total + nodes, elapsed + ms
    session.say(_rate(total, elapsed))


def _rate(nodes: int, ms: int) -> str:
    return f"{nodes} nodes {nodes * 1000 // max(ms, 1)} nps"
