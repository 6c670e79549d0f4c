"""The lights' settings, and the command that checks their wiring."""

from ...play.declare import Command, Setting, square_named
from ...play.part import Part
from ...play.view import RED, View
from ...rules.errors import InputError
from ..pins import checked_layout, checked_numbers, refuse_clashes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def make_lights(session: "Session") -> None:
    from .strip import Lights

    settings, old = session.settings, session.tabletop.lights
    if session.console:  # at boot the lights come first, and what clashes with them is left out
        refuse_clashes(settings, "led_pin")
    lights = Lights(settings, session.chip)
    if old:
        old.darken()  # the new wiring may not reach all that the old one lit
    pieces = settings["view"] == "pieces" and settings["led_grid"] == "squares"
    session.tabletop.use(lights, pieces)


class _Spotlight(Part):
    """Lights one square of the unflipped board alone, until the next command."""

    name = "spotlight"

    def __init__(self, session: "Session", square: int) -> None:
        self._session = session
        self._square = square

    def intercept(self, word: str, line: str, source: str) -> bool:
        if word:
            self._session.detach(self.name)
        return False

    def paint(self, view: View) -> None:
        if view.lights:
            view.blank()
            view.marks[self._square] = RED
            view.flipped, view.final = False, True


def _light(session: "Session", argument: str) -> None:
    session.attach(_Spotlight(session, square_named(argument)))
    if session.console and not session.chip:
        session.console.print_board()


def _order(text: str) -> str:
    if "".join(sorted(text)) not in ("bgr", "bgrw"):
        raise InputError("led_order is an order of R, G, B and perhaps W, such as GRB or GRBW")
    return text.upper()


def _map(text: str) -> str:
    return text if text == "off" else checked_numbers(text, 64, 1023, "led_map")


COMMANDS = (Command("light SQUARE", "light one square in red, to check the wiring", _light),)
SETTINGS = tuple(
    Setting(name, default, help, rule, make_lights)
    for name, default, help, rule in (
        (
            "theme",
            "wood",
            "wood, ocean, forest or colourblind: the board and its lights",
            "wood ocean forest colourblind",
        ),
        ("view", "pieces", "pieces for a bare matrix, or guide under real pieces", "pieces guide"),
        ("brightness", "50", "0 to 100", (0, 100)),
        ("power", "400", "the most that the LEDs may draw, in mA", (100, 20000)),
        ("led_pin", "4", "the GPIO of the LED data line", (0, 54)),
        ("led_order", "GRB", "GRB, RGB, GRBW and so on", _order),
        (
            "led_layout",
            "a1-ranks-snake",
            "<a1|h1|a8|h8>-<ranks|files>-<snake|straight>",
            checked_layout,
        ),
        ("led_grid", "squares", "squares, or corners for 9 by 9 LEDs", "squares corners"),
        ("led_per_square", "1", "LEDs under each square", (1, 8)),
        ("led_skip", "0", "unused LEDs between squares", (0, 8)),
        ("led_row_skip", "0", "unused LEDs between rows", (0, 16)),
        ("led_first", "0", "unused LEDs before the first square", (0, 16)),
        ("led_map", "off", "off, or each square's first LED: a1,b1,...,h8", _map),
    )
)
