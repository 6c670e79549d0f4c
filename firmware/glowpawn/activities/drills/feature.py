"""The basic endings, against best defence."""

from ...declare import Command, Entry, Feature
from ...play.worker import Worker
from .drill import drill

_LABELS = {
    "queen": "Queen",
    "rook": "Rook",
    "rooks": "Two rooks",
    "bishops": "Two bishops",
    "knight": "Bishop and knight",
    "pawn": "King and pawn",
    "defend": "Stop a pawn",
}

FEATURE = Feature(
    order=42,
    commands=[
        Command("drill [NAME]", "practise an ending against best defence, or list them", drill)
    ],
    menu=[Entry("Learn/Endgame drills", label, "drill " + name) for name, label in _LABELS.items()],
    displaces=[Worker],
)
