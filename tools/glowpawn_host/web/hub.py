"""Stands between the link and every open page: passes news on, and carries out their requests."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from glowpawn.rules.errors import InputError

from .. import HostError, repertoire
from ..link.client import Link, Refused
from ..link.mirror import Message
from . import learning, requests, starting, wording
from .analysis import Analysis
from .installer import Installer
from .news import News, Page
from .online import Online
from .preferences import Preferences
from .reviewing import Reviewing


class Hub:
    def __init__(self, link: Link, lichess: str) -> None:
        self.phone: list[Message] = []  # each address on the network, with its QR code
        self._link = link
        self._news = News(link.mirror)
        self.online = Online(link, self._news, lichess)
        self._installer = Installer(link, self._news)
        self._reviewing = Reviewing(link)
        self._preferences = Preferences(self._news)
        self._analysis = Analysis(link, self._news)
        self.uploads: dict[str, Callable[[bytes, str], Awaitable[str | None]]] = {
            "pgn": self._analysis.open_file,
            "uf2": self._upload_micropython,
            "repertoire": self._upload_repertoire,
        }
        self._sending = asyncio.Lock()  # A board has one draft of a repertoire.
        self._tasks: set[asyncio.Task[None]] = set()
        self._actions: dict[str, Callable[[str], Awaitable[Any]]] = {
            "run": partial(requests.run, link),
            "ask": partial(requests.ask, link),
            "menu": partial(requests.menu, link),
            "settings": partial(requests.settings, link),
            "library": partial(learning.games, link),
            "games": partial(requests.games, link),
            "choices": partial(requests.choices, link),
            "calibrate": partial(requests.calibrate, link),
            "open": self._open,
            "device": lambda _: self._installer.device(),
            "install": self._install,
            "lichess": self.online.obey,
            "position": partial(requests.position, link),
            "rating": partial(requests.rating, link),
            "show": partial(requests.show, link),
            "lift": partial(requests.lift, link),
            "course": partial(learning.course, link),
            "players": partial(learning.players, link),
            "progress": partial(learning.progress, link),
            "start": self._start,
            "rematch": lambda _: starting.rematch(link),
            "check": starting.check,
            "prefer": self._preferences.change,
            "boards": lambda _: self._installer.boards(),
            "use": self._use,
            "phone": self._phone,
            "tree": self._analysis.edit,
            "shelf": self._analysis.browse,
        }
        self.join, self.part = self._news.join, self._news.part

    async def __aenter__(self) -> "Hub":
        self._link.listeners.append(self._hear)
        self._news.publish(self._link.state)
        self.online.show()
        self._preferences.show()
        self._analysis.begin()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reviewing.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._analysis.end()
        await self.online.disconnect()

    def take(self, number: int, action: str, text: str, page: Page) -> None:
        """The work outlives the page that asked for it: an install must not stop half way."""
        work = self._actions[action](text + "")

        async def answer() -> None:
            reply: Message = {"kind": "reply", "id": number}
            try:
                reply["result"] = await work
            except Refused as error:
                reply |= {"error": str(error), "remedies": error.remedies}
            except (HostError, InputError, OSError) as error:
                reply["error"] = str(error)
            except (ValueError, LookupError, TypeError, AttributeError):
                reply["error"] = "that is not a request"
            page(reply)

        task = asyncio.create_task(answer())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _hear(self, message: Message) -> None:
        self._reviewing.hear(message)
        self._analysis.hear(message)
        if message["kind"] == "request" and not self.online.lobby:
            self._news.complain(f"press Connect to Lichess first, and then {message['text']} again")
        else:
            self._news.hear(message)

    async def _open(self, pgn: str) -> None:
        game, notices = wording.read_game(pgn)
        await self._link.send_game(game.start, game.moves, game.tags, ":open " + game.result)
        for notice in notices:
            self._news.note(notice)

    async def _start(self, terms: str) -> None:
        await starting.start(self._link, dict(json.loads(terms)))

    async def _phone(self, _: str) -> list[Message]:
        return self.phone

    async def _install(self, agreed: str) -> None:
        self._require_no_match()
        await self._installer.install(agreed)

    async def _use(self, port: str) -> None:
        self._require_no_match()
        await self._installer.use(port)

    async def _upload_micropython(self, image: bytes, _: str) -> None:
        await self._installer.copy_micropython(image)

    async def _upload_repertoire(self, pgn: bytes, how: str) -> str:
        self._require_no_match()
        side, _, title = how.partition(":")
        converted = await asyncio.to_thread(repertoire.convert, pgn, title, side)
        async with self._sending:
            await repertoire.send(self._link, converted)
        return converted.report()

    def _require_no_match(self) -> None:
        if self.online.lobby and self.online.lobby.match:
            raise Refused("finish the Lichess game first")
