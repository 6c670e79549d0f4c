"""Online games. docs/link.md describes the requests."""

from ...declare import Command, Entry, Feature, Start
from ...play.worker import Worker
from . import lobby, requests
from .game import FILE

FEATURE = Feature(
    requests=[
        Command("online ID SIDE CLOCK", "begin the staged game as an online one", requests.begin),
        Command("play PLY MOVE", "play a move", requests.play, quick=True),
        Command("back PLY [REASON]", "go back to a ply", requests.back, quick=True),
        Command("times WHITE BLACK RUNNING", "set the clocks", requests.times, quick=True),
        Command("finish RESULT KIND", "end the game", requests.finish),
        Command("leave", "take the game off the board", requests.leave),
        Command("lobby [FIELDS]", "show news and choices at the table", lobby.show, quick=True),
    ],
    menu=[
        Entry("", "Play on Lichess", ">Play on Lichess", needs="lichess"),
        Entry("", "Play on Lichess", lobby.entries),
    ],
    starts=[Start("the online game", requests.restore, FILE)],
    displaces=[Worker],
)
