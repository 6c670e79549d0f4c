"""Setting up a position."""

from ...declare import Command, Entry, Feature
from ...play.worker import Worker
from .editor import setup

FEATURE = Feature(
    order=44,
    commands=[Command("setup [clear|start]", "set up a position, a man at a time", setup)],
    menu=[Entry("Learn", "Set up a position", "setup", needs="cursor")],
    displaces=[Worker],
)
