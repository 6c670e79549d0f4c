"""Keeps the line in view on the chip, and brings back what is done to it there."""

import asyncio
from collections.abc import Callable
from itertools import islice, takewhile

from ... import HostError
from ...link.client import Link, LinkDown
from ...link.mirror import Message
from ...pgn.tree import NULL, Node

_REACH = 300  # plies before the position in view, and after it


class Relay:
    """`follow` is given a node, and the moves from it that now stand on the board."""

    def __init__(
        self,
        link: Link,
        follow: Callable[[Node, tuple[int, ...]], None],
        complain: Callable[[str], None],
    ) -> None:
        self._link, self._follow, self._complain = link, follow, complain
        self._wanted: Node | None = None
        self._first: Node | None = None  # where the chip's line starts
        self._task: asyncio.Task[None] | None = None
        self._touched = False  # whether someone at the board has moved along the line

    def show(self, node: Node) -> None:
        """The page does not wait for this. A slow chip is given only the latest wish."""
        self._wanted = node
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._catch_up())

    async def rest(self) -> None:
        """Returns once nothing more is on its way to the chip."""
        self._wanted = None
        if self._task:
            await self._task

    def hear(self, message: Message) -> None:
        if self._task and not self._task.done():
            return
        if message["kind"] in ("move", "rewind"):
            self._touched = message.get("whose") == "analysis"
        elif message["kind"] == "game" and self._touched:
            self._touched = False
            if self._first:
                self._follow(self._first, self._link.mirror.game.played)

    async def _catch_up(self) -> None:
        while node := self._wanted:
            self._wanted = None
            try:
                await self._send(node)
            except LinkDown:
                self._first = None  # The page works without a board.
            except HostError as error:
                self._first = None
                self._complain(f"the board cannot show this line: {error}")

    async def _send(self, node: Node) -> None:
        """The chip knows no null move, so its line lies between two of them."""
        path = node.path()[-_REACH:]
        start = max(at for at, each in enumerate(path) if each.move == NULL or not at)
        first, played = path[start], tuple(each.move for each in path[start + 1 :])
        sequel = islice(takewhile(lambda each: each.move != NULL, node.sequel()), _REACH)
        moves, mirror = played + tuple(each.move for each in sequel), self._link.mirror
        held = mirror.situation["holds"] == "analysis" and mirror.game.start == first.fen
        if not (held and mirror.game.moves == moves):
            await self._link.send_game(first.fen, moves, {}, f":line {len(played)}")
        elif mirror.game.ply != len(played):
            await self._link.request(f":line {len(played)}")
        self._first = first
