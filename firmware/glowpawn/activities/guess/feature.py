"""Guess the move."""

from ...declare import Command, Entry, Feature
from ...play.worker import Worker
from .famous import choices, famous
from .guessing import guess

FEATURE = Feature(
    order=43,
    commands=[
        Command(
            "guess [GAME] [SIDE]", "guess white's or black's moves, here or in a famous game", guess
        ),
        Command("famous [GAME]", "open a famous game, or list them", famous),
    ],
    menu=[Entry("Learn", "Guess the move", choices)],
    displaces=[Worker],
)
