"""Goes on with an unfinished game."""

from ...portable import whole_number
from ...rules.errors import InputError, refusal
from ..configure import change
from ..part import Activity
from .files import DAMAGE
from .opening import open_library
from .personal import current
from .restore import checked_game, take_game
from .shelf import at_stake, shelve
from .unfinished import checksum, latest_place, place_of, places, remove_unfinished, stored_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ports import Record
    from ..session import Session


def bring_back(session: "Session", argument: str) -> None:
    """Brings back the game with this number, or else the one that was last replaced."""
    number = whole_number(argument)
    if argument and not number:
        raise InputError("resume takes nothing, list, or a game's number")
    storage, game = session.storage, session.own_game
    with storage:
        session.autosave.finish()
        open_library(session)
        if number and number == game.kept.get("number") and at_stake(game):
            shelve(session)  # The library may have an earlier state of it.
        record = _waiting(session, number) or filed(session, number)
        if record and not (number or _is_own(session, record)):
            record = _latest_own(session)
    if not record:
        if number:
            raise refusal(f"there is no unfinished game {number}", "resume list")
        raise InputError("there is no game to resume")
    if not _is_own(session, record):
        raise refusal(f"game {number} is another player's", "player")
    session.detach(Activity)
    spare = record["kept"].get("number") == -1
    if at_stake(game):
        shelve(session)
    level = record["kept"].get("level", "").split(" ")[0]
    changed = record["computer"] and level and level != session.settings["level"]
    if changed:
        change(session, {"level": level})
    if spare:
        record = dict(record, kept=dict(record["kept"], number=0))
    take_game(session, record)
    if changed:
        session.say(f"The level is {level} again, as it was in this game.")
    if spare:
        try:
            remove_unfinished(storage, 0)
        except OSError:
            pass  # A spare copy does no harm.


def _is_own(session: "Session", record: "Record") -> bool:
    """A demo or a bare position is anyone's."""
    kept = record["kept"]
    players = [number for number, _ in kept.get("players", ())] or [1]
    return current(session) in players or kept.get("number") == -1


def _latest_own(session: "Session") -> "Record | None":
    for number, _, _ in places(session.storage):
        if number not in (0, session.own_game.kept.get("number")):
            record = filed(session, number)
            if record and _is_own(session, record):
                return record
    return None


def _waiting(session: "Session", number: int | None) -> "Record | None":
    """A game for which the flash has had no room."""
    for record in reversed(session.autosave.waiting):
        kept = record["kept"]
        wanted = kept.get("number") == number if number else kept is not session.own_game.kept
        if wanted and not record["ending"]:
            return record
    return None


def filed(session: "Session", number: int | None) -> "Record | None":
    storage, here = session.storage, session.own_game.kept.get("number") or -1
    found = place_of(storage, number) if number else latest_place(storage, here)
    if not found:
        return None
    try:
        record = checked_game(stored_at(storage, found))
    except DAMAGE:
        raise refusal(f"game {found[0]} is damaged", "resume list") from None
    record["kept"].update({"number": found[0] or -1, "base": checksum(record)})
    return record
