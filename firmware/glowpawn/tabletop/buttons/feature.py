"""Buttons or a joystick."""

from ...declare import WIRING, Feature, Setting
from ..pins import checked_buttons
from .keypad import connect

FEATURE = Feature(
    order=62,
    settings=[
        Setting(
            "buttons",
            "off",
            "off, five UP,DOWN,LEFT,RIGHT,SELECT or joystick X,Y,BUTTON",
            checked_buttons,
            "Buttons",
            WIRING,
            connect,
        )
    ],
)
