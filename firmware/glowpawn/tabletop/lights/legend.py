"""The commands that explain the lights: the legend, and a man's shape across the matrix."""

import binascii

from ...play.events import Event
from ...play.part import Part
from ...play.situation import Situation
from ...play.view import View
from ...portable import const, now, resource, since
from ...rules.errors import InputError
from ...rules.notation import square_named
from ...rules.spot import COLOUR_NAMES, KIND_NAMES, square_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_SHAPE_MS = const(2000)
# Pawn to king: a byte for each rank from the far one, with the a-file in its top bit.
_SHAPES = (
    "0000183c18183c7e 143c6efede1c3c7e 1830767e3c18187e "
    "dbdbff7e3c3c7eff 995a5a7e3c183c7e 187e1818dbff7e7e"
)


class _Shape(Part):
    """Fills the lights with one man, upright to the player, until time is up or anything moves."""

    name = "shape"

    def __init__(self, session: "Session", spot: int) -> None:
        self._session = session
        self._spot = spot
        self._began = now()
        self._views = 0

    def hear(self, event: Event) -> None:
        self._views += event.kind in ("view", "move", "new", "rewind")

    def update(self) -> None:
        if self._views > 1 or since(self._began) > _SHAPE_MS:  # attaching it made the first
            self._session.dismiss(self)

    def paint(self, view: View) -> None:
        if view.lights:
            view.cover()
            ranks = binascii.unhexlify(_SHAPES.split()[(self._spot & 7) - 1])
            for square in range(64):
                if ranks[7 - (square >> 3)] << (square & 7) & 128:
                    view.marks[square] = self._spot & 15


def shape(session: "Session", argument: str) -> None:
    wanted = Situation(session).wanted
    if wanted and not argument:
        spot, where = wanted, "Next"
    else:
        cursor = session.cursor
        lifted = cursor.picked is not None and not cursor.shown  # by hand, on a sensor board
        square = square_named(argument) if argument else cursor.picked if lifted else cursor.square
        spot, where = session.view(False).spots[square or 0], square_name(square or 0)
    if not spot:
        raise InputError("there is no piece on " + where)
    session.attach(_Shape(session, spot))
    session.say(f"{where}: {COLOUR_NAMES[spot >> 3 & 1]} {KIND_NAMES[spot & 7]}")
    if session.console and not session.chip:
        session.console.print_board()


def legend(session: "Session", _: str) -> None:
    session.say("Steady lights are men: White's bright, Black's dim. Marks blink.")
    with open(resource("tabletop/lights/legend.txt")) as file:
        for line in file:
            _, meaning, colour = line.strip().split("|")
            session.say(f"  {colour:<12}{meaning}")
