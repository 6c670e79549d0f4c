"""The opening trainer."""

from ...declare import Command, Entry, Feature
from ...play.worker import Worker
from .commands import choices, receive, train

FEATURE = Feature(
    order=43,
    commands=[Command("train [NAME]", "drill an opening repertoire, or list them", train)],
    requests=[Command("repertoire STEP [TEXT]", "install or remove one", receive, quick=True)],
    menu=[Entry("Learn", "Openings", choices)],
    displaces=[Worker],
)
