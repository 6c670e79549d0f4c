"""Searches the analysis board's position on this computer, and reports the best lines."""

import asyncio
from collections.abc import Callable

from glowpawn.engine.best_lines import BestLines
from glowpawn.engine.chances import win
from glowpawn.engine.scores import score_text
from glowpawn.engine.search import SLICE, Limits, Search
from glowpawn.rules.fen import parse_fen
from glowpawn.rules.numbering import numbered
from glowpawn.rules.outcome import WINS, outcome
from glowpawn.rules.spot import coordinates

from ...link.mirror import Message
from ...pgn.tree import Node

_LINES = 3
_PLIES = 10
_LIMITS_MS = 15000
_FIRST_DEPTH = 4  # Shallower scores only make the bar jump.


class Engine:
    def __init__(self, publish: Callable[[Message], None]) -> None:
        self.on = True
        self._publish = publish
        self._search: Search | None = None
        self._task: asyncio.Task[None] | None = None

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def look_at(self, node: Node | None) -> None:
        self.stop()
        self._report(node, 0, [])
        if node and self.on:
            self._task = asyncio.create_task(self._analyse(node))

    async def _analyse(self, node: Node) -> None:
        """It takes turns with the server, since a thread would share the rules' buffers."""
        board = parse_fen(node.fen)
        if ending := outcome(board):
            share = 100 * (ending[0] == WINS[0]) if ending[0] in WINS else 50
            self._report(node, 0, [{"score": ending[0], "win": share, "text": ending[1]}])
            return
        self._search = self._search or Search()
        best = BestLines(self._search, board, Limits(time_ms=_LIMITS_MS), _LINES, _PLIES)
        sign, told = -1 if board.turn else 1, _FIRST_DEPTH - 1
        while not best.done:
            await asyncio.sleep(0)
            best.step(SLICE)
            if best.depth > told or (best.done and best.depth):
                told = best.depth
                lines = [
                    {
                        "score": score_text(sign * score),
                        "win": round(win(sign * score), 1),
                        "move": coordinates(moves[0]),
                        "text": " ".join(numbered(board.copy(), moves)),
                    }
                    for score, _, moves in best.lines
                ]
                self._report(node, best.depth, lines)

    def _report(self, node: Node | None, depth: int, lines: list[Message]) -> None:
        facts = {"on": self.on, "node": node and node.number, "depth": depth, "lines": lines}
        self._publish({"kind": "engine"} | facts)
