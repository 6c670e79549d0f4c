"""The commands that change the console's mode."""

from ...rules.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.faces import TextConsole
    from ...play.session import Session


def console_of(session: "Session") -> "TextConsole":
    if session.console is None:
        raise InputError("that needs the console")
    return session.console


def board(session: "Session", _: str) -> None:
    console_of(session).print_board()


def screen(session: "Session", _: str) -> None:
    console = console_of(session)
    if not console.link.port.interactive:
        raise InputError("screen needs a terminal")
    console.leaving = "screen"


def terminal(session: "Session", argument: str) -> None:
    if argument.lower() not in ("256", "8", "none"):
        raise InputError("terminal takes 256, 8 or none")
    console_of(session).link.terminal = argument.lower()


def uci(session: "Session", _: str) -> None:
    console = console_of(session)
    console.leaving = console.handover = "uci"


def isready(session: "Session", _: str) -> None:
    session.say("readyok")


def leave(session: "Session", _: str) -> None:
    console_of(session).leaving = "quit"
