"""Puts the buzzer to work, and the commands `mute` and `beep`."""

from ...play.configure import change
from ...rules.errors import InputError
from ..pins import refuse_clashes, wired
from .tunes import CHECK, Sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def connect(session: "Session") -> None:
    refuse_clashes(session.settings, "buzzer")
    pins = wired(session.settings, "buzzer")[1]
    if session.chip and pins:
        session.attach(Sound(session, session.chip.buzzer(pins[0])))
    else:
        session.detach(Sound)


def mute(session: "Session", _: str) -> None:
    change(session, {"sound": "off" if session.settings["sound"] == "on" else "on"})
    session.say("sound " + session.settings["sound"])


def beep(session: "Session", _: str) -> None:
    sound = session.find(Sound)
    if not sound or session.settings["sound"] == "off":
        raise InputError("the sound is off" if sound else "this board has no buzzer set")
    sound.tune = CHECK
