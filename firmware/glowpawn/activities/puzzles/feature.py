"""Rated puzzles."""

from ...declare import Command, Entry, Feature
from ...play.worker import Worker
from .commands import puzzle, send_rating
from .file import THEMES

_LABELS = {
    "any": "Any theme",
    "mate": "Any mate",
    "mate1": "Mate in one",
    "mate2": "Mate in two",
    "mate3": "Mate in three",
    "backrank": "Back rank",
    "material": "Win material",
    "discovery": "Discovered attack",
    "hanging": "Hanging piece",
    "quiet": "Quiet move",
}

FEATURE = Feature(
    order=40,
    commands=[
        Command(
            "puzzle [THEME|rating|mine]",
            "set a puzzle, or with mine your own mistakes (see puzzle themes)",
            puzzle,
        )
    ],
    requests=[Command("rating [PLAYER]", "send the puzzle rating", send_rating, quick=True)],
    menu=[
        Entry("Learn", "Puzzle", "puzzle"),
        *(
            Entry("Learn/Puzzle themes", _LABELS.get(theme, theme.title()), "puzzle " + theme)
            for theme in ["any", *THEMES.split()]
        ),
        Entry("Learn/Puzzle themes", "My rating", "puzzle rating"),
    ],
    displaces=[Worker],
)
