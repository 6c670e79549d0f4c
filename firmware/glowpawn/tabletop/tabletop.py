"""The physical board's lights: gives each square of the view its shade, and blinks."""

from ..play.events import POSITION_KINDS, Event, Events
from ..play.view import (
    BAD,
    CAPTURE,
    CHECK,
    CURSOR,
    DRAWN,
    MOVED_FROM,
    MOVED_TO,
    PUT_HERE,
    TAKE_AWAY,
    WINNER,
    View,
)
from ..portable import const, now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from .lights.strip import Lights
    from .sensors.occupancy import Occupancy

_BEAT_MS = const(200)
# Rhythms: a bit for each of four beats, the first lowest, in which a mark is lit.
_SLOW = const(0b0111)
_EVEN = const(0b0011)
_URGENT = const(0b0101)
_ARRIVAL_MS = const(2400)  # how long a man that has just moved blinks in the pieces view
# Shades of the palette that are neither a man nor a mark.
_DARK_SQUARE = const(8)  # a light square is one less
GUIDED_CHECK = const(35)  # in the guide view, where red means to take a piece away


class Tabletop:
    """`lights` is None if they could not be made."""

    def __init__(
        self,
        events: Events,
        view: "Callable[[bool], View]",
        overlay: "Callable[[], tuple[bytes, bool]]",
    ) -> None:
        self.lights: Lights | None = None
        self.occupancy: Occupancy | None = None
        self._overlay_of = overlay
        self._overlay: tuple[bytes, bool] | None = (b"", False)  # None once the situation changes
        self._view = view
        self._guest: View | None = None
        self._moved_at: int | None = None
        self._pieces = self._stale = self._flipped = self._lent = False
        self._steady = self._moving = bytearray()  # a shade a square; a square, shade and rhythm
        self._began = self._beat = 0
        events.listeners.append(self._hear)

    def use(self, lights: "Lights", pieces: bool) -> None:
        """`pieces` is for a bare matrix. There every mark blinks, and only men stay lit."""
        self.lights, self._pieces, self._stale = lights, pieces, True

    def lend(self, lent: bool) -> None:
        """Leaves the strip alone while something else writes to it."""
        self._lent, self._stale = lent, True
        if self.lights and not lent:
            self.lights.darken()

    def follow(self, spots: bytes | None, marks: "Sequence[int]", check: int | None) -> None:
        """Shows a chess program's position instead of the game; None ends that."""
        self._guest, self._stale = None, True
        if spots:
            self._guest = View(True, self._view(False).flipped)
            self._guest.show(spots, marks, check)

    def preview(self) -> bytes:
        self.update()
        return bytes(self.lights.frame if self.lights else 192)

    def update(self) -> None:
        if self._moved_at is not None and since(self._moved_at) > _ARRIVAL_MS:
            self._moved_at, self._stale = None, True
        if not self.lights or self._lent:
            return
        if self._stale:
            self._plan(self._guest or self._overlaid(self._view(True)))
            self._stale, self._began, self._beat = False, now(), -1
        moving = self._moving
        beat = since(self._began) // _BEAT_MS & 3 if moving else 0
        if beat != self._beat:
            shades = bytearray(self._steady)
            for index in range(0, len(moving), 3):
                if moving[index + 2] >> beat & 1:
                    shades[moving[index]] = moving[index + 1]
            self.lights.show(shades, self._flipped)
            self._beat = beat

    def _overlaid(self, view: View) -> View:
        marks, alone = self._overlay = self._overlay or self._overlay_of()
        if marks and view.spots and not view.final:
            if alone:
                view.cover()
            for square in range(64):
                view.marks[square] = view.marks[square] or marks[square]
        return view

    def _plan(self, view: View) -> None:
        """Parts what stays lit from what blinks, so that a beat costs little."""
        steady, spots, moving = bytearray(view.marks), view.spots, []
        for square in view.blinking:
            moving += [square, steady[square], _EVEN]
            steady[square] = view.between
        among_men = self._pieces and spots
        # While pieces are to be put right, the last move and a result would pass for orders.
        guided = bytes([PUT_HERE]) in bytes(steady) or bytes([TAKE_AWAY]) in bytes(steady)
        for square in range(64):
            mark = steady[square]
            if guided and mark in (MOVED_FROM, MOVED_TO, WINNER, DRAWN):
                mark = 0
            if not among_men:
                steady[square] = GUIDED_CHECK if mark == CHECK else mark
                if mark == BAD:  # A steady red would mean to take a piece away.
                    steady[square] = 0
                    moving += [square, mark, _URGENT]
                continue
            spot = spots[square]
            steady[square] = spot & 15 or _DARK_SQUARE - ((square ^ square >> 3) & 1)
            if mark == MOVED_TO and spot:
                if self._moved_at is not None:
                    moving += [square, 0, ~_URGENT & 15]
            elif 0 < mark < MOVED_FROM:
                steady[square] = mark  # a man's own colour
            elif mark:
                rhythm = _EVEN if spot and square != view.cursor else _SLOW
                urgent = mark in (CHECK, CAPTURE, TAKE_AWAY, BAD)
                moving += [square, mark, _URGENT if urgent else rhythm]
        if view.cursor is not None:
            moving += [view.cursor, CURSOR, _EVEN]
        self._steady, self._moving, self._flipped = steady, bytearray(moving), view.flipped

    def _hear(self, event: Event) -> None:
        kind = event.kind
        if kind in POSITION_KINDS:
            self._moved_at = now() if kind == "move" and event.source == "computer" else None
        if kind == "situation":
            self._overlay, self._stale = None, True
        if kind in POSITION_KINDS or kind in ("view", "flip", "setting", "ending", "players"):
            self._stale = True
