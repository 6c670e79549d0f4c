"""The physical board: builds its parts from the settings, and gives each its turn."""

from ..play.game import MOVE
from ..play.session import Session
from ..portable import now, since
from ..rules.errors import InputError
from . import palette as colour
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..ports import Chip, Dialogue

_BLINK_MS = 400
_ARRIVAL_MS = 2400  # how long a man that has just moved blinks in the pieces view


class Tabletop:
    def __init__(self, session: Session, chip: "Chip | None") -> None:
        self.session = session
        self.chip = chip
        self.calibrating = False
        self._scene = Scene()
        self._spotlight: int | None = None
        self._guest: tuple[bytes, Sequence[int], int | None] | None = None
        self._drawn: object = None
        self._moved_at: int | None = None
        from .assembly import assemble

        self.lights, self.keypad, self.tracker = assemble(session, chip)
        session.settings.vetoes.append(self._rebuild)
        session.game.watchers.append(self._on_game)

    def update(self, hands: bool) -> None:
        """Reads the buttons and sensors if `hands`, and refreshes the lights."""
        if self.calibrating:
            return
        if hands and self.keypad:
            self.keypad.update()
        if hands and self.tracker:
            self.tracker.update()
        self._refresh()

    def preview(self) -> bytes:
        self._refresh()
        return bytes(self.lights.frame)

    def spotlight(self, square: int | None) -> None:
        """Lights one square of the unflipped board alone, in red; None ends that."""
        self._spotlight = square

    def follow(self, spots: bytes | None, marks: "Sequence[int]", check: int | None) -> None:
        """Shows a chess program's position instead of the game; None ends that."""
        self._guest = (spots, marks, check) if spots else None

    def calibrate(self, part: str) -> "Dialogue":
        if part not in ("", "leds", "sensors"):
            raise InputError("calibrate takes nothing, leds or sensors")
        if self.chip is None:
            raise InputError("calibrate needs a board: this is a desktop")
        self.session.make_room()
        from .calibrate import calibrate

        self.calibrating = True
        try:
            return (yield from calibrate(self.session.settings, self.chip, part))
        finally:
            self.calibrating = False
            self.lights.darken()
            self._drawn = None

    def _refresh(self) -> None:
        session, scene = self.session, self._scene
        game, opponent = session.game, session.opponent
        if self._moved_at is not None and since(self._moved_at) > _ARRIVAL_MS:
            self._moved_at = None
        lit = not now() // _BLINK_MS & 1
        state = (
            game.revision + session.cursor.revision + session.settings.revision,
            self.keypad and self.keypad.revision,
            self.tracker and self.tracker.revision,
            opponent.hint,
            opponent.considering,
            self._spotlight,
            self._guest,
            self._moved_at,
            lit and scene.blinks,
        )
        if state != self._drawn:
            self._drawn = state
            self._compose(lit)
            self.lights.show(scene.shades, game.flipped and self._spotlight is None)

    def _compose(self, lit: bool) -> None:
        session, scene = self.session, self._scene
        game, board = session.game, session.game.board
        pieces = session.settings["view"] == "pieces" and session.settings["led_grid"] == "squares"
        if self._spotlight is not None:
            scene.position(board.spots, (), None, False, lit)
            scene.shades[self._spotlight] = colour.RED
            return
        if self._guest:
            scene.position(self._guest[0], self._guest[1], self._guest[2], pieces, lit)
            return
        if self.keypad and self.keypad.draw_menu(scene, lit):
            return
        # Once the sensors have seen a move made, it needs showing no longer.
        moved = () if self.tracker and self.tracker.in_step and not pieces else game.touched
        check = board.king(board.turn) if board.in_check() else None
        scene.position(board.spots, moved, check, pieces, lit)
        if pieces and self._moved_at is not None:
            for square in game.touched:
                if board.spots[square]:
                    scene.mark(square, colour.DARK)
        scene.mark_move(session.opponent.considering, colour.CONSIDERED)
        scene.mark_move(session.opponent.hint, colour.HINT)
        scene.mark_result(game)
        if self.tracker:
            self.tracker.draw(scene)
        scene.mark_cursor(session.cursor)

    def _on_game(self, event: str) -> None:
        game = self.session.game
        by_computer = event == MOVE and game.computer >> (game.board.turn ^ 1) & 1
        self._moved_at = now() if by_computer else None
        if self.tracker:
            self.tracker.on_game(event)

    def _rebuild(self, names: list[str]) -> None:
        from .assembly import rebuild

        parts = (self.lights, self.keypad, self.tracker)
        self.lights, self.keypad, self.tracker = rebuild(self.session, self.chip, parts, names)
        self._drawn = None
