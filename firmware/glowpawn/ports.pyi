"""What `app.py` hands to the rest of the firmware. Types only: nothing here is installed."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any, BinaryIO, Literal, Protocol, TypeAlias

from .console.cable import Link
from .play.events import Event
from .tabletop.lights.strip import Lights

EventKind: TypeAlias = Literal[
    "new",  # another game has taken this one's place
    "move",  # move, san, side, captured (a spot, or 0), source
    "check",  # side, which is in check; it follows the move
    "ending",  # the game has just ended, and `game.ending` says how
    "rewind",  # undo or redo
    "players",  # who plays, or with what clock
    "flip",
    "clock",  # side, whose time shows another second
    "setting",  # names
    "view",  # a mark, the cursor or a part's painting has changed; perhaps only `considering`
    "thought",  # text: the computer's line of thinking
    "say",  # text: a line for the player
    "refusal",  # text, source
    "request",  # text: resign, draw or undo, which the player asks of an online opponent
    "task",  # task, state, text, rating: a puzzle, drill or set-up has moved on
    "remark",  # text: a short line for the display; docs/coach.md has the facts of the next eight
    "panel",
    "progress",
    "reviewed",
    "review",
    "analysis",
    "study",
    "coach",
    "hint",
    "refresh",  # an event may have been lost, as when memory ran short: look at the game again
]
EndingKind: TypeAlias = Literal[
    "checkmate",
    "stalemate",
    "insufficient material",
    "dead position",
    "fifty-move rule",
    "threefold repetition",
    "move limit",
    "resignation",
    "agreement",
    "time forfeit",
    "timeout against insufficient material",
    "as recorded",
]

# A game or the settings, with the keys that docs/formats.md lists.
Record: TypeAlias = dict[str, Any]

# Yields questions, is sent the answers, and returns its last word.
Dialogue: TypeAlias = Generator[str, str, str]

class Port(Protocol):
    """The console's raw bytes."""

    interactive: bool  # a person may be typing: echo and prompt
    ring: int  # the size of a receive buffer that drops what does not fit, else 0
    def receive(self, buffer: bytearray) -> int: ...  # without waiting; -1 at the end of input
    def wait(self, ms: int) -> None: ...
    def write(self, text: str) -> None: ...
    def window(self) -> tuple[int, int] | None: ...  # rows and columns, if it can tell
    def colours(self) -> str: ...

class Storage(Protocol):
    def size(self, name: str) -> int | None: ...
    def open(self, name: str) -> BinaryIO: ...
    def write(self, name: str, pieces: Iterable[bytes]) -> None: ...
    def writing(self, name: str, pieces: Iterable[bytes]) -> Iterator[None]: ...
    def set_aside(self, name: str) -> str: ...
    def rename(self, name: str, new_name: str) -> None: ...
    def remove(self, name: str) -> None: ...
    def names(self, folder: str) -> list[str]: ...

class Strip(Protocol):
    buffer: bytearray  # in the order of the wire
    def write(self) -> None: ...

class Buttons(Protocol):
    def read(self) -> int: ...  # a bit each for up, down, left, right, select

class Sensors(Protocol):
    def scan(self, levels: bytearray) -> None: ...  # eight bytes: a bit for each input's level

class Oled(Protocol):
    """Each method raises OSError if the display does not answer."""

    def start(self) -> None: ...
    def ping(self) -> None: ...
    def glow(self, level: int) -> None: ...  # off, dim or bright
    def show(self, row: int, text: str, style: int) -> bool: ...  # whether it sent anything

class Buzzer(Protocol):
    def play(self, tune: bytes) -> None: ...  # returns at once
    def close(self) -> None: ...

class Chip(Protocol):
    """Makes drivers. Each method raises ValueError, with the cause, for a pin it cannot use."""

    def strip(self, pin: int, size: int) -> Strip: ...
    def buttons(self, kind: str, pins: Sequence[int]) -> Buttons: ...
    def sensors(self, kind: str, pins: Sequence[int], active_high: bool) -> Sensors: ...
    def display(self, kind: str, pins: Sequence[int], turned: bool) -> Oled: ...
    def buzzer(self, pin: int) -> Buzzer: ...
    def set_turbo(self, on: bool) -> None: ...

class Tabletop(Protocol):
    """The lights, as commands and consoles use them."""

    lights: Lights | None
    def use(self, lights: Lights, pieces: bool) -> None: ...
    def preview(self) -> bytes: ...
    def follow(self, spots: bytes | None, marks: Sequence[int], check: int | None) -> None: ...
    def lend(self, lent: bool) -> None: ...

class Console(Protocol):
    """Line mode, the screen or UCI. One is loaded at a time."""

    leaving: str  # the mode to go to next, if any
    handover: str  # a line for line mode to run on arrival
    @property
    def pending(self) -> bool: ...  # it has work that it can do at once
    def update(self) -> None: ...
    def close(self) -> None: ...

class TextConsole(Console, Protocol):
    """Line mode or the screen: the consoles that show the game."""

    link: Link
    scrolls: bool  # it can print any number of lines
    lent: bool  # a part is reading the link
    def hear(self, event: Event) -> None: ...
    def print_board(self) -> None: ...
