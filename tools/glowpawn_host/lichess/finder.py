"""Gets a game to start: by a seek, by a challenge made or accepted, or against the AI."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from typing import Any

from glowpawn.tabletop.sensors.hands import START_SQUARES

from .. import HostError
from ..link.mirror import Mirror
from . import terms
from .api import Api, Rejected

NAME = re.compile(r"[\w-]{1,40}", re.ASCII)  # of a player or a game: it goes into an address
PIECES = "the pieces to be set up"


class Finder:
    """`waiting` says for what, in words. `found` is called with the game's name."""

    def __init__(
        self,
        api: Api,
        mirror: Mirror,
        say: Callable[[str], None],
        spawn: Callable[[Coroutine[Any, Any, object]], "asyncio.Task[None]"],
        found: Callable[[str], None],
    ) -> None:
        self.waiting = ""
        self._api, self._mirror = api, mirror
        self._say, self._spawn, self._found = say, spawn, found
        self._task: asyncio.Task[None] | None = None
        self._open = False  # whether any new game is the one that was asked for
        self._challenge: str | None = None  # ours, while it can be withdrawn
        self._known: set[str] = set()  # every game that has been heard of

    def hear_of(self, game: dict[str, Any]) -> None:
        name = game["gameId"]
        fresh = name not in self._known and not game.get("hasMoved")
        self._known.add(name)
        if name == self._challenge or (
            self._open and fresh and game.get("speed") != "correspondence"
        ):
            self._found(name)

    async def look(self, how: str, words: list[str]) -> None:
        whom = words.pop(0) if how != "seek" and words else ""
        if how == "ai" and whom not in list("12345678"):
            raise HostError("the Lichess AI's level is from 1 to 8")
        if how == "challenge" and (not NAME.fullmatch(whom) or whom.lower() in ("ai", "open")):
            raise HostError("name the player to challenge, as Lichess spells it")
        form = terms.form_of(words, how)
        if how == "ai":
            game = await self._post("the Lichess AI", "/api/challenge/ai", form | {"level": whom})
            self._found(game["id"])
        elif how == "seek" and "days" in form:
            await self._post("Lichess", "/api/board/seek", form)
            self._say("The seek is posted. Its game will be listed when someone takes it.")
        else:
            self._wait(whom or "an opponent")
            self._task = self._spawn(self._offer(whom, form))

    async def accept(self, name: str) -> None:
        if self._task:
            await self.cancel()
        await self._post("the game to start", f"/api/challenge/{name}/accept", None)
        if name in self._known:
            self._found(name)
        else:  # as for a rematch, whose game does not exist yet
            self._wait("the game to start")
            self._task = self._spawn(self._await_game(name))

    async def cancel(self) -> None:
        if not (self._task and self.waiting):
            raise HostError("there is no seek or challenge to cancel")
        challenge = self._challenge
        self.stop()
        if challenge:
            await self._api.call("POST", f"/api/challenge/{challenge}/cancel", patient=True)
        self._say("Cancelled.")

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._forget()

    def _forget(self) -> None:
        self.waiting, self._open, self._challenge, self._task = "", False, None, None

    def _wait(self, what: str) -> None:
        if self.waiting:
            raise HostError(f"you are already waiting for {self.waiting}: cancel that first")
        self.waiting = what

    async def _post(self, what: str, path: str, form: dict[str, str] | None) -> Any:
        """An order that is given twice is refused while the first is on its way."""
        self._wait(what)
        try:
            return await self._api.call("POST", path, form)
        finally:
            self.waiting = ""

    async def _offer(self, whom: str, form: dict[str, str]) -> None:
        """A seek or a challenge stands for as long as its connection is open."""
        path = f"/api/challenge/{whom}" if whom else "/api/board/seek"
        form |= {"keepAliveStream": "true"} if whom else {}
        end = "ended"
        try:
            if "days" not in form:
                await self._await_pieces()
            self._open = not whom
            self._say(f"Waiting for {self.waiting}.")
            async with self._api.stream("POST", path, form) as replies:
                async for reply in replies:
                    self._challenge = reply.get("challenge", reply).get("id", self._challenge)
                    end = reply.get("done", end)
                    if self._challenge and (end == "accepted" or self._challenge in self._known):
                        self._found(self._challenge)
                        return
            if not whom:  # Its connection may close just before its game is announced.
                await self._look_again()
            if self.waiting:
                self._say(f"The challenge was {end}." if whom else "The seek ended with no game.")
        finally:
            self._end()

    async def _await_game(self, name: str) -> None:
        self._open, self._challenge = True, name
        try:
            await self._look_again()
            if self.waiting:
                raise Rejected("Lichess took the answer, but no game has started")
        finally:
            self._end()

    async def _look_again(self) -> None:
        """Waits for the event, and then asks, since the stream of events may be down."""
        await asyncio.sleep(self._api.patience.grace)
        for game in (await self._api.call("GET", "/api/account/playing"))["nowPlaying"]:
            self.hear_of(game)

    def _end(self) -> None:
        if self._task is asyncio.current_task():  # else it was stopped, and another may have begun
            self._forget()

    async def _await_pieces(self) -> None:
        """Lichess aborts a game whose first move takes 30 s, which is too few to set them up."""
        wanted = self.waiting
        while self._mirror.sensors not in (None, 0, START_SQUARES):
            if self.waiting != PIECES:
                self.waiting = PIECES
                self._say("Set up the start position. The search for a game begins then.")
            await asyncio.sleep(0.1)
        self.waiting = wanted
