"""Find the square."""

from ...declare import Command, Entry, Feature
from ...play.worker import Worker
from .quiz import square

FEATURE = Feature(
    commands=[Command("square", "find ten named squares, against the clock", square)],
    menu=[Entry("Learn", "Find the square", "square")],
    displaces=[Worker],
)
