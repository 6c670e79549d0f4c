"""Runs the makers' own code in plugins/. docs/plugins.md describes the API, which is a promise."""

from ..portable import const, quoted
from ..rules.fen import format_fen
from ..rules.notation import square_named
from ..rules.outcome import WINS
from ..rules.spot import (
    KIND_NAMES,
    PAWN,
    coordinates,
    letter_of,
    origin_of,
    promotion_of,
    square_name,
    target_of,
)
from ..text import harmless
from .events import OWN, Event
from .part import Command, Part
from .view import RED, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .session import Session

_KINDS = ("move", "check", "ending", "new", "clock")
_COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan", "white")
_SIDES = ("white", "black")
_MOST_WAITING = const(16)  # commands


class Glowpawn:
    """What a plug-in's `setup` is given."""

    def __init__(self, plugin: "_Plugin", session: "Session") -> None:
        self._plugin = plugin
        self._session = session

    def on(self, kind: str, handler: "Callable[[Any], object]", anywhere: bool = False) -> None:
        if kind not in _KINDS:
            raise ValueError("an event is one of: " + " ".join(_KINDS))
        self._plugin._handlers.append((kind, handler, anywhere))

    def fen(self) -> str:
        return format_fen(self._plugin._game.board)

    def piece(self, square: str) -> str:
        spot = self._plugin._game.board.spots[square_named(square)]
        return letter_of(spot) if spot else ""

    def run(self, line: str) -> None:
        if len(self._plugin._lines) >= _MOST_WAITING:
            raise ValueError(f"{_MOST_WAITING} commands are waiting already")
        self._plugin._lines.append(line + "")

    def say(self, text: object) -> None:
        for line in str(text).split("\n"):
            self._session.say(harmless(line))

    def command(self, name: str, help: str, handler: "Callable[[str], object]") -> None:
        plugin = self._plugin
        if len(name) < 2 or name.strip("abcdefghijklmnopqrstuvwxyz_") or not name.strip("o"):
            raise ValueError("a command's name is two or more small letters")
        if self._session.command(name):
            raise ValueError(f"there is a command {name} already")
        action = lambda argument: plugin._call(handler, argument)  # noqa: E731
        added = Command(name + " [...]", harmless(help + ""), action)
        plugin.commands = list(plugin.commands) + [added]

    def colour(self, square: str, colour: str | None) -> None:
        if colour is not None and colour not in _COLOURS:
            raise ValueError("a colour is None or one of: " + " ".join(_COLOURS))
        self._plugin._marks[square_named(square)] = RED + _COLOURS.index(colour) if colour else 0
        self._session.events.emit("view")


class _Plugin(Part):
    def __init__(self, session: "Session", file: str) -> None:
        self.name = "plugins/" + file
        self._session = session
        self._handlers: list[tuple[str, Callable[[Any], object], bool]] = []
        self._game = session.own_game  # or, during a handler, the one that its event is about
        self._lines: list[str] = []
        self._marks = bytearray(64)

    def _start(self, api: Glowpawn) -> None:
        scope: dict[str, Any] = {"__name__": self.name[:-3]}
        with self._session.storage.open(self.name) as file:
            source = file.read()
        exec(source[3:] if source[:3] == b"\xef\xbb\xbf" else source, scope)
        if "setup" not in scope:
            raise ValueError("it has no setup(glowpawn)")
        scope["setup"](api)

    def _call(self, function: "Callable[[Any], object]", argument: object) -> None:
        try:
            function(argument)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._handlers = []
            if self in self._session.parts:
                self._session.dismiss(self)
                name = quoted(self.name, 48)[1:-1]
                self._session.warn(f"{name} is switched off: {_cause(error)}")

    def hear(self, event: Event) -> None:
        session, own = self._session, event.whose == OWN and not event.returned
        for kind, handler, anywhere in tuple(self._handlers):
            if kind == event.kind and self._handlers and (own or anywhere):
                try:
                    self._game = session.game
                    self._call(handler, self._public(event))
                finally:
                    self._game = session.own_game

    def update(self) -> None:
        session = self._session
        if self._lines and not session.occupied:
            command = session.command(self._lines[0].strip().partition(" ")[0].lower())
            if not session.busy or (command and command.at_once):
                session.run(self._lines.pop(0), "plugin")

    def paint(self, view: View) -> None:
        for square, mark in enumerate(self._marks):
            if mark:
                view.marks[square] = mark

    def _public(self, event: Event) -> Event:
        """An event of the plug-in's own, with its facts as plain text and numbers."""
        game, kind = self._session.game, event.kind
        facts: dict[str, object] = {"kind": kind, "ply": game.ply, "whose": event.whose}
        if kind in ("move", "check", "clock"):
            facts["side"] = _SIDES[event.side]
        if kind == "move":
            move = event.move
            facts["san"], facts["uci"], facts["source"] = event.san, coordinates(move), event.source
            facts["origin"], facts["target"] = (
                square_name(origin_of(move)),
                square_name(target_of(move)),
            )
            mover = PAWN if promotion_of(move) else game.board.spots[target_of(move)] & 7
            facts["piece"] = KIND_NAMES[mover]
            facts["promotion"] = KIND_NAMES[promotion_of(move)]
            facts["captured"] = KIND_NAMES[event.captured & 7]
        elif kind == "check":
            facts["square"] = square_name(game.board.king(event.side))
        elif kind == "clock":
            facts["white_ms"], facts["black_ms"] = game.time_left(0), game.time_left(1)
        elif kind == "ending" and game.ending:
            facts["result"], facts["reason"] = game.ending.result, game.ending.kind
            facts["winner"] = dict(zip(WINS, _SIDES)).get(game.ending.result, "")
        public = Event()
        for name in facts:
            setattr(public, name, facts[name])
        return public


def _cause(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:  # its `__str__` is the plug-in's code too
        text = ""
    return quoted(type(error).__name__ + ": " + text, 100)[1:-1]


def start_plugins(session: "Session", files: list[str]) -> None:
    for file in files:
        plugin = _Plugin(session, file)
        session.add(plugin)
        plugin._call(plugin._start, Glowpawn(plugin, session))
