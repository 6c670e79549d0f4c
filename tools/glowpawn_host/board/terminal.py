"""`glowpawn console`: this terminal as the board's, through mpremote's portable keyboard code."""

import codecs
import sys
from typing import Any

from mpremote.console import Console

from glowpawn.console.screen.screen import CLOSE
from glowpawn.hardware.desktop import terminal_colours

from .. import HostError
from .ports import connect, restart

_LEAVE = (b"\x1d", b"\x18")  # Ctrl-] and Ctrl-X, as in mpremote
_OTHER_SCREEN, _MAIN_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"


class _Session:
    """Relays bytes, and notes whether the board has left this terminal in its full screen."""

    def __init__(self, port: Any, keyboard: Any) -> None:
        self.port = port
        self.keyboard = keyboard
        self.full_screen = False
        self._recent = b""
        # A Windows console garbles a character that comes in two writes.
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def run(self) -> None:
        port = self.port
        greeting = f"terminal {terminal_colours()}\r".encode()
        if terminal_colours() == "256":  # which is what a board assumes
            greeting = b""
        while True:
            self.keyboard.waitchar(port)
            key = self.keyboard.readchar()
            if key in _LEAVE:
                return
            if key:
                port.write(key)
            if port.in_waiting:
                self._show(port.read(port.in_waiting))
                if greeting and self._recent.endswith(b"\n> "):
                    port.write(greeting)
                    greeting = b""

    def _show(self, data: bytes) -> None:
        self._recent = recent = self._recent[-8:] + data
        opened, closed = recent.rfind(_OTHER_SCREEN), recent.rfind(_MAIN_SCREEN)
        if opened != closed:
            self.full_screen = opened > closed
        self.keyboard.write(self._decoder.decode(data).encode())


def console(port: str | None) -> None:
    if not sys.stdin.isatty():
        raise HostError("glowpawn console needs a terminal")
    with connect(port) as transport:
        print(f"Connected to {transport.device_name}. Ctrl-] leaves, and the board plays on.")
        keyboard = Console()
        session = _Session(transport.serial, keyboard)
        restart(transport)  # it may be at the REPL, in UCI, or drawing on a screen now gone
        keyboard.enter()
        try:
            session.run()
        finally:
            if session.full_screen:
                keyboard.write(CLOSE.encode())
            keyboard.exit()
