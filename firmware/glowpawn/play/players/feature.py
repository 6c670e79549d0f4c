"""The players."""

from ...declare import Command, Entry, Feature, Start
from . import commands, roster

FEATURE = Feature(
    order=47,
    commands=[
        Command("player [NAME]", "choose or add a player, or list them", commands.player),
        Command("versus NAME", "start a game in which that player has Black", commands.versus),
        Command("rename NAME", "change your name", commands.rename),
        Command("retire NAME", "take a player off the list, and lose nothing", commands.retire),
    ],
    requests=[Command("players", "list the players", commands.send_players, quick=True)],
    menu=[Entry("", "Players", commands.choices)],
    starts=[Start("the players", roster.restore, roster.FILE)],
)
