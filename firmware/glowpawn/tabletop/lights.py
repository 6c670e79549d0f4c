"""Turns a scene into the strip's bytes, and sends them if they differ from what it has."""

from ..play.settings import Settings
from ..viper import const, micropython, ptr8, ptr16

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ports import Chip

# The `recipe` buffer: the gamma table, then these.
_OFFSETS = const(256)  # of red, green and blue within an LED's bytes
_WIDTH = const(259)  # bytes an LED
_PER_SQUARE = const(260)


@micropython.viper
def _colour(frame: ptr8, shades: ptr8, colours: ptr8, turn: int) -> int:
    for square in range(64):
        for channel in range(3):
            frame[3 * (square ^ turn) + channel] = colours[3 * shades[square] + channel]
    return 0


@micropython.viper
def _paint(out: ptr8, size: int, frame: ptr8, leds: ptr16, recipe: ptr8, allowed: int) -> int:
    """Dims the frame as a whole if its bytes would add up to more than `allowed`."""
    for index in range(size):
        out[index] = 0
    each = recipe[_PER_SQUARE]
    for square in range(64):
        for channel in range(3):
            value = recipe[frame[3 * square + channel]]
            for index in range(square * each, square * each + each):
                at = leds[index] * recipe[_WIDTH] + recipe[_OFFSETS + channel]
                if value > out[at]:  # squares share the LEDs at their corners
                    out[at] = value
    total = 0
    for index in range(size):
        total += out[index]
    if total > allowed:
        for index in range(size):
            out[index] = out[index] * allowed // total
    return 0


class Lights:
    """`frame` is red, green and blue for each square of the physical board."""

    def __init__(self, settings: Settings, chip: "Chip | None") -> None:
        from .themes import palette
        from .wiring import Wiring

        wiring = Wiring(settings)
        self.strip = chip.strip(settings.number("led_pin"), wiring.size) if chip else None
        self.frame = bytearray(192)
        self._leds, self._recipe, self._allowed = wiring.leds, wiring.recipe, wiring.allowed
        self._colours = bytearray(palette(settings["theme"]))
        self._next = bytearray(wiring.size if chip else 0)
        self._stale = True

    def show(self, shades: bytearray, flipped: bool) -> None:
        _colour(self.frame, shades, self._colours, 63 if flipped else 0)
        if self.strip:
            _paint(self._next, len(self._next), self.frame, self._leds, self._recipe, self._allowed)
            if self._stale or self._next != self.strip.buffer:
                self.strip.buffer[:] = self._next
                self.strip.write()
                self._stale = False

    def darken(self) -> None:
        """Puts the LEDs out now, and has the next frame sent whatever it is."""
        self.show(bytearray(64), False)
        self._stale = True
