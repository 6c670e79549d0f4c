"""The commands and settings of the console itself."""

from ...play.declare import Command, Setting
from ...rules.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...ports import TextConsole


def console_of(session: "Session") -> "TextConsole":
    if session.console is None:
        raise InputError("that needs the console")
    return session.console


def _board(session: "Session", _: str) -> None:
    console_of(session).print_board()


def _screen(session: "Session", _: str) -> None:
    console = console_of(session)
    if not console.link.port.interactive:
        raise InputError("screen needs a terminal")
    console.leaving = "screen"


def _terminal(session: "Session", argument: str) -> None:
    if argument.lower() not in ("256", "8", "none"):
        raise InputError("terminal takes 256, 8 or none")
    console_of(session).link.terminal = argument.lower()


def _uci(session: "Session", _: str) -> None:
    console = console_of(session)
    console.leaving = console.handover = "uci"


def _isready(session: "Session", _: str) -> None:
    session.say("readyok")


def _quit(session: "Session", _: str) -> None:
    console_of(session).leaving = "quit"


COMMANDS = (
    Command("board", "print the board", _board, long=True),
    Command("screen", "the full-screen board, with cursor and menus", _screen, long=True),
    Command("terminal 256|8|none", "say what colours this terminal has", _terminal, long=True),
    Command("uci", "speak UCI, for chess programs", _uci),
    Command("isready", "answer readyok", _isready, at_once=True),
    Command("quit", "leave (so does Ctrl-C)", _quit),
)
SETTINGS = (
    Setting(
        "accent",
        "amber",
        "amber, cyan, green or plain: the screen's menus",
        "amber cyan green plain",
    ),
    Setting(
        "pieces",
        "unicode",
        "unicode (large, if the window has room), small or letters",
        "unicode small letters",
    ),
    Setting("colours", "auto", "auto, 256, 8 or none", "auto 256 8 none"),
)
