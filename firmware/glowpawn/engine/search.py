"""The search as its users see it: `start` it, `step` it until it is done, read the move."""

from ..portable import now, since, zeros
from ..rules.board import Board
from ..viper import const, micropython, ptr16, ptr32
from .alphabeta import search
from .table import Table, fill

_KEY = const(6)
_LOCK = const(7)
_SPECIAL = const(1)

_PHASE = const(1)
_ENTRIES = const(2)
_AGE = const(3)
_NOISE = const(4)
_SEED = const(5)
_ROOT_MOVES = const(6)
_ROOT_MOVE = const(7)
_ROOT_SCORE = const(8)
_RESULT = const(9)
_ROOT = const(16)
_ALPHA = const(0)
_BETA = const(1)
_DEPTH = const(2)
_TAKEN = const(4)
_FRAME = const(18)
_ENTER = const(0)
_DONE = const(3)

_MAX_HEIGHT = const(40)
_HORIZON = const(64)
_DRAW = const(16384)
_NEGATE = const(32768)
_LOSS = const(1384)
_LOSING = const(1640)
_WINNING = const(31128)
_HISTORY = const(1856)
_NEUTRAL = const(4096)

_FRAMES_SIZE = const(_ROOT + _FRAME * (_MAX_HEIGHT + 1))
_LISTS_SIZE = const(_HISTORY + 960)
_MAX_DEPTH = const(36)
_WINDOW = const(30)  # centipawns each side of the last score
_ALIKE_ENTRIES = const(512)  # a table that every chip has room for

SLICE = 48  # nodes a step: under 10 ms on a Pico, so that a 260-byte serial buffer cannot fill


class Limits:
    """When a search ends, and how it is handicapped. Zero means no limit.

    After `soft_ms` no new iteration begins; at `time_ms` the search stops wherever it is.
    `moves` restricts the choice. `mate` ends it on finding a mate in that many moves.
    `noise` blurs the evaluation by up to that many centipawns, as `seed` decides.
    `alike` forgets earlier searches and uses a small table, so that every chip plays the same.
    """

    def __init__(
        self,
        *,
        nodes: int = 0,
        depth: int = 0,
        time_ms: int = 0,
        soft_ms: int = 0,
        mate: int = 0,
        moves: list[int] | None = None,
        noise: int = 0,
        seed: int = 0,
        alike: bool = False,
    ) -> None:
        self.nodes = nodes
        self.depth = depth
        self.time_ms = time_ms
        self.soft_ms = soft_ms
        self.mate = mate
        self.moves = moves
        self.noise = noise
        self.seed = seed
        self.alike = alike


@micropython.viper
def _clear(frames: ptr32) -> int:
    for index in range(_FRAMES_SIZE):
        frames[index] = 0
    return 0


class Search:
    """Iterative deepening over `alphabeta.search`, on its own copy of the position.

    `best_move` is legal from the start (0 if there is none). `score` is in centipawns for the
    side to move, and `depth` is that of the last finished iteration.
    """

    def __init__(self) -> None:
        self.table = Table()
        self.limits = Limits()
        self.done = True
        self.best_move = self.score = self.depth = self.nodes = self.started = 0
        self.clock_from = 0  # when the time limits began to run: later than `started` if pondering
        self._board = Board()
        self._frames = zeros("I", _FRAMES_SIZE)
        self._lists = zeros("H", _LISTS_SIZE)
        self._alpha = self._window = self._age = self._choices = 0
        self.forget()

    def forget(self) -> None:
        """Drops what earlier searches learnt, as for a new game."""
        self.table.clear(self.table.entries)
        self._forget_history()

    def _forget_history(self) -> None:
        fill(self._lists, _HISTORY, _LISTS_SIZE, _NEUTRAL)
        self._age = 0

    def start(self, position: Board, limits: Limits) -> None:
        self.started = self.clock_from = now()
        self.limits = limits
        self._board.copy_from(position)
        legal = self._board.legal_moves()
        choices = [move for move in legal if move in limits.moves] if limits.moves else []
        self.table.allocate()
        entries = self.table.entries
        if limits.alike:
            entries = min(entries, _ALIKE_ENTRIES)
            self.table.clear(entries)
            self._forget_history()
        self._age = (self._age + 1) & 3
        frames = self._frames
        _clear(frames)
        frames[_ENTRIES] = entries
        frames[_AGE] = self._age
        frames[_NOISE] = limits.noise
        frames[_SEED] = limits.seed & 0x7FFF
        frames[_ROOT_MOVES] = len(choices)
        frames[_ROOT + _TAKEN] = _SPECIAL
        for index, move in enumerate(choices):
            self._lists[index] = move
        self._choices = len(choices or legal)
        self.best_move = (choices or legal or [0])[0]
        self.score = _LOSS - _DRAW if not legal and position.in_check() else 0
        self.depth = self.nodes = 0
        self.done = not legal
        self._begin(1, _NEGATE - 1)

    def step(self, nodes: int) -> bool:
        """Searches up to `nodes` more, and says whether it is done. Allocates nothing."""
        if self.done:
            return True
        if self.limits.nodes:
            nodes = min(nodes, self.limits.nodes - self.nodes)
        self.nodes += nodes - self._search(nodes)
        self._take_stock()
        return self.done

    # A slice is split over small methods, since MicroPython puts a large frame on the heap.

    def _search(self, nodes: int) -> int:
        board = self._board
        return search(self._frames, board.state, board.spots, self._lists, self.table.words, nodes)

    def _take_stock(self) -> None:
        frames = self._frames
        limits = self.limits
        if frames[_ROOT_MOVE]:
            self.best_move = frames[_ROOT_MOVE]
            self.score = frames[_ROOT_SCORE] - _DRAW
        if frames[_PHASE] == _DONE:
            self._conclude(frames[_RESULT])
        if limits.nodes and self.nodes >= limits.nodes:
            self.done = True
        if limits.time_ms and since(self.clock_from) >= limits.time_ms:
            self.done = True

    def stop(self) -> None:
        self.done = True

    def settle(self, move: int) -> None:
        """Stands as a finished search for a move that was found some other way."""
        self.started = self.clock_from = now()
        self.limits = Limits()
        self.best_move = move
        self.score = self.depth = self.nodes = 0
        self.done = True

    def _begin(self, alpha: int, beta: int) -> None:
        frames = self._frames
        frames[_PHASE] = _ENTER
        frames[_ROOT + _ALPHA] = max(alpha, 1)
        frames[_ROOT + _BETA] = min(beta, _NEGATE - 1)
        frames[_ROOT + _DEPTH] = _HORIZON + self.depth + 1
        self._alpha = frames[_ROOT + _ALPHA]

    def _conclude(self, value: int) -> None:
        beta = self._frames[_ROOT + _BETA]
        if self._alpha < value < beta or self._proving_mate():
            self.depth += 1
            self.done = self._deep_enough()
            self._window = _WINDOW if self.depth > 3 and not self.mate_in else _NEGATE
            if self._proving_mate():
                self._begin(_NEGATE - _LOSS - 2 * min(self.limits.mate, _MAX_DEPTH), _NEGATE)
            else:
                self._begin(value - self._window, value + self._window)
            return
        self._window *= 3  # the score fell outside the aspiration window
        if value <= self._alpha:
            self._begin(value - self._window, beta)
        else:
            self._begin(self._alpha, value + self._window)

    def _proving_mate(self) -> bool:
        """Once it has a move to fall back on, a mate search asks for nothing but that mate."""
        return self.limits.mate != 0 and self.depth >= 3

    def _deep_enough(self) -> bool:
        limits = self.limits
        mate = self.mate_in
        if self.depth >= min(limits.depth or _MAX_DEPTH, _MAX_DEPTH):
            return True
        if limits.soft_ms and (self._choices == 1 or since(self.clock_from) >= limits.soft_ms):
            return True
        if limits.mate:
            return 0 < mate <= limits.mate or self.depth > 3 * limits.mate
        return mate != 0 and not limits.depth and self.depth >= 3 * abs(mate) - 2

    @property
    def mate_in(self) -> int:
        """Moves to mate, negative when being mated; 0 if no mate is seen."""
        value = self.score + _DRAW
        if value > _WINNING:
            return (_NEGATE - _LOSS - value + 1) // 2
        return (_LOSS - value) // 2 if value < _LOSING else 0

    def line(self, position: Board, length: int) -> list[int]:
        """The legal moves that it expects from `position`, which is the one searched."""
        words = self.table.words
        moves: list[int] = []
        move = self.best_move
        while len(moves) < length and move in position.legal_moves(move & 63):
            moves.append(move)
            position.make(move)
            if not self.table.entries or not self.nodes or position.repetitions() > 1:
                break
            move = _stored_move(words, position.state, self._frames[_ENTRIES])
        for _ in moves:
            position.unmake()
        return moves

    @property
    def state_size(self) -> int:
        """Bytes that a search writes to, besides the hash table."""
        return 4 * _FRAMES_SIZE + 2 * _LISTS_SIZE + 4 * len(self._board.state) + 64


@micropython.viper
def _stored_move(table: ptr16, state: ptr32, entries: int) -> int:
    entry = (state[_KEY] % entries) << 2
    return table[entry + 1] if table[entry] == state[_LOCK] & 0xFFFF else 0
