"""The command `set`, and the settings of the game and the computer."""

from ...portable import whole_number
from ...rules.errors import InputError
from ..configure import change, declarations, setting_named
from ..declare import Command, Setting
from ..time_control import clock_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..session import Session


def _set(session: "Session", argument: str) -> None:
    name, _, value = argument.replace("=", " ", 1).strip().partition(" ")
    name = name.lower()
    if value.strip():
        change(session, {name: value})
    elif not name and session.hand_over("set"):
        return
    for each in [setting_named(name)] if name else declarations(True):
        session.say(f"{each.name} {session.settings.chosen.get(each.name, each.default)}")


def _level(text: str) -> str:
    if text == "auto":
        return text
    level = whole_number(text)
    if level is None or level > 10:
        raise InputError("level is a whole number from 0 to 10, or auto")
    return str(level)


def _rethink(session: "Session") -> None:
    session.computer.restart()


def _reset_clock(session: "Session") -> None:
    activity = session.part("activity")
    owner = activity if getattr(activity, "borrowed", None) else session.game
    owner.use_clock(clock_for(session.settings["clock"]))


COMMANDS = (
    Command("set [NAME [VALUE]]", "settings, such as set level 3 (see help settings)", _set),
)
SETTINGS = (
    Setting("level", "5", "0 to 10, or auto to follow you", _level, _rethink),
    Setting("auto_rating", "900", "what level auto takes your rating to be", (0, 3000), _rethink),
    Setting("auto_games", "0", "how many games that rests on: 0 starts afresh", (0, 9999)),
    Setting(
        "movetime", "5", "seconds a move at level 10, when there is no clock", (1, 3600), _rethink
    ),
    Setting(
        "clock",
        "off",
        "off, minutes+seconds such as 5+3, 5d3 for a delay, or White's/Black's",
        lambda text: clock_for(text).control,
        _reset_clock,
    ),
    Setting("book", "on", "on or off: the opening book", "on off", _rethink),
    Setting("ponder", "on", "on or off: level 10 thinks on your time", "on off", _rethink),
    Setting("thinking", "on", "on or off: show depth, score and expected moves", "on off"),
    Setting("seed", "0", "0 varies the games; any other number repeats them", (0, 999999)),
)
