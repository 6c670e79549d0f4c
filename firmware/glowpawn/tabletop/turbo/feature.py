"""The chip's speed."""

from ...declare import WIRING, Feature, Setting
from .speed import set_speed

FEATURE = Feature(
    order=68,
    settings=[
        Setting(
            "turbo",
            "off",
            "on or off: run the chip at its highest rating",
            "on off",
            "Top speed",
            WIRING,
            set_speed,
        )
    ],
)
