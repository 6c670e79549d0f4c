"""Keeps the last unfinished game that was replaced, for `resume`."""

from ...rules.errors import InputError
from ...rules.fen import START
from ..menu import at_stake
from ..part import Activity
from .autosave import GAME_FILE
from .restore import checked_game, read, take_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ports import Record
    from ..session import Session

FILE = "glowpawn-resume.json"
# While `resume` exchanges two games, the one that is leaving is here: a power cut loses neither.
INCOMING = "glowpawn-resume-next.json"


def shelve(session: "Session") -> None:
    """Call this before replacing the game. A demo or a bare position never displaces a game."""
    game, autosave = session.game, session.autosave
    autosave.finish()
    if session.storage.size(INCOMING) is not None:
        settle(session)
    empty = not autosave.shelved and session.storage.size(FILE) is None
    if at_stake(game) or (empty and not game.ending and (game.moves or game.start != START)):
        record = autosave.record()
        autosave.shelved = None if autosave.save(FILE, record) else record


def bring_back(session: "Session") -> None:
    """Exchanges the shelved game with this one, or just brings it back if this one is over."""
    autosave = session.autosave
    autosave.finish()
    in_flash = autosave.shelved is None
    record = autosave.shelved or read(session, FILE, checked_game)
    if record is None:
        raise InputError("there is no game to resume")
    session.detach(Activity)  # which gives back the game that is to be exchanged
    leaving = autosave.record() if at_stake(session.game) else None
    if leaving:
        autosave.save(INCOMING, leaving)
    try:
        take_game(session, record)
    finally:
        if session.game.moves is record["moves"]:
            autosave.shelved = leaving  # until it is safely in its file
    if leaving:
        if settle(session):
            autosave.shelved = None
    elif in_flash and _same(record, read(session, GAME_FILE, checked_game)):
        try:
            session.storage.remove(FILE)
        except OSError:
            pass  # a spare copy does no harm


def settle(session: "Session") -> bool:
    """Completes an exchange, unless the saved game is still the one that was to leave."""
    incoming = read(session, INCOMING, checked_game)
    if incoming:
        try:
            if not _same(incoming, read(session, GAME_FILE, checked_game)):
                session.storage.rename(INCOMING, FILE)
                return True
            session.storage.remove(INCOMING)
        except OSError:
            pass  # it stays, and the next start tries again
    return False


def _same(one: "Record", other: "Record | None") -> bool:
    return other is not None and all(one[key] == other[key] for key in ("start", "moves", "ply"))
