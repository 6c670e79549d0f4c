"""The commands that work the same in line mode and on the screen."""

from ..play.session import Session
from ..play.settings import names
from ..portable import quoted
from ..rules.errors import InputError, UnreadableMoveError
from ..rules.fen import format_fen, parse_fen
from ..rules.san import format_san, parse_move
from ..rules.spot import parse_square

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BARE = ("flip", "status", "undo", "redo", "hint", "go", "stop", "swap", "resign", "draw")
_WITH_ARGUMENT = ("new", "moves", "fen", "set")
# These print many lines, or change the mode, so the screen hands them to line mode.
LINE_ONLY = (
    "screen uci quit board pgn load isready about mem bench help perft light calibrate terminal"
)


def split(line: str) -> tuple[str, str]:
    """A line's first word in lower case, and the rest."""
    command, _, argument = line.strip().partition(" ")
    return command.lower(), argument.strip()


def square_named(text: str) -> int:
    square = parse_square(text)
    if square is None:
        raise InputError(f"{quoted(text)} is not a square: they run from a1 to h8")
    return square


def refuse_argument(command: str, argument: str) -> None:
    if argument:
        raise InputError(f"{command} takes nothing after it")


class Commands:
    def __init__(self, session: Session, say: "Callable[[str], None]") -> None:
        self.session = session
        self.game = session.game
        self.say = say

    def run(self, line: str) -> None:
        """Runs a command or plays a move. A refusal raises InputError and changes nothing."""
        command, argument = split(line)
        if command in _WITH_ARGUMENT:
            getattr(self, "_" + command)(argument)
        elif command in _BARE:
            refuse_argument(command, argument)
            getattr(self, "_" + command)()
        else:
            self._move(line)

    def _move(self, text: str) -> None:
        game = self.game
        try:
            move = parse_move(game.board, text)
        except UnreadableMoveError:
            shown = quoted(text.strip())
            raise InputError(f"cannot read {shown} as a move or a command: type help") from None
        except InputError:
            game.require_turn()
            raise
        game.require_turn()
        game.play(move)

    def _new(self, argument: str) -> None:
        self.session.new_game(argument.lower())

    def _moves(self, argument: str) -> None:
        board = self.game.board
        moves = board.legal_moves(square_named(argument) if argument else None)
        self.say(" ".join(sorted([format_san(board, move) for move in moves])))

    def _fen(self, argument: str) -> None:
        if argument:
            self.session.set_up(parse_fen(argument))
        else:
            self.say(format_fen(self.game.board))

    def _set(self, argument: str) -> None:
        settings = self.session.settings
        name, value = split(argument.replace("=", " ", 1))
        if value:
            settings.change({name: value})
            self.session.autosave.flush()
        elif name and name not in settings.values:
            settings.change({name: ""})  # for its refusal
        for each in [name] if name else names():
            self.say(f"{each} {settings[each]}")

    def _flip(self) -> None:
        self.game.flip()

    def _status(self) -> None:
        self.say(self.game.status())

    def _undo(self) -> None:
        self.game.undo()

    def _redo(self) -> None:
        self.game.redo()

    def _hint(self) -> None:
        self.session.opponent.ask_hint()

    def _go(self) -> None:
        self.game.require_ongoing()
        self.game.seat(1 << self.game.board.turn)

    def _stop(self) -> None:
        self.session.opponent.hurry()

    def _swap(self) -> None:
        self.session.swap_sides()

    def _resign(self) -> None:
        self.game.resign()

    def _draw(self) -> None:
        self.say(self.session.offer_draw())
