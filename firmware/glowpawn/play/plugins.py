"""What the makers' own code in plugins/ is given. docs/plugins.md describes it, as a promise."""

from ..portable import const
from ..rules.fen import format_fen
from ..rules.notation import square_named
from ..rules.spot import letter_of
from ..text import harmless
from .part import Command
from .plugin import Plugin
from .plugin_data import load_data, save_data
from .view import RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .session import Session

_KINDS = ("move", "check", "ending", "new", "clock", "lift")
_COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan", "white")
_MOST_CHOICES = const(6)  # of a question, and also a plug-in's entries in the menu
_LABEL = const(19)  # characters, as the display has room for
# A command that came after release 1.2 gives way to a plug-in's, which may be the older.
_RESERVED = (
    " status moves flip go stop swap undo redo resign draw new fen resume pgn games load set board "
    "screen terminal uci isready quit light calibrate mem perft bench about help link pause mute "
    "review retry analyse analyze opening next back goto hint puzzle drill setup place legend "
    "shape "
)


class Glowpawn:
    """What a plug-in's `setup` is given."""

    def __init__(self, plugin: Plugin, session: "Session") -> None:
        self._plugin = plugin
        self._session = session

    def on(self, kind: str, handler: "Callable[[Any], object]", anywhere: bool = False) -> None:
        if kind not in _KINDS:
            raise ValueError("an event is one of: " + " ".join(_KINDS))
        self._plugin.handlers.append((kind, handler, anywhere))

    def fen(self) -> str:
        return format_fen(self._plugin.board())

    def piece(self, square: str) -> str:
        spot = self._plugin.board().spots[square_named(square)]
        return letter_of(spot) if spot else ""

    def run(self, line: str) -> None:
        self._plugin.queue(line + "", "")

    def say(self, text: object) -> None:
        for line in str(text).split("\n"):
            self._session.say(harmless(line))

    def command(self, name: str, help: str, handler: "Callable[[str], object]") -> None:
        plugin = self._plugin
        if len(name) < 2 or name.strip("abcdefghijklmnopqrstuvwxyz_") or not name.strip("o"):
            raise ValueError("a command's name is two or more small letters")
        added = [each.name for part in self._session.parts for each in part.commands]
        if name in added or f" {name} " in _RESERVED:
            raise ValueError(f"there is a command {name} already")
        action = lambda argument: plugin.call(handler, argument)  # noqa: E731
        command = Command(name + " [...]", harmless(help + ""), action)
        plugin.commands = list(plugin.commands) + [command]

    def colour(self, square: str, colour: str | None) -> None:
        if colour is not None and colour not in _COLOURS:
            raise ValueError("a colour is None or one of: " + " ".join(_COLOURS))
        self._plugin.marks[square_named(square)] = RED + _COLOURS.index(colour) if colour else 0
        self._session.events.emit("view")

    def menu(self, label: str, line: str) -> None:
        entries = [each for each in self._plugin.entries if each[0] != label]
        if len(entries) >= _MOST_CHOICES:
            raise ValueError(f"a plug-in has at most {_MOST_CHOICES} entries in the menu")
        self._plugin.entries = entries + [(_label(label), line + "")]

    def task(self, text: str, fen: str = "") -> None:
        self._plugin.queue(f"{fen + ''};{text + ''}", "task")

    def solved(self, text: str) -> None:
        self._plugin.queue("solved " + text, "verdict")

    def failed(self, text: str) -> None:
        self._plugin.queue("failed " + text, "verdict")

    def ask(self, text: str, choices: "Sequence[str]", handler: "Callable[[str], object]") -> None:
        if isinstance(choices, str) or not 2 <= len(choices) <= _MOST_CHOICES:
            raise ValueError(f"a question has a list of 2 to {_MOST_CHOICES} choices")
        self._plugin.question = (harmless(text + ""), [_label(each) for each in choices], handler)
        self._plugin.queue("", "question")

    def display(self, text: object) -> None:
        lines = [harmless(line[:80]) for line in str(text).split("\n")[:4]]
        self._plugin.shown = [line for line in lines if line]
        self._session.events.emit("situation")

    def tone(self, hz: int, ms: int = 120) -> None:
        if not (100 <= hz <= 5000 and 40 <= ms <= 2000):
            raise ValueError("a tone is 100 to 5000 hertz, for 40 to 2000 milliseconds")
        self._session.events.emit("tone", hz=int(hz), ms=int(ms))

    def player(self) -> str:
        return self._session.seated[0][1] if self._session.seated else ""

    def load(self, default: object = None) -> object:
        return load_data(self._session, self._plugin.name, default)

    def save(self, data: object) -> bool:
        return save_data(self._session, self._plugin.name, data)


def _label(text: str) -> str:
    if not 0 < len(text) <= _LABEL or harmless(text).strip() != text:
        raise ValueError(f"a label is 1 to {_LABEL} plain characters")
    return text


def start_plugins(session: "Session", files: list[str]) -> None:
    for file in files:
        plugin = Plugin(session, file)
        session.add(plugin)
        plugin.call(plugin.start, Glowpawn(plugin, session))
