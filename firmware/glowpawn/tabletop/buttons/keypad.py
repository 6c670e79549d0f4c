"""Five buttons, or a joystick, as the only input: they drive the cursor and the menu.

With a display that is the labelled menu of `menu.py`, and without one a row of lights.
"""

from ...engine.levels import TOP
from ...play.part import Part
from ...play.view import CAPTURE, CONSIDERED, CURSOR, RED, View
from ...portable import const, now, since, whole_number
from ...rules.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...ports import Buttons

_SELECT = const(16)
_SETTLE_MS = const(15)  # contacts bounce for up to 10
_HOLD_MS = const(700)
_REPEAT_MS = const(180)
_STEPS = ((0, 1), (0, -1), (-1, 0), (1, 0))

# The menu's commands run along the player's first rank, the right side, the far rank and the left.
MENU = (
    ("new white", "new black", "new two", "level", "undo", "hint", "stop", "flip", "shape")
    + ("puzzle", "review", "drill queen", "setup", "turn", "solution", "cancel")
    + ("resume", "clear", "done")
)
_SQUARES = b"\x00\x01\x02\x03\x04\x05\x06\x07\x1f\x38\x39\x3a\x3b\x3c\x3d\x3e\x3f\x20\x18"
_SHADES = "wbmyrcgowrgybmcworg"  # the colours' initials
_PLAIN = "rgybmcw"  # the palette's, from RED on; orange is a capture's
_YELLOW = RED + 2
_QUESTION_MARK = (11, 27, 36, 45, 52, 51, 42)


class Keypad(Part):
    """A press of select acts on release; holding it opens or closes the menu."""

    name = "buttons"

    def __init__(self, session: "Session", buttons: "Buttons") -> None:
        self._session = session
        self._cursor = session.cursor
        self._buttons = buttons
        self._entry: int | None = None  # the menu's, while it is open
        self._asking = False  # whether to replace the game
        # A button that is down from the start is stuck or miswired, until it comes up.
        self._raw = self._held = self._ignored = buttons.read()
        self._raw_at = self._acted_at = now()
        self._repeating = False
        if self._ignored:
            session.say("warning: a button is down from the start, and is ignored until it is up")

    def update(self) -> None:
        raw = self._buttons.read()
        if raw != self._raw:
            self._raw, self._raw_at = raw, now()
            return
        session = self._session
        if not (raw or self._held) or since(self._raw_at) < _SETTLE_MS:
            return
        if session.occupied and not session.part("placing"):
            return
        pressed, released = raw & ~self._held, self._held & ~raw & ~self._ignored
        self._held = raw
        self._ignored &= raw
        held = raw & ~self._ignored
        if pressed and session.part("rest"):  # a press that wakes the board does nothing else
            self._ignored |= pressed
            session.detach("rest")
        elif pressed:
            self._acted_at, self._repeating = now(), False
            self._steer(pressed)
        elif released & _SELECT:
            self._select()
        elif held and since(self._acted_at) > (_REPEAT_MS if self._repeating else _HOLD_MS):
            self._acted_at, self._repeating = now(), True
            if held & _SELECT:
                self._ignored |= _SELECT
                self._toggle_menu("hint")
            else:
                self._steer(held)

    def paint(self, view: View) -> None:
        """Draws the menu if it is open: its entries, a pointer, and the level as a bar."""
        if self._entry is None or not view.lights:
            return
        view.blank()
        view.flipped, view.final = False, True
        marks, place = view.marks, _SQUARES[self._entry]
        for square, shade in zip(_SQUARES, _SHADES):
            marks[square] = CAPTURE if shade == "o" else RED + _PLAIN.index(shade)
        if self._asking:
            view.blinking = [place]
            for square in _QUESTION_MARK:
                marks[square] = RED
            return
        marks[place ^ 8] = CURSOR
        if MENU[self._entry] == "level":
            for step in range(TOP):  # two ranks of five
                lit = step < self._level()
                marks[25 + step % 5 + 8 * (step // 5)] = _YELLOW if lit else CONSIDERED

    def close(self) -> None:
        self._session.detach("menu")
        self._open(None)

    def _toggle_menu(self, first: str) -> None:
        session = self._session
        display = session.part("display")
        if session.part("menu") or self._entry is not None:
            self.close()
        elif display and display.working:
            session.make_room()
            from .menu import Menu

            session.attach(Menu(session, "Menu", "buttons"))
        else:
            self._open(MENU.index(first))

    def _run_key(self, key: int) -> bool:
        """A part's `keys` are a line for each button, to run in place of using the cursor."""
        for part in self._session.parts:
            keys = getattr(part, "keys", None)
            if keys:
                if keys[key]:
                    self._session.run(keys[key], "buttons")
                return True
        return self._session.occupied

    def _level(self) -> int:
        return whole_number(self._session.settings["level"]) or 0

    def _open(self, entry: int | None, asking: bool = False) -> None:
        self._entry, self._asking = entry, asking
        self._session.game.clock.hold("buttons", entry is not None)
        self._session.events.emit("view")

    def _steer(self, buttons: int) -> None:
        for bit, (right, up) in enumerate(_STEPS):
            if not buttons >> bit & 1:
                continue
            menu = self._session.part("menu")
            if menu:
                menu.steer(right, up)
            elif self._entry is None:
                if not self._run_key(bit):
                    self._cursor.step(right, up)
            elif right or self._asking:
                self._open((self._entry + right) % len(MENU))
            elif MENU[self._entry] == "level":
                level = min(TOP, max(0, self._level() + up))
                self._session.run(f"set level {level}", "buttons")

    def _select(self) -> None:
        session = self._session
        if session.part("menu"):
            session.part("menu").select()
            return
        if self._entry is None:
            if self._run_key(4):
                return
            if session.game.ending and not session.part("activity"):
                self._toggle_menu(MENU[0])
                return
            try:
                self._cursor.press("buttons")
            except InputError as error:
                session.refuse(error, "buttons")
            return
        from ...play.library.shelf import at_stake

        line = MENU[self._entry]
        if line[:3] == "new" and not self._asking and at_stake(session.game):
            self._open(self._entry, True)
            return
        self._open(None)
        if line == "cancel" and not session.command(line):
            line = "done"  # which leaves every activity but the editor
        if line != "level":
            session.run(line, "buttons")
