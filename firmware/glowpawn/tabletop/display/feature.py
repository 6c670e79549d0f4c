"""The small display."""

from ...declare import WIRING, Feature, Setting
from ..pins import checked_display
from .display import connect

FEATURE = Feature(
    order=64,
    settings=[
        Setting(
            "display",
            "off",
            "off, ssd1306 SDA,SCL or sh1106 SDA,SCL",
            checked_display,
            "Display",
            WIRING,
            connect,
        ),
        Setting(
            "display_flip",
            "off",
            "on or off: turn the display over",
            "on off",
            "Turn display",
            "Board",
            connect,
            needs="display",
        ),
    ],
)
