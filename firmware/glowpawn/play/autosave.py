"""Keeps the game and the settings in flash. docs/formats.md describes the files."""

import binascii
import json

from ..rules.fen import format_fen
from .game import NEW, Game
from .settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from ..ports import Storage

GAME_FILE = "glowpawn-game.json"
SETTINGS_FILE = "glowpawn-settings.json"
FORMAT = 1


class Autosave:
    """Call `flush` whenever there is time to write. `restore.py` reads the files back."""

    def __init__(
        self, storage: "Storage", game: Game, settings: Settings, say: "Callable[[str], None]"
    ) -> None:
        self.storage = storage
        self.game = game
        self.settings = settings
        self.archived = 0  # a mark of the ending that is in the archive, so that it goes in once
        self._say = say
        self._game_revision = self._settings_revision = 0
        self.protected: list[str] = []  # files that could be neither read nor set aside
        self._failing: list[str] = []
        self.unknown: dict[str, Any] = {}  # settings of a later release, kept for it
        game.watchers.append(self._on_game)

    def flush(self) -> None:
        if self._settings_revision != self.settings.revision:
            self._settings_revision = self.settings.revision
            values = dict(self.unknown)
            values.update(self.settings.values)
            self._save(SETTINGS_FILE, {"settings": values})
        if self._game_revision != self.game.revision:
            self._game_revision = self.game.revision
            self._save(GAME_FILE, self._game_record())

    def mark_saved(self) -> None:
        self._game_revision = self.game.revision

    @property
    def ending(self) -> int:
        """A number that tells this finished game from the same game ended otherwise; else 0."""
        game = self.game
        return game.board.key ^ (game.ply << 8) ^ len(game.status()) | 1 if game.result else 0

    def mark_archived(self, ending: int) -> None:
        self.archived = ending
        self._game_revision = -1

    def _on_game(self, event: str) -> None:
        if event == NEW:  # a game that is loaded already finished was not played here
            self.archived = self.ending

    def _game_record(self) -> "dict[str, Any]":
        game = self.game
        return {
            "start": game.start,
            "ply": game.ply,
            "position": format_fen(game.board),
            "computer": game.computer,
            "flipped": game.flipped,
            "verdict": game.verdict,
            "clock": game.clock.control,
            "left": game.clock.banked,
            "tags": game.tags,
            "archived": self.archived,
        }

    def _pieces(self, name: str, record: "dict[str, Any]") -> "Iterator[bytes]":
        # In pieces, so that a long game never needs a second copy of itself in memory.
        yield ('{"format": %d' % FORMAT).encode()
        for key in sorted(record):
            yield f', "{key}": {json.dumps(record[key])}'.encode()
        if name == GAME_FILE:
            yield b', "moves": "'
            moves = self.game.moves
            for start in range(0, len(moves), 128):
                yield binascii.hexlify(moves[start : start + 128])
            yield b'"'
        yield b"}\n"

    def _save(self, name: str, record: "dict[str, Any]") -> None:
        if name in self.protected:
            return
        try:
            self.storage.write(name, self._pieces(name, record))
        except OSError as error:
            if name not in self._failing:
                self._failing.append(name)
                self._say(f"warning: cannot save {name}: {cause(error)}; play goes on")
        else:
            if name in self._failing:
                self._failing.remove(name)


def cause(error: OSError) -> str:
    return "the flash is full" if error.errno == 28 else f"storage error {error.errno}"
