"""The settings of the display, the buzzer, resting and the clock's lights, and `mute`."""

from ..play.configure import change
from ..play.declare import Command, Setting
from .pins import checked_numbers, checked_wiring, refuse_clashes, wired

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..play.session import Session


def _make_display(session: "Session") -> None:
    refuse_clashes(session.settings, "display")
    kind, pins = wired(session.settings, "display")
    if session.chip and pins:
        session.make_room()
        from .display.display import Display

        oled = session.chip.display(kind, pins, session.settings["display_flip"] == "on")
        session.attach(Display(session, oled))
    else:
        session.detach("display")


def _make_sound(session: "Session") -> None:
    refuse_clashes(session.settings, "buzzer")
    pins = wired(session.settings, "buzzer")[1]
    if session.chip and pins:
        session.make_room()
        from .sound.tunes import Sound

        session.attach(Sound(session, session.chip.buzzer(pins[0])))
    else:
        session.detach("buzzer")


def _mute(session: "Session", _: str) -> None:
    change(session, {"sound": "off" if session.settings["sound"] == "on" else "on"})
    session.say("sound " + session.settings["sound"])


COMMANDS = (Command("mute", "turn the sound off, or on again", _mute, at_once=True),)
SETTINGS = (
    Setting(
        "display",
        "off",
        "off, ssd1306 SDA,SCL or sh1106 SDA,SCL",
        lambda text: checked_wiring(text, {"ssd1306": 2, "sh1106": 2}),
        _make_display,
    ),
    Setting("display_flip", "off", "on or off: turn the display over", "on off", _make_display),
    Setting(
        "buzzer",
        "off",
        "off, or the GPIO of a passive buzzer",
        lambda text: text if text == "off" else checked_numbers(text, 1, 54, "buzzer"),
        _make_sound,
    ),
    Setting("sound", "on", "on, or off to mute the buzzer", "on off"),
    Setting("rest", "10", "idle minutes before the board dims, or 0 for never", (0, 240)),
    Setting("clock_lights", "on", "on or off: the time left on the lights", "on off"),
)
