"""The NeoPixel strip."""

import machine
import neopixel

from ..portable import sleep_us

_LATCH_US = 300  # the rp2 driver leaves no pause of its own between frames


class Pixels:
    """`buffer` is `size` bytes in the order of the wire; `wiring.py` knows what they mean."""

    def __init__(self, pin: int, size: int) -> None:
        self._strip = neopixel.NeoPixel(machine.Pin(pin, machine.Pin.OUT), size, bpp=1)
        self.buffer: bytearray = self._strip.buf

    def write(self) -> None:
        self._strip.write()
        sleep_us(_LATCH_US)
