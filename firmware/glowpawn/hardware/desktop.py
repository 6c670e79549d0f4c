"""A desktop in place of a board: its terminal for the console, a folder for the flash."""

import errno
import os
import select
import sys
import time

from ..portable import MICROPYTHON, now, since
from .serial import SerialPort
from .storage import Storage

_STALE_MS = 10000  # A lock this old was left by a window that was killed.


def home() -> str:
    """The folder that stands in for flash, made if need be."""
    user = os.getenv("HOME") or os.getenv("USERPROFILE") or "."
    folder = os.getenv("GLOWPAWN_HOME") or user + "/.glowpawn"
    parts = folder.replace("\\", "/").split("/")
    for count in range(1, len(parts) + 1):
        try:
            os.mkdir("/".join(parts[:count]))
        except OSError:
            pass  # it is there already, or the first save will report it
    return folder


class Home(Storage):
    """The home folder, which several windows may use at once.

    The lock is a folder, since making one either succeeds or fails whole on every system, and
    MicroPython has no other kind of lock.
    """

    shared = True

    def __init__(self) -> None:
        super().__init__(home())
        self._lock = self.folder + "glowpawn.lock"
        self._depth = 0

    def __enter__(self) -> None:
        began, holder = now(), None
        while not self._depth:
            try:
                os.mkdir(self._lock)
                break
            except OSError as error:
                if error.errno != errno.EEXIST:
                    break  # Nothing can be written here, and the write will say why.
            try:
                status = os.stat(self._lock)
                if holder != (status[1], status[8]):
                    began, holder = now(), (status[1], status[8])
                if max(since(began), 1000 * (time.time() - status[8])) > _STALE_MS:
                    os.rmdir(self._lock)
            except OSError:
                if since(began) > _STALE_MS:
                    break  # What has the lock's name cannot be removed.
            time.sleep(0.002)
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            try:
                os.rmdir(self._lock)
            except OSError:
                pass  # It was never made.

    def free(self) -> None:
        return None


def terminal_colours() -> str:
    terminal = os.getenv("TERM") or ""
    if os.getenv("NO_COLOR") or terminal in ("dumb", "vt100"):
        return "none"
    rich = "256" in terminal or "direct" in terminal or os.getenv("COLORTERM")
    return "256" if rich or sys.platform == "win32" else "8"


class DesktopPort:
    """Standard input and output on Linux and macOS. With `raw`, keys come one by one."""

    ring = 0

    def __init__(self, raw: bool) -> None:
        self._serial = SerialPort() if MICROPYTHON else None
        # The unix port has no isatty, and `stty` serves both runtimes.
        self.interactive = raw and (os.system("test -t 0") == 0 if MICROPYTHON else os.isatty(0))
        self._ended = False
        if self.interactive:
            os.system("stty -icanon -echo min 1")

    def close(self) -> None:
        if self.interactive:
            os.system("stty icanon echo")

    def receive(self, buffer: bytearray) -> int:
        if self._serial:
            count = self._serial.receive(buffer)
        elif select.select([0], [], [], 0)[0]:
            data = os.read(0, len(buffer))
            buffer[: len(data)] = data
            count = len(data) or -1
        else:
            count = 0
        self._ended = count < 0
        return count

    def wait(self, ms: int) -> None:
        if self._ended:
            time.sleep(ms / 1000)
        elif self._serial:
            self._serial.wait(ms)
        else:
            select.select([0], [], [], ms / 1000)

    def write(self, text: str) -> None:
        if self._serial:
            self._serial.write(text)
        else:
            sys.stdout.buffer.write(text.encode())
            sys.stdout.buffer.flush()

    def window(self) -> tuple[int, int] | None:
        if MICROPYTHON:
            rows, columns = os.getenv("LINES") or "", os.getenv("COLUMNS") or ""
            return (int(rows), int(columns)) if rows.isdigit() and columns.isdigit() else None
        size = os.get_terminal_size(0) if self.interactive else None
        return (size.lines, size.columns) if size and size.lines else None

    def colours(self) -> str:
        return terminal_colours()
