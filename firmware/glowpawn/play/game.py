"""The game in progress. Only this class changes it; everything else submits and watches."""

from array import array

from ..rules.board import Board
from ..rules.errors import InputError
from ..rules.fen import START, format_fen, parse_fen
from ..rules.outcome import DRAW, MAX_PLIES, WINS, can_mate, outcome
from ..rules.san import format_san
from ..rules.spot import COLOUR_NAMES, PAWN, kind_of, origin_of, target_of
from .clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

# What watchers are told.
NEW = "new"
MOVE = "move"
REWIND = "rewind"  # undo or redo
END = "end"  # by resignation, agreement or time
PLAYERS = "players"  # who plays, or with what clock
FLIP = "flip"

# Which sides the computer plays: a bit for each colour.
NOBODY = 0
BOTH = 3

_SAN_KEPT = 32
_WORTH = (0, 1, 3, 3, 5, 9)


class Game:
    """`moves[:ply]` have been played from the FEN `start`; the rest can be redone.

    `verdict` is an ending that the board does not show. `result` is any ending, as
    (result, reason), or None. `touched` holds the squares that the last move changed.
    """

    def __init__(self) -> None:
        self.board = Board()
        self.start = START
        self.moves = array("H")
        self.ply = 0
        self.computer = 2
        self.tags: dict[str, str] = {}
        self.verdict: tuple[str, str] | None = None
        self.result: tuple[str, str] | None = None
        self.clock = Clock()
        self.flipped = False
        self.captured = bytearray()
        self.touched: list[int] = []
        self.revision = 0
        self.watchers: list[Callable[[str], None]] = []
        self._sans: list[str] = []

    def begin(
        self,
        start: Board,
        computer: int,
        clock: Clock,
        *,
        moves: "Iterable[int]" = (),
        ply: int | None = None,
        verdict: tuple[str, str] | None = None,
        tags: dict[str, str] | None = None,
        flipped: bool = False,
    ) -> None:
        """Replaces the game with one whose moves are known to be legal."""
        self.moves = array("H", moves)
        self.start = format_fen(start)
        self.computer = computer
        self.clock = clock
        self.verdict = verdict
        self.tags = tags or {}
        self.flipped = flipped
        self._replay(len(self.moves) if ply is None else ply)
        self._moved(NEW)

    @property
    def computer_to_move(self) -> bool:
        return self.result is None and self.computer >> self.board.turn & 1 == 1

    @property
    def last_move(self) -> int:
        return self.moves[self.ply - 1] if self.ply else 0

    def status(self) -> str:
        if self.result:
            return " ".join(self.result)
        check = ", in check" if self.board.in_check() else ""
        return f"{COLOUR_NAMES[self.board.turn]} to move{check}"

    def balance(self) -> int:
        """White's lead in material, in pawns."""
        count = self.board.count
        return sum([_WORTH[kind] * (count(kind, 0) - count(kind, 1)) for kind in range(1, 6)])

    def time_left(self, colour: int) -> int:
        flagged = self.verdict and "time" in self.verdict[1] and colour == self.board.turn
        return 0 if flagged else self.clock.left(colour)

    def recent(self, count: int) -> list[str]:
        """The last few moves in SAN."""
        board = self.board
        count = min(count, self.ply, _SAN_KEPT)
        missing = count - len(self._sans)
        if missing > 0:
            if board.remembered < count:
                self._replay(self.ply)
                missing = count
            for _ in range(count):
                board.unmake()
            for index, move in enumerate(self.moves[self.ply - count : self.ply]):
                if index < missing:
                    self._sans.insert(index, format_san(board, move))
                board.make(move)
        return self._sans[len(self._sans) - count :]

    def require_ongoing(self) -> None:
        self.tick()
        if self.result:
            raise InputError(f"the game is over ({self.status()}): type new or undo")

    def require_turn(self) -> None:
        """Refuses unless a person is to move."""
        self.require_ongoing()
        if self.computer_to_move:
            raise InputError("it is the computer's turn")

    def play(self, move: int) -> None:
        self.require_ongoing()
        san = format_san(self.board, move)
        if self.ply < len(self.moves):
            self.moves = self.moves[: self.ply]
        self.moves.append(move)
        self.clock.press(self.board.turn)
        self._advance()
        self._sans = self._sans[1 - _SAN_KEPT :] + [san]
        self._moved(MOVE)

    def undo(self, plies: int = 0) -> None:
        """Withdraws a verdict, or goes back to a person's turn, or goes back `plies`."""
        if self.verdict and self.verdict[1] != "as recorded" and not plies:
            self.verdict = None
        else:
            plies = plies or self._plies_to_a_person()
            if plies > self.ply:
                raise InputError("there is no move of yours to undo")
            self.verdict = None
            self._retreat(plies)
        self._rewound()

    def redo(self) -> None:
        if self.ply == len(self.moves):
            raise InputError("there is no move to redo")
        for _ in range(min(self._plies_to_a_person(), len(self.moves) - self.ply)):
            self._advance()
        self.verdict = None
        self._sans = []
        self._rewound()

    def seat(self, computer: int) -> None:
        """Says which sides the computer plays."""
        self.computer = computer
        self._tell(PLAYERS)

    def use_clock(self, clock: Clock) -> None:
        self.clock = clock
        if self.ply and not self.result:
            clock.run(self.board.turn)
        self._tell(PLAYERS)

    def flip(self) -> None:
        self.flipped = not self.flipped
        self._tell(FLIP)

    def resign(self) -> None:
        self.require_ongoing()
        if self.computer == BOTH:
            raise InputError("only the computer is playing: type new")
        loser = self.board.turn ^ self.computer_to_move
        self._end(WINS[loser ^ 1], "resignation")

    def agree_draw(self) -> None:
        self.require_ongoing()
        self._end(DRAW, "agreement")

    def tick(self) -> None:
        """Ends the game if a flag has fallen."""
        if self.clock.fallen():
            winner = self.board.turn ^ 1
            if can_mate(self.board, winner):
                self._end(WINS[winner], "time forfeit")
            else:
                self._end(DRAW, "timeout against insufficient material")

    def _plies_to_a_person(self) -> int:
        return 1 if self.computer == NOBODY or self.computer >> self.board.turn & 1 else 2

    def _end(self, result: str, reason: str) -> None:
        self.verdict = self.result = (result, reason)
        self.clock.run(None)
        self._tell(END)

    def _advance(self) -> None:
        move = self.moves[self.ply]
        taken = self._taken_by(move)
        self.board.make(move)
        if taken:
            self.captured.append(taken)
        self.ply += 1

    def _taken_by(self, move: int) -> int:
        spots = self.board.spots
        target = target_of(move)
        passant = target and target == self.board.en_passant
        return spots[target ^ 8 if passant and kind_of(spots[origin_of(move)]) == PAWN else target]

    def _retreat(self, plies: int) -> None:
        ply = self.ply - plies
        while self.ply > ply and self.board.remembered:
            self.board.unmake()
            self.ply -= 1
            if self._taken_by(self.moves[self.ply]):
                self.captured = self.captured[:-1]
        self._sans = self._sans[:-plies]
        if self.ply > ply or self.board.remembered < min(ply, self.board.halfmove_clock + 1):
            self._replay(ply)  # the board has forgotten too much to count repetitions

    def _replay(self, ply: int) -> None:
        self.board.copy_from(parse_fen(self.start))
        self.captured = bytearray()
        self._sans = []
        self.ply = 0
        while self.ply < ply:
            self._advance()

    def _rewound(self) -> None:
        if self.computer == BOTH:  # or the demo would play straight on
            self.computer = 2 >> self.board.turn
        self.clock.run(None)
        self._moved(REWIND)

    def _moved(self, event: str) -> None:
        board = self.board
        self.result = self.verdict or outcome(board)
        if not self.result and self.ply >= MAX_PLIES:
            self.result = (DRAW, "move limit")
        if self.result:
            self.clock.run(None)
        self.touched = []
        if self.ply:
            board.unmake()
            self.touched = board.squares_changed_by(self.last_move)
            board.make(self.last_move)
        self._tell(event)

    def _tell(self, event: str) -> None:
        self.revision += 1
        for watcher in self.watchers:
            watcher(event)
