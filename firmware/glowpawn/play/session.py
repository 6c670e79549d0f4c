"""Puts a game, the computer, the settings and the parts together, and runs commands on them."""

from ..engine.search import Search
from ..features import declared
from ..loader import shed
from ..portable import const, free_memory
from ..rules.errors import InputError, PromotionNeededError, UnreadableMoveError
from ..rules.outcome import DRAW, WINS
from ..rules.san import parse_move
from .computer import Computer
from .events import Event, Events
from .game import PERSON, Game
from .library.autosave import Autosave
from .settings import Settings
from .view import CHECK, CONSIDERED, DRAWN, HINT, WINNER, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..ports import Chip, Storage, Tabletop, TextConsole
    from .cursor import Cursor
    from .declare import Command
    from .part import Part

_MAX_COMMAND = const(500)  # characters: room for led_map, the longest


class Session:
    """What a command is handed. `chip` is None on a desktop, and `console` is None during UCI.

    `running` is the line being run and its source, which tells `App` what a shortage of memory
    cut short. `shortages` counts those since anything last got done.
    """

    tabletop: "Tabletop"

    def __init__(self, storage: "Storage", chip: "Chip | None" = None) -> None:
        self.storage = storage
        self.chip = chip
        self.console: TextConsole | None = None
        self.running: tuple[str, str] | None = None
        self.shortages = 0
        self.events = Events()
        self.say = self.events.say
        self.settings = Settings()
        self.game = Game(self.events)
        self.parts = self.game.judges
        self.search = Search()
        self.computer = Computer(self.game, self.settings, self.search)
        self.game.players = [PERSON, self.computer]
        self.autosave = Autosave(storage, self.game, self.settings, self.make_room)
        # Saving comes first, so that a move that has been shown has been saved.
        self.events.listeners += [self.autosave.hear, self.computer.hear, self._hear]

    def part(self, name: str) -> "Any":
        for part in self.parts:
            if part.name == name:
                return part
        return None

    def attach(self, part: "Part") -> None:
        """The newest part is the first to be asked."""
        self.detach(part.name)
        self.parts.insert(0, part)
        self.events.emit("view")

    def detach(self, name: str) -> None:
        part = self.part(name)
        if part:
            self.parts.remove(part)
            part.close()
            self.events.emit("view")

    @property
    def cursor(self) -> "Cursor":
        if not self.part("cursor"):
            from .cursor import Cursor

            self.parts.append(Cursor(self.game))
        return self.part("cursor")  # type: ignore[no-any-return]

    @property
    def occupied(self) -> bool:
        return any(part.occupies for part in self.parts)

    @property
    def busy(self) -> bool:
        """Whether a typed line should wait."""
        return any(part.busy for part in self.parts) or (self.computer.busy and not self.occupied)

    def think(self) -> bool:
        """Gives one slice to whoever wants it, and says whether there is more to do at once."""
        waits = False
        for part in self.parts:
            if part.think():
                return True
            waits = waits or part.occupies
        return not waits and self.computer.think()

    def command(self, word: str) -> "Command | None":
        for part in self.parts:
            for command in part.commands:
                if command.name == word:
                    return command
        return declared(word)  # type: ignore[no-any-return]

    def run(self, line: str, source: str = "keyboard") -> bool:
        """Runs a command or plays a move. A refusal is an event, changes nothing and is False."""
        self.game.changed = False
        self.running = (line, source)
        obeyed = True
        try:
            self._obey(line, source)
        except InputError as error:
            obeyed = False
            self.refuse(error, source)
        self.running, self.shortages = None, 0
        return obeyed

    def refuse(self, cause: object, source: str = "keyboard") -> None:
        self.events.emit("refusal", text=str(cause), source=source)

    def hand_over(self, line: str) -> bool:
        """If the screen is open, leaves it for line mode, which runs the line."""
        console = self.console
        if console and not console.scrolls:
            console.leaving, console.handover = "lines", line
            return True
        return False

    def view(self, lights: bool) -> View:
        game, board = self.game, self.game.board
        view = View(lights, game.flipped)
        view.show(board.spots, game.touched, board.king(board.turn) if board.in_check() else None)
        if lights:
            view.mark_move(self.computer.considering, CONSIDERED)
        view.mark_move(self.computer.hint, HINT)
        if lights and game.ending:
            for side in (0, 1):
                shades = {DRAW: DRAWN, WINS[side]: WINNER}
                view.marks[board.king(side)] = shades.get(game.ending.result, CHECK)
        for part in self.parts:
            if not view.final:
                part.paint(view)
        return view

    def make_room(self) -> None:
        """Frees the hash table and idle code, so that what is loaded next lies low in the heap.

        The next search sizes the table anew.
        """
        self.computer.restart()
        self.search.stop()
        self.search.table.release()
        shed()
        free_memory()  # which collects

    def _obey(self, line: str, source: str) -> None:
        word, _, argument = line.strip().partition(" ")
        word, argument = word.lower(), argument.strip()
        for part in tuple(self.parts):
            if part.intercept(word, line, source):
                return
        if len(line) > _MAX_COMMAND:
            raise InputError(f"a command is at most {_MAX_COMMAND} characters")
        command = self.command(word)
        if command:
            if argument and command.usage == word:
                raise InputError(f"{word} takes nothing after it")
            if not (command.long and self.hand_over(line)):
                command.action(self, argument)
        elif word:
            self._move(line, source)

    def _move(self, text: str, source: str) -> None:
        game = self.game
        try:
            move = parse_move(game.board.copy(), text)
        except UnreadableMoveError as error:
            before, _, reason = str(error).rpartition("' as a move")
            reason = reason or ": type help"
            raise InputError(before + "' as a move or a command" + reason) from None
        except PromotionNeededError as error:
            game.require_turn()
            self.cursor.ask_promotion(error.move, source)
        except InputError:
            game.require_turn()
            raise
        else:
            game.play(move, source)

    def _hear(self, event: Event) -> None:
        if event.kind == "move":
            self.shortages = 0
        if self.console:
            self.console.hear(event)
        for part in tuple(self.parts):
            part.hear(event)
