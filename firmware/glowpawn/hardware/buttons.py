"""Buttons and joysticks, read raw: a bit each for up, down, left, right and select."""

from machine import ADC, Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_PUSHED = 20000  # from the middle of the ADC's 65,536 steps
_RELEASED = 12000  # lower, so that a stick held near the threshold does not flutter


class FiveButtons:
    """Each button joins its pin to ground."""

    def __init__(self, pins: "Sequence[int]") -> None:
        self._pins = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in pins]

    def read(self) -> int:
        held = 0
        for bit, pin in enumerate(self._pins):
            if not pin.value():
                held |= 1 << bit
        return held


class Joystick:
    """Two potentiometers and a button. A low voltage is left, or up."""

    def __init__(self, pins: "Sequence[int]") -> None:
        self._axes = [_analogue(pins[1]), _analogue(pins[0])]
        self._button = Pin(pins[2], Pin.IN, Pin.PULL_UP)
        self._held = 0

    def read(self) -> int:
        held = 0 if self._button.value() else 16
        for axis, adc in enumerate(self._axes):
            offset = adc.read_u16() - 32768
            bit = (2 if offset > 0 else 1) << 2 * axis
            if abs(offset) > (_RELEASED if self._held & bit else _PUSHED):
                held |= bit
        self._held = held
        return held


def _analogue(pin: int) -> ADC:
    try:
        adc = ADC(Pin(pin))
    except ValueError:
        raise ValueError(f"pin {pin} has no analogue input") from None
    full_range = getattr(ADC, "ATTN_11DB", None)  # an ESP32 otherwise reads only the first volt
    if full_range is not None:
        getattr(adc, "atten")(full_range)  # noqa: B009 - absent from the rp2 stubs
    return adc
