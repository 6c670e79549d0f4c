"""The settings of the buttons, the sensors and the chip, and the command that finds the wiring."""

from ..play.declare import Command, Setting
from ..rules.errors import InputError
from .pins import checked_layout, checked_wiring, refuse_clashes, wired

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..play.session import Session


def _make_keypad(session: "Session") -> None:
    refuse_clashes(session.settings, "buttons")
    kind, pins = wired(session.settings, "buttons")
    if session.chip and pins:
        session.make_room()
        from .buttons.keypad import Keypad

        session.attach(Keypad(session, session.chip.buttons(kind, pins)))
    else:
        session.detach("buttons")


def _make_tracker(session: "Session") -> None:
    settings = session.settings
    refuse_clashes(settings, "sensors")
    kind, pins = wired(settings, "sensors")
    if session.chip and pins:
        session.make_room()
        from .sensors.tracker import Tracker

        sensors = session.chip.sensors(kind, pins, settings["sensor_active"] == "high")
        session.attach(Tracker(session, sensors))
    else:
        session.detach("sensors")


def _set_speed(session: "Session") -> None:
    if session.chip:
        session.chip.set_turbo(session.settings["turbo"] == "on")


def _calibrate(session: "Session", argument: str) -> None:
    part = argument.lower()
    if part not in ("", "leds", "sensors"):
        raise InputError("calibrate takes nothing, leds or sensors")
    if session.chip is None:
        raise InputError("calibrate needs a board: this is a desktop")
    session.make_room()
    from ..activities.activity import Conversation
    from .calibrate.dialogue import calibrate

    session.attach(Conversation(session, calibrate(session, session.chip, part)))


COMMANDS = (Command("calibrate [leds|sensors]", "work out the wiring", _calibrate, long=True),)
SETTINGS = (
    Setting(
        "buttons",
        "off",
        "off, five UP,DOWN,LEFT,RIGHT,SELECT or joystick X,Y,BUTTON",
        lambda text: checked_wiring(text, {"five": 5, "joystick": 3}),
        _make_keypad,
    ),
    Setting(
        "sensors",
        "off",
        "off, or matrix, 595, 165, 4067, 4067en or mcp23017 and then its pins",
        lambda text: checked_wiring(
            text, {"matrix": 16, "595": 11, "165": 3, "4067": 8, "4067en": 9, "mcp23017": 2}
        ),
        _make_tracker,
    ),
    Setting("sensor_layout", "a1-ranks-straight", "as led_layout", checked_layout, _make_tracker),
    Setting(
        "sensor_active",
        "low",
        "low or high: the level that means a piece",
        "low high",
        _make_tracker,
    ),
    Setting("turbo", "off", "on or off: run the chip at its highest rating", "on off", _set_speed),
)
