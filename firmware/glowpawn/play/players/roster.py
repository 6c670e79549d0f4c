"""The list of players, and who is sitting at the board. docs/formats.md gives the file."""

from ...portable import const, quoted
from ...rules.errors import InputError, refusal
from ...rules.pgn.tags import checked_tags
from ...text import harmless
from ..configure import change, setting_named
from ..library.files import read, whole
from ..library.personal import PERSONAL, settings_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...ports import Record
    from ..session import Session

FILE = "glowpawn-players.json"
_MOST = const(16)
_LONGEST_NAME = const(40)


class Roster:
    """A player's number is their place in `names`, from 1. One who has `retired` keeps it."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        stored = read(session, FILE, _checked, 1) or {}
        self.names: list[str] = stored.get("names", [])
        self.retired: list[int] = stored.get("retired", [])
        self.seated: list[int] = stored.get("seated", [])

    def present(self) -> list[tuple[int, str]]:
        return [each for each in enumerate(self.names, 1) if each[0] not in self.retired]

    def find(self, name: str) -> int:
        """A player's number, or 0."""
        for number, known in enumerate(self.names, 1):
            if known.lower() == name.lower():
                return number
        return 0

    def named(self, name: str) -> int:
        number = self.find(name)
        if not number or number in self.retired:
            raise refusal(f"there is no player {quoted(name)}", "player")
        return number

    def admit(self, name: str) -> int:
        """Finds a player, or adds one."""
        number = self.find(name)
        if number in self.retired:
            self.retired.remove(number)
        if not number:
            if len(self.names) >= _MOST:
                raise refusal(f"a board knows at most {_MOST} players", "rename NAME")
            self.names.append(name)
        return number or len(self.names)

    def save(self) -> bool:
        record = {"names": self.names, "retired": self.retired, "seated": self.seated}
        return self._session.autosave.save(FILE, record)


def _checked(stored: "Any") -> "Record":
    names = [checked_tags({"White": name})["White"] for name in stored["names"]]
    seated = [whole(number - 1, len(names) - 1) + 1 for number in stored["seated"]]
    if not 1 <= len(seated) <= 2:
        raise ValueError
    return {"names": names, "retired": [whole(x) for x in stored["retired"]], "seated": seated}


def checked_name(text: str) -> str:
    name = " ".join(harmless(text).split())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise InputError(f"a name is from 1 to {_LONGEST_NAME} characters")
    return name


def seat(session: "Session", roster: Roster) -> None:
    """Takes on the settings of those who are seated. Of two, the first has White."""
    session.seated = [(number, roster.names[number - 1]) for number in roster.seated]
    stored = [settings_of(session, number) for number in roster.seated]
    if len(stored) > 1:
        white, black = [each.get("assist", "off") != "off" for each in stored]
        stored[0]["assist"] = ("off", "white", "black", "both")[white + 2 * black]
    changes = {}
    for name in PERSONAL:
        setting = setting_named(name)
        try:
            value = setting.checked(str(stored[0].get(name, setting.default)))
        except InputError as error:
            session.warn(str(error))
            value = setting.default
        if value != session.settings[name]:
            changes[name] = value
    if changes:
        change(session, changes)
    session.events.emit("seated", names=[name for _, name in session.seated])
    session.events.emit("players", whose=session.own_game.owner)


def restore(session: "Session") -> None:
    roster = Roster(session)
    if roster.seated:
        seat(session, roster)


def stand_up(session: "Session") -> None:
    """The second of two players leaves the board."""
    with session.storage:
        roster = Roster(session)
        roster.seated = [roster.admit(session.seated[0][1])]
        roster.save()
    seat(session, roster)
