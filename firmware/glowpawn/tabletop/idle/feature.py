"""Resting, and the time left on the lights."""

from ...declare import Feature, Setting, Start
from .watch import start

FEATURE = Feature(
    order=66,
    settings=[
        Setting(
            "rest",
            "10",
            "idle minutes before the board dims, or 0 for never",
            (0, 240),
            "Rest, minutes",
            "Board",
            choices="0 2 5 10 15 30 60",
        ),
        Setting(
            "clock_lights",
            "on",
            "on or off: the time left on the lights",
            "on off",
            "Clock lights",
            "Board",
        ),
    ],
    starts=[Start("resting", start)],
)
