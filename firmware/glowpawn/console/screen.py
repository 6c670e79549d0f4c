"""The full-screen interface: what each key does, and when to draw."""

from ..play.cursor import PROMOTIONS
from ..play.game import FLIP, MOVE
from ..play.session import Session
from ..rules.errors import InputError, PromotionNeededError
from ..rules.spot import COLOUR_NAMES, KIND_NAMES
from . import panel
from .canvas import Canvas
from .commands import LINE_ONLY, Commands, split
from .keys import Keys
from .link import Link
from .style import RESET, Style

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ports import Tabletop
    from .menu import Menu

# The other screen, no cursor, no wrapping, and mouse clicks reported.
_OPEN = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h"
CLOSE = RESET + "\x1b[2J\x1b[H\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"
_ASK_SIZE = "\x1b[999;999H\x1b[6n"

_ALIASES = {"w": "up", "a": "left", "s": "down", "d": "right", " ": "enter"}
_STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
_HOTKEYS = {
    "u": "undo",
    "y": "redo",
    "i": "hint",
    "t": "flip",
    "v": "swap",
    "!": "stop",
    "=": "draw",
}
_KEY_HELP = (
    "Arrows/WASD move  Space picks  Esc cancels  or type a move  : command  q quit",
    "m menu  u undo  y redo  i hint  t turn  v swap  ! move now  = draw  x resign",
)
_MAX_TYPED = 120


class Screen:
    """`leaving` names the mode asked for next, and `handover` a line for line mode to run."""

    def __init__(self, link: Link, session: Session, leds: "Tabletop | None") -> None:
        self.link = link
        self.session = session
        self.leaving = self.handover = ""
        self.occupied = False
        self.pending = False  # whether it has more to draw, or keys to read
        self._leds = leds
        self._keys = Keys(link)
        self._commands = Commands(session, self._say)
        self._menu: Menu | None = None
        self._message = ""
        self._typed: str | None = None
        self._file_key = ""  # an a or d that moved the cursor, but may have begun a move
        self._square_before = 0
        self._size = link.port.window() or (24, 80)
        self._look: object = None
        self._drawn: list[object] = []
        self._frame = b""
        self._open_menu()
        link.write(_OPEN + _ASK_SIZE)
        self._canvas = self._fit()
        session.game.watchers.append(self._on_game)

    def close(self) -> None:
        self.link.write(CLOSE)
        self.session.game.watchers.remove(self._on_game)

    def update(self) -> None:
        """Acts on one key, so that the computer and the autosave get a turn between two."""
        key = self._keys.read()
        try:
            if key == "size":
                self._size = (self._keys.row, min(self._keys.column, 500))
            elif key == "redraw":
                self._look = None
                self._size = self.link.port.window() or self._size
                self.link.write(_ASK_SIZE)
            elif key and self._menu:
                self._leave_menu(self._menu.key(_alias(key), self._keys.row))
            elif key:
                self._key(key)
            elif self.link.ended:
                self.leaving = "quit"
        except PromotionNeededError as error:
            self.session.cursor.ask_promotion(error.move)
        except InputError as error:
            self._message = str(error)
        self.pending = self._draw(key) or self.link.waiting

    def _open_menu(self) -> None:
        from .menu import Menu

        self._menu, self._look = Menu(self.session), None

    def _leave_menu(self, place: str) -> None:
        if place == "game":
            self._menu = self._look = None
        else:
            self.leaving = place

    def _key(self, key: str) -> None:
        cursor = self.session.cursor
        file_key, self._file_key = self._file_key, ""
        self._message = ""
        if self._typed is not None:
            self._type(self._typed, key)
        elif file_key and key in "12345678x":
            cursor.point(self._square_before)
            self._typed = file_key + key
        elif cursor.promoting and key.lower() in ("q", "r", "b", "n"):
            cursor.choose("qrbn".index(key.lower()))
            cursor.press()
        elif _alias(key) in _STEPS:
            self._file_key = key if key in ("a", "d") and not cursor.promoting else ""
            self._square_before = cursor.square
            cursor.step(*_STEPS[_alias(key)])
        elif _alias(key) == "enter":
            cursor.press()
        elif key == "click":
            self._click(self._keys.row, self._keys.column)
        elif key == "escape":
            cursor.pick(None)
        elif key in _HOTKEYS:
            self._commands.run(_HOTKEYS[key])
        elif key == "m":
            self._open_menu()
        elif key == "q":
            self.leaving = "quit"
        elif len(key) == 1:  # x only fills the line in, so that resigning takes an Enter too
            self._typed = {":": "", "/": "", "x": "resign"}.get(key, key)

    def _click(self, row: int, column: int) -> None:
        cursor, canvas = self.session.cursor, self._canvas
        square = canvas.square_at(row, column, self.session.game.flipped)
        if cursor.promoting:
            if row == canvas.below and 14 <= column < 54:
                cursor.choose((column - 14) // 10)
                cursor.press()
        elif square is not None:
            cursor.point(square)
            cursor.press()

    def _type(self, typed: str, key: str) -> None:
        if len(key) == 1:
            self._typed = (typed + key)[:_MAX_TYPED]
        elif key == "back" and typed:
            self._typed = typed[:-1]
        elif key in ("back", "escape", "enter"):
            self._typed = None
            command, argument = split(typed)
            if key != "enter" or not command:
                return
            if command in LINE_ONLY.split() or (command == "set" and not argument):
                self.leaving, self.handover = "lines", typed
            else:
                self._commands.run(typed)

    def _say(self, line: str) -> None:
        self._message = line

    def _on_game(self, event: str) -> None:
        game = self.session.game
        if event != FLIP:
            self._message = ""
        if event == MOVE and not game.result:
            self._message = (
                f"{COLOUR_NAMES[game.board.turn ^ 1]} plays {game.recent(1)[0]}. {game.status()}"
            )

    def _fit(self) -> Canvas:
        return Canvas(
            self.link,
            Style(self.session.settings, self.link.colours(self.session.settings["colours"])),
            *self._size,
        )

    def _draw(self, key: str) -> bool:
        """Draws some of what has changed, and says whether more remains."""
        session = self.session
        game, settings = session.game, session.settings
        look = (
            self._size,
            game.flipped,
            settings["theme"],
            settings["accent"],
            settings["pieces"],
            settings["colours"],
        )
        if look != self._look:
            self._look, self._drawn, self._frame = look, [None] * 5, b""
            self._canvas = self._fit()
            if not self._menu:
                self._canvas.coordinates(game.flipped)
        canvas = self._canvas
        if session.notices:
            self._message = " ".join(session.notices)
            session.notices.clear()
        if self._menu:
            if key or self._drawn[0] != self._message:
                self._drawn[0] = self._message
                self._menu.draw(canvas, self._message)
            return False
        running = game.clock.running
        seconds = 0 if running is None else (game.clock.left(running) + 999) // 1000
        states = (
            (
                self._message,
                self._typed,
                game.revision,
                session.cursor.revision,
                session.opponent.busy,
            ),
            (game.revision, session.cursor.revision, session.opponent.hint),
            (game.revision, settings.revision, seconds),
            game.revision,
            session.opponent.opinion,
        )
        for part, state in enumerate(states):
            if state != self._drawn[part]:
                if part == 0:
                    self._draw_messages()
                elif part > 1:
                    (panel.draw_players, panel.draw_moves, panel.draw_opinion)[part - 2](
                        canvas, session
                    )
                elif canvas.board(session):
                    return True
                self._drawn[part] = state
                if part > 2:
                    self._frame = b""  # a line of text clears whatever is right of it
        if self._leds and self._frame != (frame := self._leds.preview()):
            self._frame = frame
            panel.draw_leds(canvas, frame)
        return False

    def _draw_messages(self) -> None:
        canvas, session = self._canvas, self.session
        text = self._message or session.game.status()
        if self._typed is not None:
            text = "> " + self._typed[4 - canvas.columns + 2 :] + "_"
        elif session.cursor.promoting:
            text = "Promote to: "
            for index, kind in enumerate(PROMOTIONS):
                name = KIND_NAMES[kind]
                text += f"{'[' + name + ']' if index == session.cursor.choice else ' ' + name:<10}"
            text += "(or q, r, b, n)"
        elif session.opponent.busy:
            text += ", thinking"
        canvas.text(canvas.below, 2, text, canvas.style.accent)
        for index, line in enumerate(_KEY_HELP):
            canvas.text(canvas.below + 1 + index + (canvas.rows > canvas.below + 2), 2, line)


def _alias(key: str) -> str:
    return _ALIASES.get(key.lower(), key)
