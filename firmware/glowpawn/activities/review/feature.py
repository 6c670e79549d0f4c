"""The review of a game, and playing its mistakes again."""

from ...declare import Command, Entry, Feature
from ...play.worker import Worker
from . import commands

FEATURE = Feature(
    order=41,
    commands=[
        Command("review", "judge every move of the game", commands.review),
        Command("retry [white|black]", "play your mistakes again", commands.retry),
    ],
    menu=[Entry("Learn", "Review the game", "review"), Entry("Learn", "Retry mistakes", "retry")],
    displaces=[Worker],
)
