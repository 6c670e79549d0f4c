"""Keeps the last unfinished game that was replaced, for `resume`."""

from ...rules.errors import InputError
from ...rules.fen import START
from .autosave import GAME_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ports import Record
    from ..game import Game
    from ..session import Session

FILE = "glowpawn-resume.json"
# While `resume` exchanges two games, the one that is leaving is here: a power cut loses neither.
INCOMING = "glowpawn-resume-next.json"


def at_stake(game: "Game") -> bool:
    """Whether a person has an unfinished game here, with a move of theirs in it."""
    people = [player.kind for player in game.players].count("person")
    if game.ending or len(game.recorded) > 1 or not people:
        return False
    first_mover = game.players[game.board.turn ^ game.ply & 1]
    return len(game.moves) > (first_mover.kind != "person" and not game.recorded)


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


def resume(session: "Session") -> None:
    """Exchanges the shelved game with this one, or just brings it back if this one is over."""
    from .restore import checked_game, read, take_game

    autosave = session.autosave
    autosave.finish()
    in_flash = autosave.shelved is None
    record = autosave.shelved or read(session, FILE, checked_game)
    if record is None:
        raise InputError("there is no game to resume")
    session.detach("activity")  # which gives back the game that is to be exchanged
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
    from .restore import checked_game, read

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
