"""A chess clock with increment."""

from ..portable import now, since, whole_number
from ..rules.errors import InputError


def parse_control(text: str) -> tuple[int, int]:
    """`5+3`, `10` or `0.5+1` (minutes, then seconds) as milliseconds; `off` is zeros."""
    if text == "off":
        return 0, 0
    base, plus, extra = text.partition("+")
    whole, _, fraction = base.strip().partition(".")
    hundredths = whole_number(whole + (fraction + "00")[:2]) if len(fraction) < 3 else None
    seconds = whole_number(extra.strip()) if plus else 0
    if not hundredths or hundredths > 18000 or seconds is None or seconds > 180:
        raise InputError("clock is off, or minutes+seconds such as 5+3 (at most 180+180)")
    return hundredths * 600, seconds * 1000


def format_time(ms: int) -> str:
    seconds = (ms + 999) // 1000
    return f"{seconds // 60}:{seconds % 60:02d}"


class Clock:
    """`banked` is what each side had when its turn began. It stands still until a move is made."""

    def __init__(self, control: str = "off") -> None:
        self.control = control
        self.base, self.increment = parse_control(control)
        self.banked = [self.base, self.base]
        self.running: int | None = None
        self._started = 0

    def left(self, colour: int) -> int:
        spent = since(self._started) if colour == self.running else 0
        return max(0, self.banked[colour] - spent)

    def press(self, colour: int) -> None:
        """Ends `colour`'s turn."""
        if self.base:
            self.banked[colour] = self.left(colour) + self.increment
            self.run(colour ^ 1)

    def run(self, colour: int | None) -> None:
        """Starts a side's time, or stops both. A turn that is cut short costs nothing."""
        self.running = colour if self.base else None
        self._started = now()

    def fallen(self) -> bool:
        return self.running is not None and not self.left(self.running)
