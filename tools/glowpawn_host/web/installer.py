"""Takes a board from bare to running for the page: finds it, and installs what it lacks."""

import asyncio
from pathlib import Path

from .. import HostError
from ..board.install import install
from ..board.ports import DOWNLOADS, bootloader_drive, doubtful_ports, find, micropython_ports
from ..link.client import DESKTOP, Link, Refused
from ..link.mirror import Message
from .news import News

_UF2 = b"UF2\n\x57\x51\x5d\x9e"  # how each block of such a file begins
_BLOCK = 512


class Installer:
    def __init__(self, link: Link, news: News) -> None:
        self._link, self._news = link, news
        self._running = False

    async def boards(self) -> Message:
        """What is plugged in. No port is opened."""
        sure, doubtful, drive = await asyncio.to_thread(
            lambda: (micropython_ports(), doubtful_ports(), bootloader_drive())
        )
        ports = {port: f"{port} (MicroPython)" for port in sure} | doubtful
        using = self._link.port or next(iter(sure), None)
        using = None if using == DESKTOP else using
        return {"ports": ports, "using": using, "drive": drive, "downloads": DOWNLOADS}

    async def use(self, port: str) -> None:
        """With DESKTOP it lets go of the board's port."""
        if port != DESKTOP and port not in (await self.boards())["ports"]:
            raise Refused(f"{port} is not plugged in")
        if self._running:
            raise Refused("an install is running")
        async with self._link.released(f"Connecting to {port}."):
            self._link.port = port

    async def copy_micropython(self, image: bytes) -> None:
        if not image.startswith(_UF2) or len(image) % _BLOCK:
            raise Refused("that is not a whole .uf2 file: download it again")
        drive = await asyncio.to_thread(bootloader_drive)
        if not drive:
            raise Refused("no board is waiting: hold BOOTSEL while you plug the Pico in")
        await asyncio.to_thread(Path(drive, "micropython.uf2").write_bytes, image)

    async def device(self) -> Message:
        """The port that an install would use, and whether it is known to be a board."""
        if self._link.port not in (None, DESKTOP):
            return {"port": self._link.port, "sure": True}
        port = await asyncio.to_thread(find, None)
        return {"port": port, "sure": port in micropython_ports()}

    async def install(self, agreed: str) -> None:
        """`agreed` is a port that the person has said is the board's."""
        link, loop, device = self._link, asyncio.get_running_loop(), await self.device()
        port = device["port"]
        if not device["sure"] and agreed != port:
            raise Refused(f"{port} may not be the chess board: if it is, name it with --port")
        if self._running:
            raise Refused("an install is already running")
        named = link.port not in (None, DESKTOP) or not device["sure"]
        state: Message = {
            "kind": "install",
            "running": True,
            "text": "",
            "done": 0,
            "total": 0,
            "failed": False,
        }

        def report(**facts: object) -> None:
            state.update(facts)
            loop.call_soon_threadsafe(self._news.publish, dict(state))

        self._running = True
        try:
            async with link.released("The firmware is being installed."):
                report(text=f"Looking at the board on {port}.")
                await asyncio.to_thread(
                    install,
                    port,
                    say=lambda text: report(text=text),
                    progress=lambda done, total: report(done=done, total=total),
                )
                link.port = port if named else None
        except (HostError, OSError) as error:
            report(text=f"The install failed: {error}", failed=True)
            raise
        finally:
            self._running = False
            report(running=False)
