"""The page's connection to Lichess, which is made only when the person asks for it."""

import asyncio
import secrets
from contextlib import AsyncExitStack, suppress

from .. import HostError
from ..lichess import tokens
from ..lichess.api import BadToken
from ..lichess.lobby import Lobby
from ..lichess.oauth import SignIn
from ..link.client import Link, Refused
from .news import News

_MOST_SIGN_INS = 8  # that may be under way


class Online:
    def __init__(self, link: Link, news: News, server: str) -> None:
        self.lobby: Lobby | None = None
        self._link, self._news, self._server = link, news, server
        self._visit = AsyncExitStack()  # holds the lobby
        self._connecting = asyncio.Lock()
        self._refused = False  # whether Lichess has turned the stored token down
        self._problem = ""  # with the last sign-in
        self._signing: dict[str, SignIn] = {}  # by their states

    def begin_sign_in(self, back: str) -> SignIn:
        attempt = SignIn(self._server, back)
        self._signing = dict([*self._signing.items()][-_MOST_SIGN_INS:]) | {attempt.state: attempt}
        return attempt

    async def finish_sign_in(self, state: str, ticket: str, code: str) -> bool:
        """Says whether that sign-in was begun here. Any failure is told to the page."""
        attempt = self._signing.get(state)
        if not (
            attempt
            and secrets.compare_digest(attempt.ticket.encode(), ticket.encode(errors="replace"))
        ):
            return False
        del self._signing[state]
        self._problem = ""
        try:
            if not code:
                raise HostError("the sign-in was cancelled at Lichess")
            await attempt.finish(code)
            await self.obey("connect")
        except (HostError, OSError) as error:
            self._problem = str(error)
            self.show()
        return True

    async def obey(self, order: str) -> None:
        if order in ("connect", "disconnect"):
            async with self._connecting:
                await self.disconnect()
                if order == "connect":
                    await self._connect()
        elif order == "look":
            self.show()
        elif order == "sign out":
            await self._sign_out()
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
            known = self._has_token()
            maker = not known and tokens.maker(self._server)
            facts = {"maker": maker, "known": known, "trouble": self._problem}
        self._news.publish({"kind": "lichess"} | facts)

    def _has_token(self) -> bool:
        with suppress(HostError, OSError):  # Connecting gives the cause.
            return bool(tokens.load(self._server)) and not self._refused
        return True

    async def _sign_out(self) -> None:
        if self.lobby and self.lobby.match:
            raise Refused("finish the Lichess game first")
        if self.lobby:
            with suppress(HostError):
                await self.lobby.revoke()
        tokens.forget(self._server)
        await self.disconnect()

    async def _connect(self) -> None:
        token, news = tokens.load(self._server), self._news
        if not token:
            raise Refused("sign in to Lichess first")
        lobby = Lobby(self._link, self._server, token, news.note, self.show, complain=news.complain)
        self._refused, self._problem = False, ""
        try:
            self.lobby = await self._visit.enter_async_context(lobby)
        except BadToken:
            self._refused = True
            raise
        finally:
            self.show()
