"""The lights."""

from ...declare import WIRING, Command, Entry, Feature, Setting
from ..pins import checked_layout, checked_map, checked_order
from .legend import legend, shape
from .options import make_lights
from .spotlight import light

FEATURE = Feature(
    order=61,
    commands=[
        Command("light SQUARE", "light one square in red, to check the wiring", light, quick=True),
        Command("legend", "say what the lights' colours mean", legend, long=True, quick=True),
        Command(
            "shape [SQUARE]",
            "draw that man, or the cursor's, across the lights",
            shape,
            at_once=True,
            quick=True,
        ),
    ],
    settings=[
        Setting(
            "theme",
            "wood",
            "wood, ocean, forest or colourblind: the board and its lights",
            "wood ocean forest colourblind",
            "Theme",
            "Board",
            make_lights,
        ),
        Setting(
            "view",
            "pieces",
            "pieces for a bare matrix, or guide under real pieces",
            "pieces guide",
            "View",
            "Board",
            make_lights,
        ),
        Setting(
            "brightness",
            "50",
            "0 to 100",
            (0, 100),
            "Brightness",
            "Board",
            make_lights,
            choices="10 20 30 40 50 60 70 80 90 100",
        ),
        Setting(
            "power",
            "400",
            "the most that the LEDs may draw, in mA",
            (100, 20000),
            "Power limit",
            WIRING,
            make_lights,
        ),
        Setting(
            "led_pin", "4", "the GPIO of the LED data line", (0, 54), "LED pin", WIRING, make_lights
        ),
        Setting(
            "led_order",
            "GRB",
            "GRB, RGB, GRBW and so on",
            checked_order,
            "Colour order",
            WIRING,
            make_lights,
        ),
        Setting(
            "led_layout",
            "a1-ranks-snake",
            "<a1|h1|a8|h8>-<ranks|files>-<snake|straight>",
            checked_layout,
            "LED layout",
            WIRING,
            make_lights,
        ),
        Setting(
            "led_grid",
            "squares",
            "squares, or corners for 9 by 9 LEDs",
            "squares corners",
            "LED grid",
            WIRING,
            make_lights,
        ),
        Setting(
            "led_per_square",
            "1",
            "LEDs under each square",
            (1, 8),
            "LEDs a square",
            WIRING,
            make_lights,
        ),
        Setting(
            "led_skip",
            "0",
            "unused LEDs between squares",
            (0, 8),
            "Gap in a row",
            WIRING,
            make_lights,
        ),
        Setting(
            "led_row_skip",
            "0",
            "unused LEDs between rows",
            (0, 16),
            "Gap between rows",
            WIRING,
            make_lights,
        ),
        Setting(
            "led_first",
            "0",
            "unused LEDs before the first square",
            (0, 16),
            "Gap at the start",
            WIRING,
            make_lights,
        ),
        Setting(
            "led_map",
            "off",
            "off, or each square's first LED: a1,b1,...,h8",
            checked_map,
            "LED map",
            WIRING,
            make_lights,
        ),
    ],
    menu=[Entry("This game", "Show this piece", "shape")],
)
