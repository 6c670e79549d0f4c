"""The small file that gives out the games' numbers."""

from .files import read, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...ports import Record
    from .keeper import Keeper

FILE = "glowpawn-library.json"


class Ledger:
    """Read it afresh while the storage is held, since another window may have changed it.

    `last` is the highest number given out. `size` is that of the finished games' file when every
    game in it was last known to have a number, and -1 if that was never so. `ending` is a game
    that is on its way from the unfinished ones to the finished ones. `compacted` is the size of the
    unfinished games' file when it last held nothing spare. `warned` is what `last` was when a chip
    first warned that flash is short, or 0.
    """

    def __init__(self, session: "Keeper") -> None:
        self._storage = session.storage
        stored = read(session, FILE, _checked, 1) or {}
        self.last: int = stored.get("last", 0)
        self.size: int = stored.get("size", -1)
        self.ending: int = stored.get("ending", 0)
        self.compacted: int = stored.get("compacted", 0)
        self.warned: int = stored.get("warned", 0)

    def save(self) -> None:
        # It stays under 128 bytes, so that littlefs does not give it a block of its own.
        text = (
            f'{{"format": 1, "last": {self.last}, "size": {self.size}, "ending": {self.ending},'
            f' "compacted": {self.compacted}, "warned": {self.warned}}}\n'
        )
        self._storage.write(FILE, [text.encode()])

    def next_number(self) -> int:
        self.last += 1
        self.save()
        return self.last


def _checked(stored: "Any") -> "Record":
    return {key: whole(stored[key]) for key in ("last", "size", "ending", "compacted", "warned")}
