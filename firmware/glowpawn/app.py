"""Builds the parts and runs the one loop."""

import gc
import sys

from .console.link import Link
from .hardware.storage import Storage
from .overlays import shed
from .play.session import Session
from .portable import now, since
from .tabletop.tabletop import Tabletop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import ports

_THINK_MS = 30  # between turns of the loop, unless input comes
_IDLE_MS = 10
_DEMO_PAUSE_MS = 1000
_DESKTOPS = ("linux", "darwin", "win32", "freebsd")


class App:
    """`chip` is None on a desktop, where `preview` draws the LEDs in the terminal instead."""

    def __init__(
        self,
        port: "ports.Port",
        storage: "ports.Storage",
        chip: "ports.Chip | None" = None,
        preview: bool = False,
    ) -> None:
        self.link = Link(port)
        self.session = Session(storage)
        shed()
        self.tabletop = Tabletop(self.session, chip)
        self.console: ports.Console | None = None
        self._thinker: ports.Thinker = self.session.opponent
        self._preview = preview
        self._modules = 0
        if port.interactive:
            self.session.opponent.demo_pause_ms = _DEMO_PAUSE_MS

    def run(self, mode: str = "lines") -> None:
        """Runs until `quit`, the end of input or an exception, and restores the terminal."""
        try:
            self.switch(mode)
            while self.console:
                self.turn()
            while self.session.keep():
                pass
        finally:
            self.switch("quit")

    def switch(self, mode: str, line: str = "") -> None:
        """Goes to `lines`, `screen`, `uci` or `quit`, perhaps with a line to run there."""
        link, session, tabletop = self.link, self.session, self.tabletop
        if self.console:
            self.console.close()
        self.console = None
        self._thinker = session.opponent
        session.make_room()
        shed()
        gc.collect()
        if mode == "screen":
            from .console.screen import Screen

            self.console = Screen(link, session, tabletop if self._preview else None)
        elif mode == "uci":
            from .console.uci import Uci

            session.game.clock.run(None)
            self.console = self._thinker = Uci(link, session.search, tabletop, line)
        elif mode == "lines":
            from .console.lines import Lines

            self.console = Lines(link, session, tabletop, self._preview, line)

    def turn(self) -> None:
        """Reads input, refreshes the board, saves, and then thinks or waits a little."""
        try:
            self._turn()
        except MemoryError:
            table = self.session.search.table
            if not table.entries:
                raise
            table.wanted_kb = table.size >> 11
            self.session.make_room()
            self.session.notices.append("error: memory ran short; the hash table is now smaller")

    def _turn(self) -> None:
        link, session = self.link, self.session
        in_uci = self._thinker is not session.opponent
        link.pump()
        session.game.tick()
        if self.console:
            self.console.update()
        if self.console and self.console.leaving:
            # A board outlives the chess program that was using it.
            stay = in_uci and self.tabletop.chip
            self.switch("lines" if stay else self.console.leaving, self.console.handover)
        console = self.console
        if not console:
            return
        revision = session.game.revision
        self.tabletop.update(hands=not console.occupied)
        if len(sys.modules) != self._modules:
            shed()
            self._modules = len(sys.modules)
        if session.keep() or revision != session.game.revision:
            return
        if in_uci or not console.occupied:
            started = now()
            queued = link.waiting and not console.pending  # it waits for the move
            while not console.pending and self._thinker.step():
                if (link.pump() and not queued) or since(started) >= _THINK_MS:
                    return
        if revision == session.game.revision and not console.pending:
            link.port.wait(_IDLE_MS)


def main(arguments: list[str]) -> None:
    """Starts on whatever this is. One Ctrl-C ends it, so that mpremote can always get in."""
    try:
        if any(sys.platform.startswith(name) for name in _DESKTOPS):
            from .hardware.desktop import DesktopPort

            port = DesktopPort(raw="--uci" not in arguments)
            try:
                run_on_desktop(port, arguments)
            finally:
                port.close()
        else:
            from .hardware.chip import Chip
            from .hardware.serial import SerialPort

            try:
                App(SerialPort(), Storage("/"), Chip()).run()
            finally:
                print("\nThis is MicroPython's prompt. Ctrl-D starts Glowpawn again.")
    except KeyboardInterrupt:
        print("\nGlowpawn stopped.")


def run_on_desktop(port: "ports.Port", flags: list[str]) -> None:
    """`--screen` and `--uci` say where to start, and `--leds` draws the LEDs in the terminal."""
    from .hardware.desktop import home

    mode = "uci" if "--uci" in flags else "screen" if "--screen" in flags else "lines"
    app = App(port, Storage(home()), preview="--leds" in flags)
    app.run("lines" if mode == "screen" and not port.interactive else mode)
