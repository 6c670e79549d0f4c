"""What belongs to one player. Players count from 1, and the first has the files with no number."""

from ...portable import whole_number
from .files import read
from .record import SETTINGS_FILE, SETTINGS_FORMAT
from .settings_file import checked_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...ports import Record
    from .keeper import Keeper

PERSONAL = ("level", "auto_rating", "auto_games", "assist", "coach")  # settings
SIDES_TAG = "GlowpawnPlayers"  # White's number and Black's, with 0 for the computer


def current(session: "Keeper") -> int:
    return session.seated[0][0] if session.seated else 1


def own_file(session: "Keeper", name: str, player: int = 0) -> str:
    """What this player, or else the current one, has in place of the first player's file."""
    player = player or current(session)
    return name if player == 1 else name.replace("-", f"-player{player}-", 1)


def settings_of(session: "Keeper", player: int = 0) -> "Record":
    name = own_file(session, SETTINGS_FILE, player)
    return read(session, name, checked_settings, SETTINGS_FORMAT) or {}


def split_settings(session: "Keeper", values: "Record", changed: "Sequence[str]") -> None:
    """Saves the seated players' own settings, and leaves the first player's in `values`."""
    first, settings, two = settings_of(session, 1), session.settings, len(session.seated) > 1
    for side, (player, _) in enumerate(session.seated):
        own = first if player == 1 else settings_of(session, player)
        before = dict(own)
        for name in PERSONAL:
            if name == "assist" and two and name in changed:
                helped = settings[name] in ("both", ("white", "black")[side])
                if helped == (own.get(name, "off") == "off"):
                    own[name] = "both" if helped else "off"
            elif name in changed and not side:
                own[name] = settings[name]
        if player != 1 and own != before:
            session.autosave.save(own_file(session, SETTINGS_FILE, player), {"settings": own})
    for name in PERSONAL:
        values.pop(name, "")
        if name in first:
            values[name] = first[name]


def players_in(tag: str) -> list[int]:
    """Who played each side. A game from before there were players is the first one's."""
    numbers = [whole_number(word) or 0 for word in tag.split()]
    return numbers if len(numbers) == 2 and any(numbers) else [1, 1]
