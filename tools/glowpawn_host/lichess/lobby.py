"""A session on Lichess: finds games, and takes the player's orders, typed or from the page."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from .. import HostError
from ..link.client import Link
from ..link.mirror import Message
from . import terms
from .api import Api, Dropped, Patience, Rejected
from .match import Match

ORDERS = {
    "seek 10+5 [rated] [white|black]": "find an opponent: rapid or slower, or days such as 3d",
    "challenge NAME 5+3 [rated] [white|black]": "challenge a friend: blitz or slower",
    "ai LEVEL 5+3 [white|black]": "play the Lichess AI, at a level from 1 to 8",
    "cancel": "withdraw your seek or challenge",
    "accept [ID]": "accept a challenge",
    "decline [ID]": "decline it",
    "pickup [ID]": "bring a game in progress to the board",
    "draw [no]": "offer or accept a draw, or decline one",
    "takeback [no]": "ask for or grant a takeback, or decline one",
    "resign": "give up",
    "abort": "call off a game in which a side has yet to move",
    "claim [draw]": "claim the game from an opponent who has left",
    "chat TEXT": "write to your opponent",
    "leave": "take a correspondence game off the board",
}
_GAME_ACTIONS = {
    "draw": "draw/yes",
    "draw no": "draw/no",
    "takeback": "takeback/yes",
    "undo": "takeback/yes",
    "takeback no": "takeback/no",
    "resign": "resign",
    "abort": "abort",
    "claim": "claim-victory",
    "claim draw": "claim-draw",
}
_DONE = {"draw/yes": "You offer a draw.", "takeback/yes": "You ask for a takeback."}
_NAME = re.compile(r"[\w-]{1,40}", re.ASCII)  # of a player or a game: it goes into an address
_SEEK_GRACE_S = 3  # a seek's connection may close just before its game is announced


class Lobby:
    """`say` gets news in words, and `changed` is called whenever `summary` may differ.

    `complain` gets the cause of an error that no order was waiting for.
    """

    def __init__(
        self,
        link: Link,
        server: str,
        token: str,
        say: Callable[[str], None],
        changed: Callable[[], None] = lambda: None,
        patience: Patience | None = None,
        complain: Callable[[str], None] | None = None,
    ) -> None:
        self.account: dict[str, Any] = {}
        self.match: Match | None = None
        self._link, self._say, self._changed = link, say, changed
        self._complain = complain or (lambda cause: say("error: " + cause))
        self._api = Api(server, token, say, patience or Patience())
        self._games: dict[str, str] = {}
        self._challenges: dict[str, str] = {}
        self._waiting = ""  # for what, in words
        self._offering: asyncio.Task[None] | None = None
        self._playing: asyncio.Task[None] | None = None
        self._seeking = False
        self._challenged: str | None = None
        self._failed: set[str] = set()  # games that are not taken up again unasked
        self._tasks: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> "Lobby":
        try:
            self.account = await self._api.call("GET", "/api/account")
        except BaseException:
            await self._api.close()
            raise
        self._link.listeners.append(self._hear_board)
        self._spawn(self._listen())
        self._rejoin()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._link.listeners.remove(self._hear_board)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._api.close()

    def summary(self) -> dict[str, Any]:
        playing = self.match and self.match.name
        return {
            "account": self.account["username"],
            "waiting": self._waiting,
            "challenges": self._challenges,
            "games": {name: text for name, text in self._games.items() if name != playing},
            "match": self.match and self.match.summary(),
        }

    async def obey(self, line: str) -> bool:
        """Carries out one of ORDERS, or returns False if the line is none of them."""
        word, *rest = line.split() or [""]
        word = word.lower()
        if word in ("seek", "challenge", "ai"):
            await self._look_for_game(word, rest)
        elif word in ("accept", "decline"):
            await self._answer(word, _chosen(self._challenges, rest, "challenge"))
        elif word == "pickup":
            self._require_free()
            self._play(_chosen(self._games, rest, "game in progress"))
        elif word == "cancel":
            await self._cancel()
        elif word == "leave":
            await self._leave()
        elif word == "chat":
            await self._current().act("chat", {"room": "player", "text": " ".join(rest)[:140]})
        elif word in _GAME_ACTIONS and (self.match or word != "undo"):
            action = _GAME_ACTIONS.get(" ".join([word, *rest]).lower())
            if not action:
                raise HostError(f"{word} cannot be followed by that")
            offered = action.partition("/")[0] in self._current().summary()["offers"]
            await self._current().act(action)
            if action in _DONE and not offered:
                self._say(_DONE[action])
        else:
            return False
        self._changed()
        return True

    def _spawn(self, work: Coroutine[Any, Any, object]) -> "asyncio.Task[None]":
        async def guarded() -> None:
            try:
                await work
            except HostError as error:
                self._complain(str(error))
            self._changed()

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # it may be cancelled before it starts
        return task

    def _current(self) -> Match:
        if not self.match:
            raise HostError("no Lichess game is on the board")
        return self.match

    def _require_free(self) -> None:
        if self.match:
            raise HostError("finish the game that is on the board first")
        if not self._link.up.is_set():
            raise HostError("the board is not connected")

    def _hear_board(self, message: Message) -> None:
        if message["kind"] == "request":
            self._spawn(self.obey(message["text"]))
        elif message["kind"] == "game":
            self._rejoin()

    def _rejoin(self) -> None:
        name = self._link.mirror.game.online
        if name and name not in self._failed and _NAME.fullmatch(name):
            self._play(name)

    async def _listen(self) -> None:
        pauses = self._api.patience.retries()
        while True:
            with suppress(Dropped):
                async with self._api.stream("GET", "/api/stream/event") as events:
                    self._challenges, self._games = {}, {}  # it starts by giving them all again
                    async for event in events:
                        pauses = self._api.patience.retries()
                        with suppress(LookupError, TypeError):  # an event of a shape not known
                            self._hear_server(event)
                        self._changed()
            await asyncio.sleep(next(pauses))

    def _hear_server(self, event: dict[str, Any]) -> None:
        kind = event["type"]
        if kind == "gameStart":
            self._note_game(event["game"])
        elif kind == "gameFinish":
            self._games.pop(event["game"]["gameId"], None)
        elif kind == "challenge":
            self._note_challenge(event["challenge"])
        elif kind in ("challengeCanceled", "challengeDeclined"):
            self._challenges.pop(event["challenge"]["id"], None)

    def _note_game(self, game: dict[str, Any]) -> None:
        name, opponent = game["gameId"], terms.name_of(game.get("opponent", {}))
        self._challenges.pop(name, None)
        if objection := terms.objection(game):
            self._say(f"Your game against {opponent} stays on Lichess: {objection[0]}.")
            return
        fresh = name not in self._games and not game.get("hasMoved")
        sought = self._seeking and fresh and game.get("speed") != "correspondence"
        self._games[name] = f"{game.get('speed', 'a game')} against {opponent}"
        if sought or name == self._challenged:
            self._play(name)
        elif not (self.match or self._waiting):
            self._say(f"In progress: {self._games[name]} ({name}). Pick it up to play it here.")

    def _note_challenge(self, challenge: dict[str, Any]) -> None:
        name, challenger = challenge["id"], challenge.get("challenger") or {}
        if challenger.get("id") == self.account["id"]:
            return
        who = terms.name_of(challenger)
        if objection := terms.objection(challenge):
            self._say(f"Declined a challenge from {who}: {objection[0]}.")
            form = {"reason": objection[1]}
            self._spawn(self._api.call("POST", f"/api/challenge/{name}/decline", form))
            return
        control = challenge.get("timeControl", {}).get("show") or challenge.get("speed", "")
        rated = "rated" if challenge.get("rated") else "casual"
        self._challenges[name] = f"{who}, {control}, {rated}"
        self._say(f"A challenge from {self._challenges[name]} ({name}). Accept or decline it.")

    async def _answer(self, answer: str, name: str) -> None:
        if answer == "accept":
            self._require_free()
        await self._api.call("POST", f"/api/challenge/{name}/{answer}")
        self._challenges.pop(name, None)
        if answer == "accept":
            self._play(name)

    async def _look_for_game(self, how: str, words: list[str]) -> None:
        self._require_free()
        if self._waiting:
            raise HostError(f"you are already waiting for {self._waiting}: cancel that first")
        whom = words.pop(0) if how != "seek" and words else ""
        if how == "ai" and whom not in list("12345678"):
            raise HostError("the Lichess AI's level is from 1 to 8")
        if how == "challenge" and (not _NAME.fullmatch(whom) or whom.lower() in ("ai", "open")):
            raise HostError("name the player to challenge, as Lichess spells it")
        form = _form(words, how)
        if how == "ai":
            game = await self._api.call("POST", "/api/challenge/ai", form | {"level": whom})
            self._play(game["id"])
        elif how == "seek" and "days" in form:
            await self._api.call("POST", "/api/board/seek", form)
            self._say("The seek is posted. Its game will be listed when someone takes it.")
        else:
            self._waiting = whom or "an opponent"
            self._say(f"Waiting for {self._waiting}.")
            self._offering = self._spawn(self._offer(whom, form))

    async def _offer(self, whom: str, form: dict[str, str]) -> None:
        """A seek or a challenge stands for as long as its connection is open."""
        path = f"/api/challenge/{whom}" if whom else "/api/board/seek"
        form |= {"keepAliveStream": "true"} if whom else {}
        self._seeking, end = not whom, "ended"
        try:
            async with self._api.stream("POST", path, form) as replies:
                async for reply in replies:
                    self._challenged = reply.get("challenge", reply).get("id", self._challenged)
                    end = reply.get("done", end)
                    if self._challenged and (end == "accepted" or self._challenged in self._games):
                        self._play(self._challenged)
                        return
            await asyncio.sleep(0 if whom else _SEEK_GRACE_S)
            self._say(f"The challenge was {end}." if whom else "The seek ended with no game.")
        finally:
            self._waiting, self._seeking, self._challenged = "", False, None

    async def _cancel(self) -> None:
        if not (self._offering and self._waiting):
            raise HostError("there is no seek or challenge to cancel")
        challenge, self._waiting = self._challenged, ""
        self._offering.cancel()
        if challenge:
            await self._api.call("POST", f"/api/challenge/{challenge}/cancel")
        self._say("Cancelled.")

    async def _leave(self) -> None:
        if self.match and self.match.summary()["timed"]:
            raise HostError("the clock is running in this game: resign or abort it")
        if self.match and self._playing:
            self._failed.add(self.match.name)
            self._playing.cancel()
            await asyncio.wait([self._playing])
        await self._link.request(":leave")

    def _play(self, name: str) -> None:
        if self.match:
            return
        if self._offering:
            self._offering.cancel()
        self._failed.discard(name)
        account = self.account["id"]
        self.match = Match(self._api, self._link, account, name, self._say, self._changed)
        self._playing = self._spawn(self._see_through(self.match))

    async def _see_through(self, match: Match) -> None:
        try:
            await match.run()
            self._games.pop(match.name, None)
        except HostError as error:
            self._failed.add(match.name)
            gone = isinstance(error, Rejected)
            if gone and self._link.mirror.game.online == match.name:
                await self._link.request(":leave")
            raise
        finally:
            self.match = None


def _chosen(among: dict[str, str], words: list[str], what: str) -> str:
    names = [name for name in among if not words or name == words[0]]
    if not names:
        raise HostError(f"there is no such {what}" if among else f"there is no {what}")
    if len(names) > 1:
        raise HostError(f"say which {what}: " + "; ".join(f"{n} is {among[n]}" for n in names))
    return names[0]


def _form(words: list[str], how: str) -> dict[str, str]:
    form = {"color": "random"} | ({} if how == "ai" else {"rated": "false"})
    controls = []
    for word in map(str.lower, words):
        if word in (*terms.SIDES, "random"):
            form["color"] = word
        elif word == "rated" and how == "ai":
            raise HostError("a game against the Lichess AI is never rated")
        elif word in ("rated", "casual"):
            form["rated"] = "true" if word == "rated" else "false"
        else:
            controls.append(word)
    return form | terms.time_form(" ".join(controls) or "10+5", how == "seek")
