"""The games that are kept."""

from ...declare import Command, Entry, Feature
from . import choices, listing, position

FEATURE = Feature(
    order=20,
    commands=[
        Command("resume [N|list]", "go on with an unfinished game, or list them", listing.resume),
        Command("pgn", "print the game", listing.pgn, long=True),
        Command("games [N|all]", "list your finished games or all, or open one", listing.games),
    ],
    requests=[
        Command("archive", "send the file of finished games", listing.send_archive),
        Command("games", "list every game in the library", listing.send_games),
        Command("position N", "send where a game in the library stands", position.send_position),
    ],
    menu=[
        Entry("Games", "Resume last game", "resume"),
        Entry("Games", "Unfinished games", choices.unfinished_choices),
        Entry("Games", "Finished games", choices.finished_choices),
    ],
)
