"""Turns the sensors' raw levels into which squares are steadily occupied."""

from ..play.settings import Settings
from ..portable import now, since
from .layout import place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ports import Sensors

LIFT_MS = 150  # a shorter absence is a magnet dropping out
PLACE_MS = 50  # a shorter presence is a bounce, or a piece passing over


class Occupancy:
    """`squares` is the set of occupied squares of the physical, unflipped board."""

    def __init__(self, settings: Settings, sensors: "Sensors") -> None:
        self.sensors = sensors
        self._square_of = bytearray(64)
        for square in range(64):
            row, along = place(settings["sensor_layout"], square & 7, square >> 3)
            self._square_of[8 * row + along] = square
        self._absent = 0 if settings["sensor_active"] == "high" else 1
        self._levels = bytearray(8)
        self._before = bytearray(8)
        self._unsettled: dict[int, int] = {}  # square: when it last changed
        sensors.scan(self._before)
        self.squares = {self._square_of[index] for index in range(64) if self._reads(index)}

    def _reads(self, index: int) -> bool:
        return self._before[index >> 3] >> (index & 7) & 1 != self._absent

    @property
    def still(self) -> bool:
        return not self._unsettled

    def changes(self) -> list[tuple[int, int]]:
        """Scans, and returns the squares that have now settled, as (age in ms, square)."""
        self.sensors.scan(self._levels)
        if self._levels != self._before:
            self._levels, self._before = self._before, self._levels
            for index in range(64):
                if (self._levels[index >> 3] ^ self._before[index >> 3]) >> (index & 7) & 1:
                    square = self._square_of[index]
                    if self._reads(index) == (square in self.squares):
                        self._unsettled.pop(square, 0)
                    else:
                        self._unsettled[square] = now()
        settled = []
        for square in list(self._unsettled):
            age = since(self._unsettled[square])
            if age >= (LIFT_MS if square in self.squares else PLACE_MS):
                del self._unsettled[square]
                self.squares ^= {square}
                settled.append((age, square))
        return sorted(settled, reverse=True)
