"""The firmware's console on Windows, where standard input cannot be polled: a thread reads it."""

import ctypes
import os
import queue
import shutil
import sys
import threading

from glowpawn.hardware.desktop import terminal_colours

# Standard handle, and its console mode: Ctrl-C and escape sequences in, escape sequences out.
_MODES = ((-10, 0x0001 | 0x0200), (-11, 0x0001 | 0x0002 | 0x0004))


class ThreadedPort:
    ring = 0

    def __init__(self, descriptor: int = 0) -> None:
        self.interactive = os.isatty(descriptor)
        self._chunks: queue.Queue[bytes] = queue.Queue(64)
        self._arrived = threading.Event()
        self._modes_before: list[tuple[int, int]] = []
        self._descriptor = descriptor

    def __enter__(self) -> "ThreadedPort":
        if self.interactive:
            self._modes_before = [(handle, _set_mode(handle, mode)) for handle, mode in _MODES]
        threading.Thread(target=self._read, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for handle, mode in self._modes_before:
            _set_mode(handle, mode)

    def _read(self) -> None:
        chunk = b"?"
        while chunk:
            chunk = os.read(self._descriptor, 64)  # no more than the firmware takes at once
            self._chunks.put(chunk)
            self._arrived.set()

    def receive(self, buffer: bytearray) -> int:
        self._arrived.clear()
        if self._chunks.empty():
            return 0
        chunk = self._chunks.get()
        buffer[: len(chunk)] = chunk
        return len(chunk) or -1

    def wait(self, ms: int) -> None:
        if self._chunks.empty():
            self._arrived.wait(ms / 1000)

    def write(self, text: str) -> None:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()

    def window(self) -> tuple[int, int] | None:
        size = shutil.get_terminal_size()
        return size.lines, size.columns

    def colours(self) -> str:
        return terminal_colours()


def _set_mode(standard: int, mode: int) -> int:
    """Sets a console handle's mode, and returns what it was."""
    before = ctypes.c_uint32()
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        handle = kernel.GetStdHandle(standard)
        kernel.GetConsoleMode(handle, ctypes.byref(before))
        kernel.SetConsoleMode(handle, mode)
    return before.value
