"""The command `mem`. It stands alone, since its own code is in what it measures."""

import gc

from ...loader import shed
from ...portable import free_memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def mem(session: "Session", _: str) -> None:
    search = session.search
    shed()  # code that only lingers is given up whenever its room is needed
    search.make_ready()
    free = free_memory()
    if free is not None:
        session.say(f"heap: {getattr(gc, 'mem_alloc')()} bytes used, {free} free")  # noqa: B009
    session.say(f"network: {search.network.name}")
    session.say(f"hash table: {search.table.size} bytes")
    session.say(f"search state: {search.state_size} bytes")
