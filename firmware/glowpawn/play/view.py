"""What to show on each square: worked out once, for the screen and the lights alike."""

from ..portable import const
from ..rules.spot import origin_of, target_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Marks. Each is also its index in the lights' palette, where a man is his spot & 15.
MOVED_FROM = const(15)
MOVED_TO = const(16)
CHECK = const(17)
CURSOR = const(18)
PICKED = const(19)
TARGET = const(20)
CAPTURE = const(21)
HINT = const(22)
CONSIDERED = const(23)
PUT_HERE = const(24)
TAKE_AWAY = const(25)
WINNER = const(26)
DRAWN = const(27)
RED = const(28)
GREEN = const(29)
YELLOW = const(30)
BLUE = const(31)
MAGENTA = const(32)  # and then cyan
WHITE = const(34)
# These say more about a square than that a man can move to it, so the cursor leaves them.
STAR = const(36)
GOOD = const(37)
DOUBTFUL = const(38)
BAD = const(39)


class View:
    """A position and a mark for each square, in the game's own orientation.

    `lights` says that it is for the LEDs. There, `blinking` squares take turns with `between`.
    Once `final` is set, no other part paints on it.
    """

    def __init__(self, lights: bool, flipped: bool) -> None:
        self.lights = lights
        self.flipped = flipped
        self.final = False
        self.blank()

    def blank(self) -> None:
        """Shows nothing at all, not even the squares."""
        self.show(b"", (), None)

    def cover(self) -> None:
        """Blanks it for a picture of one part's own, upright on the physical board."""
        self.blank()
        self.flipped, self.final = False, True

    def show(self, spots: bytes | bytearray, moved: "Sequence[int]", check: int | None) -> None:
        """Starts afresh with the men, the squares of the last move, and a king in check."""
        self.spots = spots
        self.marks = bytearray(64)
        self.cursor: int | None = None
        self.blinking: Sequence[int] = ()
        self.between = 0
        for square in moved:
            self.marks[square] = MOVED_TO if spots[square] else MOVED_FROM
        if check is not None:
            self.marks[check] = CHECK

    def mark_move(self, move: int, mark: int) -> None:
        if move:
            self.marks[origin_of(move)] = self.marks[target_of(move)] = mark
