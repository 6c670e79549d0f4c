"""The games that are kept."""

from ...declare import Command, Entry, Feature
from ..commands.starting import resume
from . import listing

FEATURE = Feature(
    order=20,
    commands=[
        Command("resume", "bring back the unfinished game that was last replaced", resume),
        Command("pgn", "print the game", listing.pgn, long=True),
        Command("games [N]", "list the finished games, or open one", listing.games),
    ],
    requests=[Command("archive", "send the file of finished games", listing.send_archive)],
    menu=[Entry("Games", "Resume last game", "resume")],
)
