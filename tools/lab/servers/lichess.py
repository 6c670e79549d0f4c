"""A stand-in for Lichess's Board API on the loopback address, written from its specification.

It knows one account. A test plays the other side, and brings on faults, through its methods.
Every period is the real server's, times the stand-in's `pace`.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from aiohttp import web

from .lichess_game import ACCOUNT, SIDES, Feed, Game, Json, speed_of
from .lichess_oauth import TOKEN as TOKEN
from .lichess_oauth import Authority

# Seconds.
_KEEP_ALIVE, _CHALLENGE_KEEP_ALIVE, _CHALLENGE_LAPSE = 7, 50, 20
_REMATCH_DELAY = 0.1  # at any pace
# For each endpoint: so many requests in so many seconds.
_LIMITS = {"/api/stream/event": (30, 600), "/api/challenge/{user}": (40, 86400)}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def _refusal(text: str) -> web.HTTPBadRequest:
    return web.HTTPBadRequest(text=json.dumps({"error": text}), content_type="application/json")


class Lichess:
    """`requests` lists each method and path, and `forms` the last form sent to each path.

    `faults` are met, in turn, by the next moves: an HTTP status, `lost` for a request that never
    arrives, or `unanswered` for a move that is played although its reply is lost. `outages`
    gives the status with which a path answers, until it is taken out again.
    """

    def __init__(self, pace: float = 1) -> None:
        self.pace = pace
        self.authority = Authority()
        self.outages: dict[str, int] = {}
        self.url = ""
        self.games: dict[str, Game] = {}
        self.challenges: dict[str, Json] = {}
        self.requests: list[str] = []
        self.forms: dict[str, dict[str, str]] = {}
        self.faults: list[int | str] = []
        self.seeks: list[Feed] = []
        self.events: list[Feed] = []
        self._offers: dict[str, Feed] = {}
        self._count = 0
        self._asked_at: dict[str, list[float]] = {}

    async def __aenter__(self) -> "Lichess":
        app = web.Application(middlewares=[self._gate])
        game = "/api/board/game/{id}"
        app.add_routes(
            [
                *self.authority.routes(),
                web.get("/api/account", self._account),
                web.get("/api/account/playing", self._playing),
                web.get("/api/stream/event", self._event_stream),
                web.get("/api/board/game/stream/{id}", self._game_stream),
                web.post(game + "/move/{move}", self._move),
                web.post(game + "/{offer:draw|takeback}/{answer:yes|no|true|false}", self._offer),
                web.post(game + "/{action:abort|resign|claim-victory|claim-draw|chat}", self._act),
                web.post("/api/board/seek", self._seek),
                web.post("/api/challenge/ai", self._challenge_ai),
                web.post("/api/challenge/{user}", self._challenge_user),
                web.post("/api/challenge/{id}/{answer:accept|decline|cancel}", self._answer),
            ]
        )
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @property
    def game(self) -> Game:
        """The newest."""
        return list(self.games.values())[-1]

    def start(
        self,
        side: int = 0,
        clock: tuple[int, int] | None = (600, 5),
        opponent: Json | None = None,
        name: str = "",
        **more: Any,
    ) -> Game:
        opponent = opponent or {"id": "bob", "name": "Bob", "rating": 1620}
        game = Game(name or self._new_name(), side, opponent, clock, **more)
        self.games[game.name] = game
        self._announce(game.event("gameStart"))
        self._expect_first_move(game)
        for seek in self.seeks:
            seek.put_nowait(None)
        return game

    def challenge(self, variant: str = "standard", clock: tuple[int, int] = (300, 3)) -> str:
        """Bob challenges the account."""
        challenge = self._new_challenge({"id": "bob", "name": "Bob"}, clock)
        challenge["variant"] = {"key": variant, "name": variant.title()}
        self._announce({"type": "challenge", "challenge": challenge})
        return str(challenge["id"])

    def rematch(self) -> str:
        """Bob asks for the last game again."""
        challenge = self._new_challenge({"id": "bob", "name": "Bob"}, self.game.clock)
        challenge["rematchOf"] = self.game.name
        self._announce({"type": "challenge", "challenge": challenge})
        return str(challenge["id"])

    def answer(self, name: str, how: str) -> None:
        """A challenge is accepted, declined or canceled."""
        challenge = self.challenges.pop(name)
        if feed := self._offers.pop(name, None):
            feed.put_nowait({"done": how})
            feed.put_nowait(None)
        if how == "accepted":
            control = challenge["timeControl"]
            clock = (control["limit"], control["increment"]) if "limit" in control else None
            start = (int(challenge["challenger"]["id"] != ACCOUNT["id"]), clock, None, name)
            if "rematchOf" in challenge:
                asyncio.get_running_loop().call_later(_REMATCH_DELAY, self.start, *start)
            else:
                self.start(*start)
        else:
            self._announce({"type": "challenge" + how.title(), "challenge": challenge})

    def play(self, word: str, game: Game | None = None) -> None:
        game = game or self.game
        game.board.push_uci(word)
        game.extras, game.moved_at = {}, time.monotonic()
        self._expect_first_move(game)
        if game.board.is_checkmate():
            self.end("mate", int(game.board.turn), game)
        elif game.board.is_stalemate():
            self.end("stalemate", None, game)
        else:
            game.publish(game.state())

    def offer(self, offer: str, side: int, game: Game | None = None) -> None:
        """A side offers a draw or a takeback, or accepts the other's."""
        game = game or self.game
        if not game.extras.pop("wb"[side ^ 1] + offer, False):
            game.extras["wb"[side] + offer] = True
        elif offer == "draw":
            self.end("draw", None, game)
            return
        else:
            game.board.pop()
            if int(not game.board.turn) == side:  # it goes back to the proposer's turn
                game.board.pop()
        game.publish(game.state())

    def end(self, status: str, winner: int | None, game: Game | None = None) -> None:
        game = game or self.game
        game.status, game.extras = status, {} if winner is None else {"winner": SIDES[winner]}
        game.publish(game.state())
        game.publish(None)
        self._announce(game.event("gameFinish"))

    def chat(self, text: str, who: str = "Bob") -> None:
        self.game.publish({"type": "chatLine", "room": "player", "username": who, "text": text})

    def walk_away(self) -> None:
        self.game.gone = True
        self.game.publish({"type": "opponentGone", "gone": True, "claimWinInSeconds": 0})

    def drop_streams(self) -> None:
        for feeds in (self.events, *(game.feeds for game in self.games.values())):
            while feeds:
                feeds.pop().put_nowait(None)

    def _expect_first_move(self, game: Game) -> None:
        plies = len(game.moves)

        def expire() -> None:
            if game.status == "started" and len(game.moves) == plies:
                self.end("aborted", None, game)

        if game.first_move_ms:
            asyncio.get_running_loop().call_later(self.pace * game.first_move_ms / 1000, expire)

    def _lapse(self, name: str) -> None:
        if name in self.challenges:
            self.answer(name, "canceled")

    def _is_limited(self, request: web.Request) -> bool:
        resource = request.match_info.route.resource
        endpoint, now = resource.canonical if resource else "", time.monotonic()
        if endpoint not in _LIMITS:
            return endpoint == "/api/board/seek" and bool(self.seeks)
        most, seconds = _LIMITS[endpoint]
        recent = [at for at in self._asked_at.get(endpoint, []) if now - at < self.pace * seconds]
        self._asked_at[endpoint] = recent + [now] * (len(recent) < most)
        return len(recent) >= most

    def _new_name(self) -> str:
        self._count += 1
        return f"game{self._count:04}"

    def _new_challenge(self, challenger: Json, clock: tuple[int, int] | None) -> Json:
        control: Json = {"type": "unlimited"}
        if clock:
            show = f"{clock[0] / 60:g}+{clock[1]}"
            control = {"type": "clock", "limit": clock[0], "increment": clock[1], "show": show}
        name = self._new_name()
        self.challenges[name] = {
            "id": name,
            "status": "created",
            "challenger": challenger,
            "variant": {"key": "standard", "name": "Standard"},
            "rated": False,
            "speed": speed_of(clock),
            "timeControl": control,
        }
        return self.challenges[name]

    def _announce(self, event: Json) -> None:
        for feed in self.events:
            feed.put_nowait(event)

    @web.middleware
    async def _gate(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.requests.append(f"{request.method} {request.path}")
        if not self.authority.admits(request):
            return web.json_response({"error": "No such token"}, status=401)
        if status := self.outages.get(request.path, 429 * self._is_limited(request)):
            return web.json_response({"error": "Try again later"}, status=status)
        in_json = request.content_type == "application/json" and request.can_read_body
        fields = await (request.json() if in_json else request.post())
        self.forms[request.path] = {k: str(v) for k, v in fields.items() if v is not None}
        return await handler(request)

    async def _stream(
        self,
        request: web.Request,
        feeds: list[Feed],
        first: list[Json],
        feed: Feed | None = None,
        keep_alive: float = _KEEP_ALIVE,
    ) -> web.StreamResponse:
        async def lines(feed: Feed) -> AsyncIterator[bytes]:
            while True:
                try:
                    item = await asyncio.wait_for(feed.get(), self.pace * keep_alive)
                except asyncio.TimeoutError:
                    yield b"\n"
                    continue
                if item is None:
                    return
                yield json.dumps(item).encode() + b"\n"

        feed = feed or Feed()
        feeds.append(feed)
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        try:
            await response.prepare(request)
            for item in first:
                await response.write(json.dumps(item).encode() + b"\n")
            async for line in lines(feed):
                await response.write(line)
        except ConnectionError:
            pass  # the client has gone
        finally:
            if feed in feeds:
                feeds.remove(feed)
        return response

    async def _account(self, _: web.Request) -> web.Response:
        return web.json_response(ACCOUNT)

    async def _playing(self, _: web.Request) -> web.Response:
        live = [game for game in self.games.values() if game.status == "started"]
        return web.json_response({"nowPlaying": [game.event("")["game"] for game in live]})

    async def _event_stream(self, request: web.Request) -> web.StreamResponse:
        while self.events:  # a second stream on a token closes the first
            self.events.pop().put_nowait(None)
        first = [
            game.event("gameStart") for game in self.games.values() if game.status == "started"
        ]
        first += [{"type": "challenge", "challenge": each} for each in self.challenges.values()]
        return await self._stream(request, self.events, first)

    def _named(self, request: web.Request, live: bool = True) -> Game:
        game = self.games.get(request.match_info["id"])
        if not game:
            raise web.HTTPNotFound(
                text='{"error": "No such game"}', content_type="application/json"
            )
        if live and game.status != "started":
            raise _refusal("The game is already over")
        return game

    async def _game_stream(self, request: web.Request) -> web.StreamResponse:
        game, feed = self._named(request, live=False), Feed()
        if game.status != "started":
            feed.put_nowait(None)
        return await self._stream(request, game.feeds, [game.full()], feed)

    async def _move(self, request: web.Request) -> web.Response:
        game, fault = self._named(request), self.faults.pop(0) if self.faults else None
        if isinstance(fault, int):
            return web.json_response({"error": "The mock refuses this move"}, status=fault)
        if int(not game.board.turn) != game.side:
            raise _refusal("Not your turn, or game already over")
        try:
            if fault != "lost":
                self.play(request.match_info["move"], game)
        except ValueError:
            raise _refusal("That piece cannot move there") from None
        if fault and request.transport:
            request.transport.abort()
        return web.json_response({"ok": True})

    async def _offer(self, request: web.Request) -> web.Response:
        game, offer = self._named(request), request.match_info["offer"]
        if request.match_info["answer"] in ("yes", "true"):
            plies = len(game.board.move_stack)
            # One that is not allowed yet is dropped, with no sign of that in the answer.
            if plies >= 2 or game.extras.get("wb"[game.side ^ 1] + offer):
                self.offer(offer, game.side, game)
        else:
            game.extras.pop("wb"[game.side ^ 1] + offer, None)
            game.publish(game.state())
        return web.json_response({"ok": True})

    async def _act(self, request: web.Request) -> web.Response:
        game, action = self._named(request), request.match_info["action"]
        if action == "chat":
            self.chat(self.forms[request.path]["text"], ACCOUNT["username"])
        elif action == "resign":
            self.end("resign", game.side ^ 1, game)
        elif action == "abort" and len(game.board.move_stack) < 2:
            self.end("aborted", None, game)
        elif action != "abort" and game.gone:
            self.end("timeout", game.side if action == "claim-victory" else None, game)
        else:
            raise _refusal(f"You cannot {action} this game")
        return web.json_response({"ok": True})

    async def _seek(self, request: web.Request) -> web.StreamResponse:
        form = self.forms[request.path]
        if "days" in form:
            return web.json_response({"id": self._new_name()})
        clock = (int(60 * float(form["time"])), int(form["increment"]))
        if speed_of(clock) not in ("rapid", "classical"):
            raise _refusal("Invalid time control")
        return await self._stream(request, self.seeks, [])

    def _clock_asked(self, request: web.Request) -> tuple[int, int] | None:
        form = self.forms[request.path]
        if "clock.limit" not in form:
            return None
        limit = int(form["clock.limit"])
        if limit % 60 and limit not in (15, 30, 45, 90):
            raise _refusal("Invalid clock.limit")
        return limit, int(form["clock.increment"])

    async def _challenge_ai(self, request: web.Request) -> web.Response:
        form = self.forms[request.path]
        if not 1 <= int(form["level"]) <= 8:
            raise _refusal("Invalid level")
        side = int(form.get("color") == "black")
        game = self.start(side, self._clock_asked(request), {"aiLevel": int(form["level"])})
        return web.json_response({"id": game.name}, status=201)

    async def _challenge_user(self, request: web.Request) -> web.StreamResponse:
        if request.match_info["user"].lower() != "bob":
            raise _refusal("No such user")
        us = {"id": ACCOUNT["id"], "name": ACCOUNT["username"]}
        challenge = self._new_challenge(us, self._clock_asked(request))
        self._announce({"type": "challenge", "challenge": challenge})
        if self.forms[request.path].get("keepAliveStream") != "true":
            lapse = self.pace * _CHALLENGE_LAPSE
            asyncio.get_running_loop().call_later(lapse, self._lapse, challenge["id"])
            return web.json_response(challenge)
        feed = self._offers[challenge["id"]] = Feed()
        try:
            return await self._stream(request, [], [challenge], feed, _CHALLENGE_KEEP_ALIVE)
        finally:
            lapse = self.pace * _CHALLENGE_LAPSE
            asyncio.get_running_loop().call_later(lapse, self._lapse, challenge["id"])

    async def _answer(self, request: web.Request) -> web.Response:
        if request.match_info["id"] not in self.challenges:
            raise web.HTTPNotFound(text='{"error": "Not found"}', content_type="application/json")
        outcomes = {"accept": "accepted", "decline": "declined", "cancel": "canceled"}
        self.answer(request.match_info["id"], outcomes[request.match_info["answer"]])
        return web.json_response({"ok": True})
