"""Turns the sensors' raw levels into which squares are steadily occupied."""

from ...play.settings import Settings
from ...portable import now, since
from ..layout import place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ports import Sensors

LIFT_MS = 150  # a shorter absence is a magnet dropping out
PLACE_MS = 50  # a shorter presence is a bounce, or a piece passing over
_LOST_MS = 500  # a shorter fault is a glitch on the wires
_TOO_MANY = 56  # occupied squares
_TOO_SUDDEN = 3  # pieces: no hand lifts the last so many within one scan


class Occupancy:
    """Squares are those of the physical, unflipped board. `steady` has a bit for each.

    A scan that cannot be true is ignored. Once that has gone on for a while, `fault` says why.
    """

    def __init__(self, settings: Settings, sensors: "Sensors") -> None:
        self.sensors = sensors
        self._square_of = bytearray(64)
        for square in range(64):
            row, along = place(settings["sensor_layout"], square & 7, square >> 3)
            self._square_of[8 * row + along] = square
        self._absent = 0 if settings["sensor_active"] == "high" else 1
        self._levels = bytearray(8)
        self._before = bytearray([255 * self._absent] * 8)
        self.fault = ""
        self._sound_at = now()
        self._unsettled: dict[int, int] = {}  # square: when it last changed
        if not self._scan():
            self._before[:] = self._levels
        self.steady = sum([1 << self._square_of[at] for at in range(64) if self._reads(at)])
        self._queue: list[tuple[int, int]] = []

    def _reads(self, index: int) -> bool:
        return self._before[index >> 3] >> (index & 7) & 1 != self._absent

    def _scan(self) -> str:
        """Why this reading cannot be trusted, if it cannot."""
        try:
            self.sensors.scan(self._levels)
        except OSError as error:
            return str(error)
        if self._levels == self._before:
            return ""
        count = self._count(self._levels)
        if count >= _TOO_MANY:
            return "nearly every square reads as occupied"
        vanished = not count and self._count(self._before) >= _TOO_SUDDEN
        return "every piece has vanished at once" if vanished else ""

    def _count(self, levels: bytearray) -> int:
        high = sum([bin(byte).count("1") for byte in levels])
        return 64 - high if self._absent else high

    @property
    def still(self) -> bool:
        return not self._unsettled

    def changes(self) -> list[tuple[int, int]]:
        """Scans, and returns the changes now trusted, oldest first, as (when, square)."""
        cause = self._scan()
        if cause:
            if since(self._sound_at) >= _LOST_MS:
                self.fault = cause
            return []
        self.fault, self._sound_at = "", now()
        if self._levels != self._before:
            self._levels, self._before = self._before, self._levels
            for index in range(64):
                if (self._levels[index >> 3] ^ self._before[index >> 3]) >> (index & 7) & 1:
                    square = self._square_of[index]
                    if self._reads(index) == self.steady >> square & 1:
                        self._unsettled.pop(square, 0)
                    else:
                        self._unsettled[square] = now()
        for square, began in list(self._unsettled.items()):
            if since(began) >= (LIFT_MS if self.steady >> square & 1 else PLACE_MS):
                del self._unsettled[square]
                self.steady ^= 1 << square
                self._queue.append((began, square))
        if not self._queue:
            return []
        # A lift takes longer to trust than a placement, so later placements wait for it.
        doubtful = max([since(began) for began in self._unsettled.values()] + [-1])
        self._queue.sort(key=lambda change: -since(change[0]))
        ready = [change for change in self._queue if since(change[0]) > doubtful]
        self._queue = self._queue[len(ready) :]
        return ready
