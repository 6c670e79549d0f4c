"""Online games. docs/link.md describes the requests."""

from ...declare import Command, Feature, Start
from ...play.worker import Worker
from . import requests
from .game import FILE

FEATURE = Feature(
    requests=[
        Command("online ID SIDE CLOCK", "begin the staged game as an online one", requests.begin),
        Command("play PLY MOVE", "play a move", requests.play, quick=True),
        Command("back PLY [REASON]", "go back to a ply", requests.back, quick=True),
        Command("times WHITE BLACK RUNNING", "set the clocks", requests.times, quick=True),
        Command("finish RESULT KIND", "end the game", requests.finish),
        Command("leave", "take the game off the board", requests.leave),
    ],
    starts=[Start("the online game", requests.restore, FILE)],
    displaces=[Worker],
)
