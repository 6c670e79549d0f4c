"""Lessons."""

from ...declare import Command, Entry, Feature
from ...play.worker import Worker
from .commands import choices, learn, send_course

FEATURE = Feature(
    order=43,
    commands=[Command("learn [NAME|next|verify]", "take a lesson, or list the course", learn)],
    requests=[Command("course [PLAYER]", "list the lessons and their stars", send_course)],
    menu=[Entry("Learn", "Lessons", choices)],
    displaces=[Worker],
)
