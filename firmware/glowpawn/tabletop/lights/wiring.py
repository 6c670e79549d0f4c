"""Where each square's LEDs are on the strip, and how bright they may be."""

from ...play.settings import Settings
from ...portable import const, zeros
from ...rules.errors import InputError
from ..layout import place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

IDLE_MA = 1  # an LED's own chip, even when dark
CHANNEL_MA = 20  # one colour at full
_MAX_LEDS = const(1100)


class Wiring:
    """`places` is where each square's LEDs start. The strip has `count` LEDs and `size` bytes."""

    def __init__(self, settings: Settings) -> None:
        self.corners = settings["led_grid"] == "corners"
        each = 4 if self.corners else settings.number("led_per_square")
        self._order = order = settings["led_order"]
        self.places = zeros("H", 64 * each)
        for square, numbers in enumerate(_led_numbers(settings)):
            for index, number in enumerate(numbers):
                self.places[square * each + index] = number * len(order)
        self.count = max(self.places) // len(order) + 1
        if self.count > _MAX_LEDS:
            raise InputError(f"that makes {self.count} LEDs; the most is {_MAX_LEDS}")
        self.size = self.count * len(order)
        spare = settings.number("power") - self.count * IDLE_MA
        if spare <= 0:
            raise InputError(
                f"{self.count} LEDs draw more than power allows even when dark: raise power first"
            )
        self.allowed = spare * 255 // CHANNEL_MA
        self._brightness = settings.number("brightness")

    def inks(self, colours: bytes) -> bytes:
        """Red, green and blue triples as the bytes that an LED is sent."""
        return bytes(
            [
                0 if name == "W" else gamma(colours[start + "RGB".index(name)], self._brightness)
                for start in range(0, len(colours), 3)
                for name in self._order
            ]
        )


def gamma(value: int, brightness: int) -> int:
    """x to the power 2.2, as x * x * (4 + x) / 5: whole numbers come out alike on every chip."""
    x = value * brightness // 100
    level = (x * x * (1020 + x) + 162562) // 325125
    # A colour that is on at all stays on, or dim pieces would vanish at low brightness.
    return level or int(value > 24 and brightness > 0)


def _led_numbers(settings: Settings) -> "Iterator[list[int]]":
    layout = settings["led_layout"]
    corners = settings["led_grid"] == "corners"
    size = 9 if corners else 8
    each = 1 if corners else settings.number("led_per_square")
    pitch = each + settings.number("led_skip")
    row_pitch = pitch * (size - 1) + each + settings.number("led_row_skip")
    first = settings.number("led_first")

    def number(file: int, rank: int) -> int:
        row, along = place(layout, file, rank, size)
        return first + row * row_pitch + along * pitch

    mapped = [] if settings["led_map"] == "off" else settings["led_map"].split(",")
    for square in range(64):
        file, rank = square & 7, square >> 3
        if corners:
            yield [number(file + (corner & 1), rank + (corner >> 1)) for corner in range(4)]
        else:
            start = int(mapped[square]) if mapped else number(file, rank)
            yield list(range(start, start + each))
