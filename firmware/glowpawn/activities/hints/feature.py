"""Hints."""

from ...declare import Command, Feature
from .hint import hint

FEATURE = Feature(
    order=12,
    commands=[
        Command("hint [piece|move]", "suggest a piece to move, or the move", hint, quick=True)
    ],
)
