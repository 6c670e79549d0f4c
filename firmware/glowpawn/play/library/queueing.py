"""Decides whether a change to the game is news for the library.

`game.kept["archived"]` is a mark of the ending that is in the library, so that it goes in once, and
the mark's negative while it waits to go in.
"""

import binascii
import time

from ...portable import DESKTOP, whole_number
from .personal import settings_of
from .record import record_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..game import Game
    from .keeper import Keeper


def ending_mark(game: "Game") -> int:
    """A number that tells this finished game from the same game ended otherwise; else 0."""
    if not game.ending:
        return 0
    moves = binascii.crc32(memoryview(game.moves)[: game.ply])
    return binascii.crc32(game.status().encode(), moves) >> 2 | 1


def note_change(session: "Keeper", kind: str) -> None:
    game, shared = session.own_game, session.storage.shared
    kept, mark = game.kept, ending_mark(game)
    archived = kept.get("archived", 0)
    if archived < 0 and mark != -archived:
        # The finished game is still waiting. It keeps the number, and this goes on without.
        kept = dict(kept)
        kept["number"], kept["archived"] = 0, -archived
        game.kept = kept
    ended = mark and mark != abs(archived) and ("date" in kept or not game.recorded)
    if "date" not in kept and (ended or kind == "move"):
        kept["date"] = "%04d.%02d.%02d" % time.localtime()[:3] if DESKTOP else ""
    if ended:
        kept["level"] = kept.get("level") or session.settings["level"]
        session.autosave.add(record_of(game))
        kept["archived"] = -mark
    elif shared and not (mark or game.refereed):
        # Any window may replace the file of the saved game, so the library has each move.
        played = kind == "move" and kept.get("moved")
        if played or kept.get("number"):
            session.autosave.add(record_of(game))
    if shared and kind == "ending":
        _share_rating(session)


def _share_rating(session: "Keeper") -> None:
    """The result that `level auto` is about to count adds to those of the other windows."""
    if session.settings.chosen.get("level") == "auto":
        stored = settings_of(session)
        for name, highest in (("auto_rating", 3000), ("auto_games", 9999)):
            value = whole_number(str(stored.get(name)))
            if value is not None and value <= highest:
                session.settings.chosen[name] = str(value)
