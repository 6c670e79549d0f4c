"""The page's connection to Lichess, which is made only when the person asks for it."""

import asyncio
from contextlib import AsyncExitStack

from ..lichess import tokens
from ..lichess.lobby import Lobby
from ..link.client import Link, Refused
from .news import News


class Online:
    def __init__(self, link: Link, news: News, server: str) -> None:
        self.lobby: Lobby | None = None
        self._link, self._news, self._server = link, news, server
        self._visit = AsyncExitStack()  # holds the lobby
        self._connecting = asyncio.Lock()

    async def obey(self, order: str) -> None:
        if order in ("connect", "disconnect"):
            async with self._connecting:
                await self.disconnect()
                if order == "connect":
                    await self._connect()
        elif order == "leave" and not self.lobby:
            await self._link.request(":leave")
        elif not self.lobby:
            raise Refused("connect to Lichess first")
        elif not await self.lobby.obey(order):
            raise Refused("Lichess has no such order")

    async def disconnect(self) -> None:
        self.lobby = None
        await self._visit.aclose()
        self.show()

    def show(self) -> None:
        if self.lobby:
            facts = self.lobby.summary()
        else:
            facts = {"maker": not tokens.path().exists() and tokens.maker(self._server)}
        self._news.publish({"kind": "lichess"} | facts)

    async def _connect(self) -> None:
        token, news = tokens.load(self._server), self._news
        if not token:
            raise Refused("there is no token yet: run glowpawn lichess --login in a terminal")
        lobby = Lobby(self._link, self._server, token, news.note, self.show, complain=news.complain)
        self.lobby = await self._visit.enter_async_context(lobby)
        self.show()
