"""The commands that begin a puzzle, a drill or a set-up. Each loads only what it needs."""

from ..play.declare import Command
from ..rules.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..play.session import Session


def _puzzle(session: "Session", argument: str) -> None:
    session.make_room()
    from .puzzles.choice import obey

    obey(session, argument.lower())


def _drill(session: "Session", argument: str) -> None:
    session.make_room()
    from .drills.drill import obey

    obey(session, argument.lower())


def _setup(session: "Session", argument: str) -> None:
    if argument.lower() not in ("", "clear", "start"):
        raise InputError("setup takes clear or start")
    session.make_room()
    from .editor.editor import edit

    edit(session, argument.lower())


def _place(session: "Session", _: str) -> None:
    if not session.part("sensors"):
        raise InputError("place needs a board with sensors")
    from ..tabletop.sensors.placing import guide

    guide(session)


COMMANDS = (
    Command("puzzle [THEME|themes|rating]", "set a puzzle near your puzzle rating", _puzzle),
    Command("drill [NAME]", "practise an ending against best defence, or list them", _drill),
    Command("setup [clear|start]", "set up a position, a man at a time", _setup),
    Command("place", "guide the real pieces to their squares, a kind at a time", _place),
)
