"""What `app.py` hands to the rest of the firmware. Types only: nothing here is installed."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import BinaryIO, Protocol, TypeAlias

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

class Strip(Protocol):
    buffer: bytearray  # in the order of the wire
    def write(self) -> None: ...

class Buttons(Protocol):
    def read(self) -> int: ...  # a bit each for up, down, left, right, select

class Sensors(Protocol):
    def scan(self, levels: bytearray) -> None: ...  # eight bytes: a bit for each input's level

class Chip(Protocol):
    """Makes drivers. Each method raises ValueError, with the cause, for a pin it cannot use."""

    def strip(self, pin: int, size: int) -> Strip: ...
    def buttons(self, kind: str, pins: Sequence[int]) -> Buttons: ...
    def sensors(self, kind: str, pins: Sequence[int], active_high: bool) -> Sensors: ...

class Tabletop(Protocol):
    """The physical board, as the console uses it."""

    def preview(self) -> bytes: ...
    def spotlight(self, square: int | None) -> None: ...
    def follow(self, spots: bytes | None, marks: Sequence[int], check: int | None) -> None: ...
    def calibrate(self, part: str) -> Dialogue: ...

class Thinker(Protocol):
    def step(self) -> bool: ...  # one slice; says whether there is more to do at once

class Console(Protocol):
    """Line mode, the screen or UCI. One is loaded at a time."""

    leaving: str  # the mode to go to next, if any
    handover: str  # a line for line mode to run on arrival
    @property
    def pending(self) -> bool: ...  # it has work that it can do at once
    @property
    def occupied(self) -> bool: ...  # the game must not go on meanwhile
    def update(self) -> None: ...
    def close(self) -> None: ...
