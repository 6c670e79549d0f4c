"""The commands that only report: help, about, mem, perft and bench. Loaded on first use."""

import gc
import sys

from .. import VERSION
from ..engine.bench import run as run_bench
from ..overlays import shed
from ..play.session import Session
from ..portable import free_memory, now, since, whole_number
from ..rules.board import Board
from ..rules.errors import InputError
from .pages import page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MAX_PERFT = 7


def report(session: Session, command: str, argument: str) -> "Iterator[str]":
    if command == "help":
        yield from page(argument.lower() or "commands")
    elif command == "about":
        runtime = sys.implementation
        release = ".".join([str(part) for part in runtime.version[:3]])
        machine = getattr(runtime, "_machine", sys.platform)
        yield f"Glowpawn {VERSION} on {runtime.name} {release}, {machine}"
        yield from page("credits")
    elif command == "mem":
        table = session.search.table
        shed()
        table.allocate()
        free = free_memory()
        if free is not None:
            yield f"heap: {getattr(gc, 'mem_alloc')()} bytes used, {free} free"  # noqa: B009
        yield f"hash table: {table.size} bytes"
        yield f"search state: {session.search.state_size} bytes"
    elif command == "perft":
        depth = whole_number(argument)
        if depth is None or depth > _MAX_PERFT:
            raise InputError(f"perft takes a depth from 0 to {_MAX_PERFT}")
        board = Board()
        board.copy_from(session.game.board)
        started = now()
        yield _rate(board.perft(depth), since(started))
    else:
        total = elapsed = 0
        for number, (nodes, ms) in enumerate(run_bench(session.search), 1):
            yield f"position {number}: {nodes} in {ms} ms"
            total, elapsed = total + nodes, elapsed + ms
        yield _rate(total, elapsed)


def _rate(nodes: int, ms: int) -> str:
    return f"{nodes} nodes {nodes * 1000 // max(ms, 1)} nps"
