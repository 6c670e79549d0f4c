"""Small games."""

from ...declare import Command, Entry, Feature
from ...play.worker import Worker
from .game import small

_ENTRIES = {
    "Pawn wars": "pawns white",
    "Pawn wars as Black": "pawns black",
    "Pawn wars for two": "pawns two",
    "Be the queen": "queen white",
    "Stop the queen": "queen black",
    "Queen game for two": "queen two",
}

FEATURE = Feature(
    order=43,
    commands=[Command("small [GAME] [SIDE]", "play pawns or queen, as white, black or two", small)],
    menu=[Entry("Learn/Small games", label, "small " + line) for label, line in _ENTRIES.items()],
    displaces=[Worker],
)
