"""Stands between the link and every open page: passes news on, and carries out their requests."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

from glowpawn import VERSION
from glowpawn.play.clock import format_time
from glowpawn.rules.spot import square_name

from .. import HostError
from ..board.install import install
from ..board.ports import find, micropython_ports
from ..lichess import tokens
from ..lichess.lobby import Lobby
from ..link.client import DESKTOP, Link, Refused
from ..link.mirror import Message
from . import wording

Page = Callable[[Message], None]
# A page that opens later is given the last of each of these.
_LASTING = (
    *("link", "hello", "game", "clock", "view", "lights", "sensors"),
    *("lichess", "install", "report", "analysis", "study", "task"),
)


class Hub:
    def __init__(self, link: Link, lichess: str) -> None:
        self._link = link
        self._server = lichess
        self._pages: list[Page] = []
        self._last: dict[str, Message] = {"link": link.state}
        self._tasks: set[asyncio.Task[None]] = set()
        self._lobby: Lobby | None = None
        self._visit = AsyncExitStack()  # holds the lobby
        self._connecting = asyncio.Lock()
        self._installing = False
        self._reviewed: object = None  # which game the report is of
        self._actions: dict[str, Callable[[str], Awaitable[Any]]] = {
            "run": self._run,
            "ask": self._ask,
            "settings": self._settings,
            "choices": self._choices,
            "games": self._games,
            "open": self._open,
            "calibrate": self._calibrate,
            "device": self._device,
            "install": self._install,
            "lichess": self._lichess,
        }

    async def __aenter__(self) -> "Hub":
        self._link.listeners.append(self._hear)
        self._show_lichess()
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._visit.aclose()

    def join(self, page: Page) -> None:
        self._pages.append(page)
        for kind in _LASTING:
            if kind in self._last:
                page(self._last[kind])

    def part(self, page: Page) -> None:
        self._pages.remove(page)

    def take(self, number: int, action: str, text: str, page: Page) -> None:
        """The work outlives the page that asked for it: an install must not stop half way."""
        work = self._actions[action](text + "")

        async def answer() -> None:
            reply: Message = {"kind": "reply", "id": number}
            try:
                reply["result"] = await work
            except (HostError, OSError) as error:
                reply["error"] = str(error)
            page(reply)

        task = asyncio.create_task(answer())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _publish(self, message: Message) -> None:
        if message["kind"] in _LASTING:
            self._last[message["kind"]] = message
        for page in self._pages:
            page(message)

    def _note(self, text: str) -> None:
        self._publish({"kind": "note", "text": text})

    def _hear(self, message: Message) -> None:
        kind, mirror = message["kind"], self._link.mirror
        if kind == "hello":
            self._publish(message | {"latest": VERSION})
            self._publish({"kind": "sensors", "occupied": None})
            self._publish({"kind": "lights", "colours": mirror.lights})
        elif kind == "game":
            self._publish(wording.position(mirror.game))
        elif kind == "clock":
            self._publish(message | {"shown": [format_time(ms) for ms in message["left"] or ()]})
        elif kind == "view":
            self._forget_stale(message["parts"])
            self._publish(wording.view(message))
        elif kind == "lights":
            self._publish({"kind": kind, "colours": list(mirror.lights)})
        elif kind == "sensors":
            mask = mirror.sensors
            occupied = [square_name(at) for at in range(64) if mask and mask >> at & 1]
            self._publish(message | {"occupied": None if mask is None else occupied})
        elif kind in ("reviewed", "review"):
            self._add_to_report(message)
        elif kind == "analysis":
            self._publish(wording.analysis(message))
        elif kind == "request" and not self._lobby:
            self._note(f"error: press Connect to Lichess first, and then {message['text']} again")
        elif kind != "refusal" or not message["asked"]:  # else the reply gives the cause
            self._publish(message)

    def _add_to_report(self, message: Message) -> None:
        report = self._last.get("report", {"kind": "report", "plies": []})
        if message["kind"] == "review":
            self._publish(report | {"accuracy": message["accuracy"]})
            return
        game = self._link.mirror.game
        plies = [*report["plies"][: message["ply"] - 1], wording.reviewed(message)]
        self._reviewed = (game.start, [each["move"] for each in plies])
        self._publish({"kind": "report", "plies": plies, "accuracy": None})

    def _forget_stale(self, parts: list[str]) -> None:
        """What was learnt of one game is never shown beside another, or during an online one."""
        game = self._link.mirror.game
        if "activity" not in parts:
            for kind, cleared in (("study", {"ply": -1}), ("task", {"state": "left"})):
                if self._last.pop(kind, None):
                    self._publish({"kind": kind} | cleared)
                    del self._last[kind]
        if game.online and self._last.get("analysis", {}).get("lines"):
            self._publish({"kind": "analysis", "lines": []})
        studying = self._last.get("study", {}).get("ply", -1) >= 0
        plies = self._last.get("report", {}).get("plies")
        if plies and not studying:
            same = self._reviewed == (game.start, wording.words(game.moves[: len(plies)]))
            if game.online or not same:
                self._publish({"kind": "report", "plies": [], "accuracy": None})

    async def _run(self, line: str) -> None:
        await self._link.request(line.lstrip(":"))

    async def _ask(self, line: str) -> list[str]:
        """As `run`, but what the board says comes back to this page alone."""
        replies = await self._link.request(line.lstrip(":"), quiet=True)
        return [each["text"] for each in replies if each["kind"] == "say"]

    async def _choices(self, line: str) -> list[str]:
        """The words that a command such as `drill` lists after a colon."""
        return " ".join(await self._ask(line)).partition(": ")[2].split()

    async def _settings(self, names: str) -> list[Message]:
        replies = await self._link.request(":settings " + names, quiet=True)
        return [each for each in replies if each["kind"] == "declared"]

    async def _games(self, _: str) -> Message:
        replies = await self._link.request(":archive", quiet=True)
        pgn = "".join(each["text"] for each in replies if each["kind"] == "text")
        return {"pgn": pgn, "games": wording.archived_games(pgn)}

    async def _open(self, pgn: str) -> None:
        game, notices = wording.read_game(pgn)
        await self._link.send_game(game.start, game.moves, game.tags, ":open " + game.result)
        for notice in notices:
            self._note(notice)

    async def _calibrate(self, line: str) -> Message:
        """Starts calibration or answers it, and gives the next question or the outcome."""
        said = (await self._ask(line) or [""])[-1]
        if "activity" in self._link.mirror.view["parts"]:
            return wording.question(said)
        return {"text": said, "answers": [], "square": False}

    async def _device(self, _: str) -> Message:
        """The port that an install would use, and whether it is known to be a board."""
        if self._link.port not in (None, DESKTOP):
            return {"port": self._link.port, "sure": True}
        port = await asyncio.to_thread(find, None)
        return {"port": port, "sure": port in micropython_ports()}

    async def _install(self, agreed: str) -> None:
        """`agreed` is a port that the person has said is the board's."""
        if self._lobby and self._lobby.match:
            raise Refused("finish the Lichess game first")
        link, loop = self._link, asyncio.get_running_loop()
        device = await self._device("")
        port = device["port"]
        if not device["sure"] and agreed != port:
            raise Refused(f"{port} may not be the chess board: if it is, name it with --port")
        named = link.port not in (None, DESKTOP) or not device["sure"]
        state: Message = {"kind": "install", "running": True, "text": "", "done": 0, "total": 0}

        def report(**facts: object) -> None:
            state.update(facts)
            loop.call_soon_threadsafe(self._publish, dict(state))

        if self._installing:
            raise Refused("an install is already running")
        self._installing = True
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
            self._installing = False
            report(running=False)

    async def _lichess(self, order: str) -> None:
        if order in ("connect", "disconnect"):
            async with self._connecting:
                self._lobby = None
                await self._visit.aclose()
                self._show_lichess()
                if order == "connect":
                    await self._connect()
        elif order == "leave" and not self._lobby:
            await self._link.request(":leave")
        elif not self._lobby:
            raise Refused("connect to Lichess first")
        elif not await self._lobby.obey(order):
            raise Refused("Lichess has no such order")

    async def _connect(self) -> None:
        token = tokens.load(self._server)
        if not token:
            raise Refused("there is no token yet: run glowpawn lichess --login in a terminal")
        lobby = Lobby(self._link, self._server, token, self._note, self._show_lichess)
        self._lobby = await self._visit.enter_async_context(lobby)
        self._show_lichess()

    def _show_lichess(self) -> None:
        if self._lobby:
            self._publish({"kind": "lichess"} | self._lobby.summary())
        else:
            needed = not tokens.path().exists()
            self._publish({"kind": "lichess", "maker": needed and tokens.maker(self._server)})
