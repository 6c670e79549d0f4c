"""The game in progress. Only this class changes it; whoever looks ahead takes `board.copy()`."""

from array import array

from ..portable import const
from ..rules.board import Board
from ..rules.errors import InputError, refusal
from ..rules.fen import START, set_position
from ..rules.notation import format_san
from ..rules.outcome import DRAW, MAX_PLIES, WINS, can_win_on_time, outcome
from ..rules.spot import COLOUR_NAMES, origin_of
from .clock import Clock
from .events import OWN, Events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ports import EndingKind, Record
    from .part import Part

LOOK_BACK = const(18)  # plies that a copy of the board can always take back


class Ending:
    """How a game ended. `result` is as PGN writes it."""

    def __init__(self, result: str, kind: "EndingKind") -> None:
        self.result = result
        self.kind = kind
        self.on_time = kind in ("time forfeit", "timeout against insufficient material")


class Player:
    """Whoever moves one side. `kind` is `person` for someone at this board."""

    def __init__(self, kind: str, name: str) -> None:
        self.kind = kind
        self.name = name


PERSON = Player("person", "the player")


class Game:
    """`moves[:ply]` have been played from the FEN `start`; the rest can be redone.

    `owner` says whose it is: the player's own, or an activity's. `judges` see each move first.
    `verdict` is an ending that the board does not show. `recorded` is the result that a loaded
    game came with, perhaps `*`, until it is played on. From that record follow `board`, `ending`,
    `captured`, and the last move's `san` and the squares that it `touched`. `kept` has the
    facts that are saved with it, such as its number, level and date: docs/formats.md lists them.

    A change first alters the record and sets `changed`, in steps that allocate nothing. So if
    memory runs out on the way, it is known whether it happened, and `repair` works out the rest.
    """

    copied = False  # whether it is a copy of the player's game, to look through
    searched = True  # whether the engine may be asked about it
    endless = False  # whether another program decides about draws
    sequel = "undo"  # what it offers at its end, besides a new game
    board_type = Board

    def __init__(self, events: Events, judges: "list[Part]", owner: str = OWN) -> None:
        self.judges = judges
        self.owner = owner
        self.board = self.board_type()
        self.clock = Clock()
        self.captured = bytearray()
        self._seconds = 0
        self.events = Events()  # nobody is told of a game that is not yet on the board
        self.begin(START, array("H"), 0, [PERSON, PERSON], self.clock)
        self.events = events

    def begin(
        self,
        start: str,
        moves: "array[int]",
        ply: int,
        players: list[Player],
        clock: Clock,
        flipped: bool = False,
        recorded: str = "",
        tags: dict[str, str] | None = None,
        verdict: Ending | None = None,
        kept: "Record | None" = None,
    ) -> None:
        """Replaces the game with one whose moves are known to be legal."""
        clock.holds = self.clock.holds
        tags, kept = tags or {}, kept or {}
        # None of these allocates, so memory cannot run out between them.
        self.start, self.moves, self.ply = start, moves, ply
        self.verdict, self.recorded, self.kept = verdict, recorded, kept
        self.players, self.clock, self.flipped = players, clock, flipped
        self.tags, self.changed = tags, True
        self.repair()
        self.events.emit("new")

    @property
    def player(self) -> Player:
        """Whose turn it is."""
        return self.players[self.board.turn]

    @property
    def refereed(self) -> bool:
        """Whether a server says when it ends. Its rules differ, as for a repetition."""
        return self.players[0].kind == "remote" or self.players[1].kind == "remote"

    @property
    def unaided(self) -> bool:
        """Whether the players must have no help with it."""
        return self.refereed or (not self.ending and any(part.bars_help for part in self.judges))

    def status(self) -> str:
        if self.ending:
            return self.ending.result + " " + self.ending.kind
        check = ", in check" if self.board.in_check() else ""
        return f"{COLOUR_NAMES[self.board.turn]} to move{check}"

    def time_left(self, colour: int) -> int:
        flagged = self.ending and self.ending.on_time and colour == self.board.turn
        return 0 if flagged else self.clock.left(colour)

    def require_ongoing(self) -> None:
        self.tick()
        if self.ending:
            raise refusal(f"the game is over ({self.status()})", "new", self.sequel)

    def require_turn(self, player: Player = PERSON) -> None:
        self.require_ongoing()
        if self.player is not player:
            raise InputError(f"it is {self.player.name}'s turn")

    def play(self, move: int, source: str, player: Player = PERSON) -> bool:
        """The one door for moves. Refuses with InputError; returns False if a judge holds it."""
        self.require_turn(player)
        board = self.board
        if move not in board.legal_moves(origin_of(move)):
            raise InputError("that move is not legal here")
        for judge in tuple(self.judges):
            if not judge.judge(move, source):
                return False
        side = board.turn
        moves = self.moves if self.ply == len(self.moves) else self.moves[: self.ply]
        moves.append(move)
        self.moves, self.ply = moves, self.ply + 1
        self.recorded, self.changed = "", True
        self.clock.press(side)
        captured = self._make(move, True)
        self._conclude()
        emit = self.events.emit
        emit("move", move=move, san=self.san, side=side, captured=captured, source=source)
        if board.in_check():
            emit("check", side=side ^ 1)
        if self.ending:
            emit("ending")
        return True

    def go_to(self, ply: int, players: list[Player], clock: Clock) -> None:
        """Withdraws any verdict, and goes back or forward to `ply`, with a stopped clock."""
        board, now_at = self.board, self.ply
        clock.holds = self.clock.holds
        self.ply, self.verdict, self.changed = ply, None, True
        self.players, self.clock = players, clock
        back_to = min(max(ply - 1, 0), now_at)  # the last move is made again, for its SAN
        while now_at > back_to and board.remembered:
            board.unmake()
            now_at -= 1
            if board.captured(self.moves[now_at]):
                self.captured = self.captured[:-1]
        if board.remembered < min(back_to, max(LOOK_BACK, board.halfmove_clock + 1)):
            self.repair()  # the board has forgotten too much, as for counting repetitions
        else:
            self._play_on(now_at)
        self.events.emit("rewind")

    def seat(self, players: list[Player]) -> None:
        self.players, self.changed = players, True
        self.events.emit("players")

    def use_clock(self, clock: Clock) -> None:
        clock.holds = self.clock.holds
        self.clock = clock
        clock.follow(self.ply, self.board.turn)
        if self.ply and not self.ending:
            clock.run(self.board.turn if self.events.whose == self.owner else None)
        self.events.emit("players", whose=self.owner)

    def flip(self) -> None:
        self.flipped, self.changed = not self.flipped, True
        self.events.emit("flip")

    def end(self, verdict: Ending) -> None:
        if not verdict.on_time:  # `undo` gives a fallen flag its turn again
            self.clock.bank()
        self.verdict, self.recorded, self.changed = verdict, "", True
        self._conclude()
        self.events.emit("ending")

    def tick(self) -> None:
        """Announces each second of the clock, and ends the game if a flag has fallen."""
        side = self.clock.running
        if side is None:
            return
        seconds = (self.clock.left(side) + 999) // 1000
        if not (seconds or self.refereed):
            if can_win_on_time(self.board, side ^ 1):
                self.end(Ending(WINS[side ^ 1], "time forfeit"))
            else:
                self.end(Ending(DRAW, "timeout against insufficient material"))
        elif self._seconds != 2 * seconds + side:
            self._seconds = 2 * seconds + side
            self.events.emit("clock", side=side)

    def repair(self) -> None:
        """Works out everything that follows from the record."""
        set_position(self.board, self.start)
        self.captured = bytearray()
        self._play_on(0)
        if self.clock.running not in (None, self.board.turn):
            self.clock.run(self.board.turn)

    def _play_on(self, first: int) -> None:
        self.san = ""
        self.touched: list[int] = []
        for index in range(first, self.ply):
            self._make(self.moves[index], index == self.ply - 1)
        self._conclude()

    def _make(self, move: int, last: bool) -> int:
        board = self.board
        if last:
            self.san, self.touched = format_san(board, move), board.squares_changed_by(move)
        victim = board.captured(move)
        board.make(move)
        if victim:
            self.captured.append(victim)
        return victim

    def _conclude(self) -> None:
        self.clock.follow(self.ply, self.board.turn)
        found = outcome(self.board)
        if found and self.endless and self.board.count_moves():
            found = None
        if not found and self.ply >= MAX_PLIES:
            found = (DRAW, "move limit")
        if self.refereed:
            found = None
        recorded = self.recorded
        decided = len(recorded) > 1 and self.ply == len(self.moves) and self.board.count_moves()
        if decided and not (found and found[0] == recorded):
            found = (recorded, "as recorded")
        self.ending = self.verdict or (Ending(*found) if found else None)  # type: ignore[arg-type]
        self.draw_offered = False
        if self.ending:
            self.clock.run(None)
