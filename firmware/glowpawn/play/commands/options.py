"""The command `set`, and the settings of the game and the computer."""

from ...engine.ratings import describe
from ...portable import whole_number
from ...rules.errors import InputError
from ..configure import all_settings, change, setting_named
from ..time_control import clock_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..session import Session


def set_or_show(session: "Session", argument: str) -> None:
    name, _, value = argument.replace("=", " ", 1).strip().partition(" ")
    name = name.lower()
    if value.strip():
        change(session, {name: value})
    elif not name and session.hand_over("set"):
        return
    for each in [setting_named(name)] if name else all_settings():
        session.say(f"{each.name} {session.settings.chosen.get(each.name, each.default)}")


def checked_level(text: str) -> str:
    if text == "auto":
        return text
    level = whole_number(text)
    if level is None or level > 10:
        raise InputError("level is a whole number from 0 to 10, or auto")
    return str(level)


def rethink(session: "Session") -> None:
    session.computer.restart()


def level_label(level: str) -> str:
    return describe(level).replace(", about", "")


def checked_clock(text: str) -> str:
    return clock_for(text).control


def reset_clock(session: "Session") -> None:
    session.own_game.use_clock(clock_for(session.settings["clock"]))
