"""The buzzer."""

from ...declare import WIRING, Command, Feature, Setting
from ..pins import checked_buzzer
from .commands import beep, connect, mute

FEATURE = Feature(
    order=65,
    commands=[
        Command("mute", "turn the sound off, or on again", mute, at_once=True, quick=True),
        Command("beep", "sound the buzzer, to check the wiring", beep, quick=True),
    ],
    settings=[
        Setting(
            "buzzer",
            "off",
            "off, or the GPIO of a passive buzzer",
            checked_buzzer,
            "Buzzer",
            WIRING,
            connect,
        ),
        Setting(
            "sound",
            "on",
            "on, or off to mute the buzzer",
            "on off",
            "Sound",
            "Board",
            needs="buzzer",
        ),
    ],
)
