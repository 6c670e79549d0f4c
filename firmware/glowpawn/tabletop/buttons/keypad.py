"""Five buttons, or a joystick, as the only input: they drive the cursor, actions and menu."""

from ...play.situation import Situation  # kept
from ...portable import const, now, since
from ...rules.errors import InputError
from ..pins import refuse_clashes, wired
from ..roles import Buttons, Resting, TableMenu
from .menu import ButtonMenu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ... import ports
    from ...play.session import Session

_SELECT = const(16)
_SETTLE_MS = const(15)  # contacts bounce for up to 10
_HOLD_MS = const(700)
_REPEAT_MS = const(180)
_STEPS = ((0, 1), (0, -1), (-1, 0), (1, 0))
_KEYS = "udlrs"  # as actions name the buttons


def connect(session: "Session") -> None:
    refuse_clashes(session.settings, "buttons")
    kind, pins = wired(session.settings, "buttons")
    if session.chip and pins:
        session.attach(Keypad(session, session.chip.buttons(kind, pins)))
    else:
        session.detach(Buttons)


class Keypad(Buttons):
    """A press of select acts on release; holding it opens or closes the menu."""

    name = "buttons"

    def __init__(self, session: "Session", buttons: "ports.Buttons") -> None:
        self._session = session
        self._cursor = session.cursor
        self._buttons = buttons
        # A button that is down from the start is stuck or miswired, until it comes up.
        self._raw = self._held = self._ignored = buttons.read()
        self._raw_at = self._acted_at = now()
        self._repeating = False
        if self._ignored:
            session.warn("a button is down from the start, and is ignored until it is up")

    def update(self) -> None:
        raw = self._buttons.read()
        if raw != self._raw:
            self._raw, self._raw_at = raw, now()
            return
        session = self._session
        if not (raw or self._held) or since(self._raw_at) < _SETTLE_MS:
            return
        pressed, released = raw & ~self._held, self._held & ~raw & ~self._ignored
        self._held = raw
        self._ignored &= raw
        held = raw & ~self._ignored
        if pressed and session.find(Resting):  # a press that wakes the board does nothing else
            self._ignored |= pressed
            session.detach(Resting)
        elif pressed:
            self._acted_at, self._repeating = now(), False
            self._steer(pressed)
        elif released & _SELECT:
            self._select()
        elif held and since(self._acted_at) > (_REPEAT_MS if self._repeating else _HOLD_MS):
            self._acted_at, self._repeating = now(), True
            if held & _SELECT:
                self._ignored |= _SELECT
                self._toggle_menu()
            else:
                self._steer(held)

    def close(self) -> None:
        self._session.detach(TableMenu)

    def _toggle_menu(self) -> None:
        session = self._session
        if session.find(TableMenu):
            self.close()
        elif Situation(session).options():
            session.launch(lambda: session.attach(ButtonMenu(session)))

    def _act(self, key: int) -> bool:
        """Says whether the situation has the buttons, so that they leave the cursor alone."""
        session = self._session
        situation = Situation(session)
        question, keyed = situation.question, [each for each in situation.actions if each[2]]
        if self._cursor.promoting:
            return False
        if question and len(question[1]) == 2:
            keyed = [question[1][0] + ("l",), question[1][1] + ("r",)]
        for _, line, keys in keyed:
            if _KEYS[key] in keys:
                session.run(line, "buttons")
                return True
        if key == 4 and (question or (situation.outcome and not situation.title)):
            self._toggle_menu()
            return True
        return bool(keyed or question) or session.occupied

    def _steer(self, buttons: int) -> None:
        for bit, (right, up) in enumerate(_STEPS):
            if buttons >> bit & 1:
                menu = self._session.find(TableMenu)
                if menu:
                    menu.steer(right, up)
                elif not self._act(bit):
                    self._cursor.step(right, up)

    def _select(self) -> None:
        menu = self._session.find(TableMenu)
        if menu:
            menu.select()
        elif not self._act(4):
            try:
                self._cursor.press("buttons")
            except InputError as error:
                self._session.refuse(error, "buttons")
