"""Builds the lights, the keypad and the tracker from the settings."""

from ..play.session import Session
from ..play.settings import Settings, wired
from ..rules.errors import InputError
from .lights import Lights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ports import Chip
    from .keypad import Keypad
    from .tracker import Tracker

    Parts = tuple[Lights, Keypad | None, Tracker | None]

_LIGHT_SETTINGS = ("led", "theme", "brightness", "power")


def assemble(session: Session, chip: "Chip | None") -> "Parts":
    """At boot, a part that cannot be made is left out with a warning."""
    try:
        parts: Parts = (Lights(session.settings, chip), None, None)
    except (ValueError, OSError) as error:
        session.notices.append(f"warning: the lights are off: {error}")
        parts = (Lights(Settings(), None), None, None)
    for name in ("buttons", "sensors"):
        try:
            parts = rebuild(session, chip, parts, [name])
        except InputError as error:
            session.notices.append(f"warning: the {name} are off: {error}")
    return parts


def rebuild(session: Session, chip: "Chip | None", parts: "Parts", names: list[str]) -> "Parts":
    """Remakes the parts that these settings affect, or raises InputError."""
    settings = session.settings
    lights, keypad, tracker = parts
    for name in names:
        _check_clashes(settings, name)
    try:
        if any(name.split("_")[0] in _LIGHT_SETTINGS for name in names):
            lights = Lights(settings, chip)
        if "buttons" in names:
            keypad = None
            kind, pins = wired(settings, "buttons")
            if chip and pins:
                session.make_room()
                from .keypad import Keypad

                keypad = Keypad(session, chip.buttons(kind, pins))
        if any(name.startswith("sensor") for name in names):
            tracker = None
            kind, pins = wired(settings, "sensors")
            if chip and pins:
                session.make_room()
                from .tracker import Tracker

                tracker = Tracker(
                    session, chip.sensors(kind, pins, settings["sensor_active"] == "high")
                )
    except (ValueError, OSError) as error:
        raise InputError(str(error)) from None
    if any(name.startswith("led_") for name in names):
        parts[0].darken()  # the new wiring may not reach all that the old one lit
    return lights, keypad, tracker


def _check_clashes(settings: Settings, name: str) -> None:
    used = {part: wired(settings, part)[1] for part in ("buttons", "sensors")}
    used["led_pin"] = [settings.number("led_pin")]
    for pin in used.pop(name, []):
        for other, pins in used.items():
            if pin in pins:
                raise InputError(f"pin {pin} is already used by {other}")
