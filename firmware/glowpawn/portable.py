"""Small things that CPython and MicroPython would otherwise do differently."""

import gc
import sys
import time
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

MICROPYTHON = sys.implementation.name == "micropython"
DESKTOP = any(sys.platform.startswith(name) for name in ("linux", "darwin", "win32", "freebsd"))
_TICKS = (1 << 30) - 1  # a board's ticks_ms wraps here, so every runtime's is made to

RELIEF: "list[Callable[[], None]]" = []  # Each frees memory that can be had again.

_ticks_ms = getattr(time, "ticks_ms", lambda: int(time.monotonic() * 1000))
sleep_us = getattr(time, "sleep_us", lambda us: time.sleep(us / 1000000))


def const(value: int) -> int:
    """MicroPython's compiler knows this by its spelling, and stores no `_NAME = const(...)`."""
    return value


def now() -> int:
    """Milliseconds on a clock that wraps every 12 days. Compare readings with `since`."""
    return _ticks_ms() & _TICKS


def since(then: int) -> int:
    return (_ticks_ms() - then) & _TICKS


def free_memory() -> int | None:
    """Free heap bytes after a collection, or None where the heap has no fixed size."""
    measure = getattr(gc, "mem_free", None)
    if measure is None:
        return None
    gc.collect()
    return int(measure())


def zeros(typecode: str, count: int) -> "array[int]":
    """An array of 16-bit (H) or 32-bit (I) zeros."""
    return array(typecode, bytes(count * (2 if typecode == "H" else 4)))


def whole_number(text: str) -> int | None:
    """Plain digits as a number. `int` takes more, and not the same more on each runtime."""
    if 0 < len(text) <= 18 and not text.strip("0123456789"):
        return int(text)
    return None


def decode(raw: bytes | bytearray) -> str:
    """UTF-8 if it is that, else Latin-1."""
    try:
        return str(raw, "utf-8")
    except UnicodeError:
        return "".join([chr(byte) for byte in raw])


def quoted(text: str, limit: int = 24) -> str:
    """Someone else's text made fit for a message: short, and printable ASCII only."""
    shown = "".join([char if " " <= char <= "~" else "?" for char in text[:limit]])
    return "'" + shown + ("...'" if len(text) > limit else "'")


def words(line: bytearray) -> "Iterator[str]":
    """The words of a line, one at a time: a list of a long game's would fill a small heap."""
    start = 0
    while start < len(line):
        end = line.find(b" ", start)
        if end < 0:
            end = len(line)
        if end > start:
            yield decode(line[start:end])
        start = end + 1


def resource(name: str) -> str:
    """The path of a data file that is installed with the package."""
    return __file__[: __file__.rindex("portable")] + name
