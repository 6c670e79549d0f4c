"""Reads the saved settings and game back, and sets aside a file that cannot be trusted."""

import binascii
import json
from array import array

from ..rules.fen import format_fen, parse_fen
from ..rules.outcome import DRAW, MAX_PLIES, WINS
from ..rules.tags import checked_tags
from .autosave import FORMAT, GAME_FILE, SETTINGS_FILE, Autosave
from .clock import Clock
from .game import BOTH
from .setting_rules import checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_LARGEST_FILE = 12000
_REASONS = (
    "resignation",
    "agreement",
    "time forfeit",
    "timeout against insufficient material",
    "as recorded",
)


def restore(saver: Autosave, say: "Callable[[str], None]") -> None:
    _load(saver, say, SETTINGS_FILE, _take_settings)
    if not _load(saver, say, GAME_FILE, _take_game):
        saver.game.use_clock(Clock(saver.settings["clock"]))
    saver.mark_saved()


def _load(
    saver: Autosave,
    say: "Callable[[str], None]",
    name: str,
    take: "Callable[[Autosave, Any], None]",
) -> bool:
    size = saver.storage.size(name)
    if size is None:
        return False
    problem = "is damaged"
    try:
        with saver.storage.open(name) as file:
            raw = file.read(min(size, _LARGEST_FILE))
        if raw[:3] == b"\xef\xbb\xbf":  # a Windows editor has been here
            raw = raw[3:]
        # A later format may be too big to read whole, but it too will open with its version.
        record = json.loads(raw if size <= _LARGEST_FILE else raw[: raw.index(b",")] + b"}")
        version = _whole(record["format"], 1 << 29)
        if version > FORMAT:
            problem = "is from a newer release"
        elif version == FORMAT and size <= _LARGEST_FILE:
            take(saver, record)
            return True
    except (OSError, ValueError, TypeError, LookupError, AttributeError, RuntimeError):
        pass  # what JSON of the wrong shape raises, on one runtime or the other
    try:
        say(f"warning: {name} {problem}; it is kept as {saver.storage.set_aside(name)}")
    except OSError:
        saver.protected.append(name)
        say(f"warning: {name} {problem}; it is left alone, and nothing is saved over it")
    return False


def _take_settings(saver: Autosave, record: "Any") -> None:
    stored = dict(record["settings"].items())
    values = {
        name: checked(name, str(stored.pop(name, default)))
        for name, default in saver.settings.values.items()
    }
    if any(not key or key.strip("abcdefghijklmnopqrstuvwxyz0123456789_") for key in stored):
        raise ValueError
    saver.settings.values, saver.unknown = values, stored


def _take_game(saver: Autosave, record: "Any") -> None:
    board = parse_fen(record["start"])
    raw = binascii.unhexlify(record["moves"])
    moves = array("H", raw)
    ply = _whole(record["ply"], len(moves))
    if len(raw) != 2 * len(moves) or len(moves) > MAX_PLIES:
        raise ValueError
    for index in range(len(moves) + 1):
        if index == ply and format_fen(board) != record["position"]:
            raise ValueError
        if index < len(moves):
            board.make(moves[index])
    verdict = record["verdict"]
    if verdict is not None:
        result, reason = verdict
        if result not in (DRAW, WINS[0], WINS[1]) or reason not in _REASONS:
            raise ValueError
        verdict = (result, reason)
    clock = Clock(checked("clock", record["clock"]))
    white, black = record["left"]
    clock.banked = [_whole(white, 1 << 29), _whole(black, 1 << 29)]
    archived = _whole(record["archived"], (1 << 30) - 1)
    saver.game.begin(
        parse_fen(record["start"]),
        _whole(record["computer"], BOTH),
        clock,
        moves=moves,
        ply=ply,
        verdict=verdict,
        tags=checked_tags(record["tags"]),
        flipped=record["flipped"] is True,
    )
    saver.archived = archived


def _whole(value: object, highest: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not 0 <= value <= highest:
        raise ValueError
    return value
