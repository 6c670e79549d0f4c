"""Stepping through a game, and analysing it."""

from ...declare import Command, Entry, Feature
from ...play.worker import Worker
from . import commands, line

FEATURE = Feature(
    order=46,
    commands=[
        Command("next [mistake]", "step forward through the game", commands.step_on),
        Command("back [mistake]", "step back, keeping the game", commands.step_back),
        Command("goto N|N...|start|end", "jump to White's or Black's move N", commands.goto),
        Command("why", "step through what punishes a marked move", commands.why),
        Command("better", "step through what was better", commands.better),
        Command("analyse", "show the best three lines, until stop", commands.analyse),
        Command("analyze", "the same", commands.analyse),
        Command("opening", "name the opening", commands.name_opening, quick=True),
    ],
    requests=[Command("line PLY", "show the staged line, for analysis", line.show_line)],
    menu=[
        Entry("Learn", "Step through", "goto start"),
        Entry("Learn", "Analyse", "analyse"),
        Entry("This game", "Name the opening", "opening"),
    ],
    displaces=[Worker],
)
