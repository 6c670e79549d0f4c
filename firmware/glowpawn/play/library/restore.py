"""Reads saved settings and games back, and sets aside a file that cannot be trusted."""

import binascii
import json
from array import array

from ...portable import const, quoted
from ...rules.errors import InputError
from ...rules.fen import format_fen, parse_fen
from ...rules.outcome import DRAW, MAX_PLIES, WINS
from ...rules.pgn.tags import checked_tags
from ..configure import declared
from ..game import PERSON, Ending
from ..time_control import clock_for
from .autosave import GAME_FORMAT, SETTINGS_FILE, SETTINGS_FORMAT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ...ports import Record
    from ..session import Session

_LARGEST_FILE = const(12000)
_LARGEST_NUMBER = const((1 << 30) - 1)
_VERDICTS = (
    "resignation",
    "agreement",
    "time forfeit",
    "timeout against insufficient material",
    "as recorded",
)


def read(session: "Session", name: str, check: "Callable[[Any], Record]") -> "Record | None":
    """A file's contents as `check` returns them, or None if it is missing or set aside."""
    storage = session.storage
    size = storage.size(name)
    if size is None:
        return None
    problem = "is damaged"
    try:
        with storage.open(name) as file:
            raw = file.read(min(size, _LARGEST_FILE))
        if raw[:3] == b"\xef\xbb\xbf":  # a Windows editor has been here
            raw = raw[3:]
        # A later format may be too big to read whole, but it too will open with its version.
        record = json.loads(raw if size <= _LARGEST_FILE else raw[: raw.index(b",")] + b"}")
        version = _whole(1 if record["format"] in ("1", 1) else record["format"])  # 1.0 too
        if version > (SETTINGS_FORMAT if name == SETTINGS_FILE else GAME_FORMAT):
            problem = "is from a newer release"
        elif version and size <= _LARGEST_FILE:
            return check(record)
    except (OSError, ValueError, TypeError, LookupError, AttributeError, RuntimeError):
        pass  # what JSON of the wrong shape raises, on one runtime or the other
    try:
        session.warn(f"{name} {problem}; it is kept as {storage.set_aside(name)}")
    except OSError:
        session.autosave.protected.append(name)
        session.warn(f"{name} {problem}; it is left alone, and nothing is saved over it")
    return None


def checked_settings(record: "Any") -> "Record":
    stored = dict(record["settings"].items())
    if any(not key or key.strip("abcdefghijklmnopqrstuvwxyz0123456789_") for key in stored):
        raise ValueError
    return stored


def take_settings(session: "Session", stored: "Record") -> None:
    """A name or a value that this release does not know stays in the file, for one that does."""
    for name in sorted(stored):
        setting = declared(name)
        if setting:
            try:
                value = setting.checked(str(stored[name]))
            except InputError:
                shown = quoted(str(stored[name]))
                session.warn(f"{name} cannot be {shown}, so it is {setting.default}")
                continue
            del stored[name]
            if value != setting.default:
                session.settings.chosen[name] = value
    session.autosave.unknown = stored


def checked_game(stored: "Any") -> "Record":
    """As `Autosave.record` gives it."""
    board = parse_fen(stored["start"])
    start = format_fen(board)
    raw = binascii.unhexlify(stored["moves"])
    moves = array("H", raw)
    ply = _whole(stored["ply"], len(moves))
    if len(raw) != 2 * len(moves) or len(moves) > MAX_PLIES:
        raise ValueError
    for index in range(len(moves) + 1):
        if index == ply and format_fen(board) != stored["position"]:
            raise ValueError
        if index < len(moves):
            board.make(moves[index])
    verdict, recorded = stored["verdict"], stored.get("recorded", "")
    if verdict is not None:
        result, kind = verdict
        if result not in (DRAW,) + WINS or kind not in _VERDICTS:
            raise ValueError
        if kind == "as recorded":
            recorded = result
    if recorded not in ("", "*", DRAW) + WINS:
        raise ValueError
    white, black = stored["left"]
    return {
        "start": start,
        "moves": moves,
        "ply": ply,
        "position": stored["position"],
        "computer": _whole(stored["computer"], 3),
        "flipped": stored["flipped"] is True,
        "verdict": verdict,
        "recorded": recorded,
        "clock": clock_for(stored["clock"]).control,
        "left": [_whole(white), _whole(black)],
        "earlier": [_whole(ms) for ms in stored.get("earlier", ())],
        "tags": checked_tags(stored["tags"]),
        "archived": _whole(stored["archived"]),
    }


def take_game(session: "Session", record: "Record") -> None:
    clock = clock_for(record["clock"])
    clock.banked, clock.earlier = list(record["left"]), record["earlier"]
    verdict = record["verdict"]
    session.game.begin(
        record["start"],
        record["moves"],
        record["ply"],
        [session.computer if record["computer"] >> side & 1 else PERSON for side in (0, 1)],
        clock,
        record["flipped"],
        record["recorded"],
        record["tags"],
        Ending(*verdict) if verdict and verdict[1] != "as recorded" else None,
        record["archived"],
    )


def _whole(value: object, highest: int = _LARGEST_NUMBER) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not 0 <= value <= highest:
        raise ValueError
    return value
