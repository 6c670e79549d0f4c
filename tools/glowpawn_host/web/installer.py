"""Installs the firmware for the page, and tells it how that is going."""

import asyncio

from .. import HostError
from ..board.install import install
from ..board.ports import find, micropython_ports
from ..link.client import DESKTOP, Link, Refused
from ..link.mirror import Message
from .news import News


class Installer:
    def __init__(self, link: Link, news: News) -> None:
        self._link, self._news = link, news
        self._running = False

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
        state: Message = {"kind": "install", "running": True, "text": "", "done": 0, "total": 0}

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
            report(text=f"The install failed: {error}")
            raise
        finally:
            self._running = False
            report(running=False)
