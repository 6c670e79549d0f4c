"""Tasks that plug-ins set."""

from ...declare import Command, Feature
from ...play.worker import Worker
from .task import end_task, set_task

FEATURE = Feature(
    requests=[
        Command("task [FEN];TEXT", "set a task on a board of its own", set_task),
        Command("verdict solved|failed TEXT", "say how the task has ended", end_task, quick=True),
    ],
    displaces=[Worker],
)
