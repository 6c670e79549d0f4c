"""Colours on lifting."""

from ...declare import Entry, Feature, Setting
from .assistant import engage

FEATURE = Feature(
    order=60,
    settings=[
        Setting(
            "assist",
            "off",
            "off, white, black or both: colour a lifted man's moves by how good they are",
            "off white black both",
            "Move colours",
            "Game",
            engage,
        )
    ],
    menu=[Entry("Learn", "Move colours", "=assist")],
)
