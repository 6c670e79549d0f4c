"""Warnings before a blunder."""

from ...declare import Entry, Feature, Setting
from .coach import engage

FEATURE = Feature(
    order=60,
    settings=[
        Setting(
            "coach",
            "off",
            "on or off: warn before a blunder stands",
            "on off",
            "Coach",
            "Game",
            engage,
        )
    ],
    menu=[Entry("Learn", "Coach", "=coach")],
)
