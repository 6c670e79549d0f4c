"""Keeps the game and the settings in flash. docs/formats.md describes the files."""

import binascii
import json

from ...portable import const, now, since
from ...rules.fen import format_fen
from ..events import OWN, POSITION_KINDS, Event
from ..game import Game
from ..settings import Settings
from .archive import add

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from ...ports import Record, Storage

GAME_FILE = "glowpawn-game.json"
SETTINGS_FILE = "glowpawn-settings.json"
SETTINGS_FORMAT = const(1)
GAME_FORMAT = const(2)
_MOST_WAITING = const(8)  # finished games that the flash had no room for
_FIRST_RETRY_MS = const(250)
_LAST_RETRY_MS = const(600000)


class Autosave:
    """Saves each change as it hears of it. `restore.py` reads the files back.

    `game.archived` is a mark of the ending that is in the archive, so that it goes in once, and
    the mark's negative while it waits to go in.
    """

    def __init__(
        self, storage: "Storage", game: Game, settings: Settings, make_room: "Callable[[], None]"
    ) -> None:
        self._storage = storage
        self._game = game
        self._settings = settings
        self._make_room = make_room
        self.protected: list[str] = []  # files that must not be written, for now or for good
        self.unknown: dict[str, Any] = {}  # settings of a later release, kept for it
        self.shelved: Record | None = None  # for `resume`, if it could not be written
        self._waiting: list[Record] = []
        self._archiving: Iterator[None] | None = None
        self._failing: list[str] = []
        self._failed_at = self._retry_ms = 0

    def hear(self, event: Event) -> None:
        kind, game = event.kind, self._game
        if kind == "setting" or (kind == "refresh" and self._settings.chosen):
            values = dict(self.unknown)
            values.update(self._settings.chosen)
            self.save(SETTINGS_FILE, {"settings": values})
        if event.whose == OWN and (kind in POSITION_KINDS or kind in ("players", "flip", "ending")):
            mark = self.mark()
            ours = not game.recorded and GAME_FILE not in self.protected
            if ours and mark and mark != abs(game.archived):
                record = self.record()
                record["moves"], record["archived"] = game.moves[: game.ply], mark
                record["ending"], record["level"] = game.ending, self._settings["level"]
                self._waiting = self._waiting[1 - _MOST_WAITING :] + [record]
                game.archived, self._retry_ms = -mark, 0
            if kind != "ending" or game.verdict:  # else its move has just been saved
                self.save(GAME_FILE, self.record())

    def mark(self) -> int:
        """A number that tells this finished game from the same game ended otherwise; else 0."""
        game = self._game
        if not game.ending:
            return 0
        return (game.board.key ^ game.ply << 16 ^ sum(game.status().encode()) << 1 | 1) & 0x3FFFFFFF

    def record(self) -> "Record":
        """The game as it is saved. It shares the game's own array of moves."""
        game, clock = self._game, self._game.clock
        ending = game.verdict or game.ending
        unseen = ending and (game.verdict or ending.kind == "as recorded")
        return {
            "start": game.start,
            "moves": game.moves,
            "ply": game.ply,
            "position": format_fen(game.board),
            "computer": sum([(game.players[side].kind == "computer") << side for side in (0, 1)]),
            "flipped": game.flipped,
            "verdict": [ending.result, ending.kind] if ending and unseen else None,
            "recorded": game.recorded,
            "clock": clock.control,
            "left": list(clock.banked),
            "earlier": clock.earlier,
            "tags": game.tags,
            "archived": max(0, game.archived),
        }

    def save(self, name: str, record: "Record") -> bool:
        if name in self.protected:
            return False
        try:
            self._storage.write(name, _pieces(record))
        except OSError as error:
            self._warn(name, "save", error)
            return False
        if name in self._failing:
            self._failing.remove(name)
            self._retry_ms = 0  # there is room again
        return True

    @property
    def archiving(self) -> bool:
        return bool(self._waiting) and (not self._retry_ms or self._archiving is not None)

    def keep(self, idle: bool = True) -> bool:
        """Does the next small piece of archiving, and says whether it did. Retries if `idle`."""
        if not (self.archiving or (self._waiting and idle and self._retry_is_due())):
            return False
        record = self._waiting[0]
        try:
            if self._archiving is None:
                self._make_room()
                self._archiving = add(self._storage, record, self._game.events.warn)
            for _ in self._archiving:
                return True
        except (OSError, MemoryError) as error:
            self._archiving = None
            self._failed_at = now()
            self._retry_ms = min(2 * self._retry_ms or _FIRST_RETRY_MS, _LAST_RETRY_MS)
            self._warn("the finished game", "archive", error)
            return False
        self._archiving, self._waiting, self._retry_ms = None, self._waiting[1:], 0
        self._failing = []
        if self._game.archived == -record["archived"]:
            self._game.archived = record["archived"]
            self.save(GAME_FILE, self.record())
        return True

    def finish(self) -> None:
        """Archives all that is waiting, or tries once more."""
        self._retry_ms = 0
        while self.keep(False):
            pass

    def _retry_is_due(self) -> bool:
        return since(self._failed_at) >= self._retry_ms

    def _warn(self, name: str, verb: str, error: Exception) -> None:
        if name not in self._failing:
            self._failing.append(name)
            cause = "memory ran short"
            if isinstance(error, OSError):
                cause = "the flash is full" if error.errno == 28 else f"storage error {error.errno}"
            self._game.events.warn(f"cannot {verb} {name}: {cause}; play goes on")


def _pieces(record: "Record") -> "Iterator[bytes]":
    # In pieces, so that a long game never needs a second copy of itself in memory.
    # Only a clock with a delay or two times needs format 2, so release 1.0 opens every other game.
    clock = record.get("clock", "")
    yield ('{"format": %d' % (GAME_FORMAT if "d" in clock or "/" in clock else 1)).encode()
    for key in sorted(record):
        if key != "moves":
            yield f', "{key}": {json.dumps(record[key])}'.encode()
    if "moves" in record:
        yield b', "moves": "'
        for start in range(0, len(record["moves"]), 128):
            yield binascii.hexlify(record["moves"][start : start + 128])
        yield b'"'
    yield b"}\n"
