"""The best few lines: at each depth it searches again without the moves that it has found."""

from ..kernel.scores import MAX_DEPTH
from ..portable import now, since
from ..rules.board import Board
from .search import Limits, Search


class BestLines:
    """Stepped as a Search is, in a position that has a legal move. `board` must stay as it is.

    `lines` has a score, the moves to mate and a list of moves for each line of `depth`, best first.
    """

    def __init__(
        self, search: Search, board: Board, limits: Limits, count: int, length: int
    ) -> None:
        self._search = search
        self._board = board
        self._moves = limits.moves or board.legal_moves()
        self._count = min(count, len(self._moves))
        self._length = length
        self._found: list[tuple[int, int, list[int]]] = []
        self._ours: Limits | None = None  # those of the search in hand
        self.limits = limits
        self.lines = [(0, 0, self._moves[:1])]
        self.depth = self.nodes = 0
        self.done = False
        self.started = self.clock_from = now()

    def step(self, nodes: int) -> bool:
        if self.done:
            return True
        search, limits = self._search, self.limits
        if search.limits is not self._ours or not search.table.entries:
            taken = [line[2][0] for line in self._found]
            rest = [move for move in self._moves if move not in taken]
            ours = Limits(depth=self.depth + 1, moves=rest)
            search.start(self._board, ours)
            self._ours = ours
        before = search.nodes
        finished = search.step(min(nodes, limits.nodes - self.nodes) if limits.nodes else nodes)
        self.nodes += search.nodes - before
        if finished:
            self._collect()
        if 0 < limits.nodes <= self.nodes or 0 < limits.time_ms <= since(self.clock_from):
            self.done = True
        return self.done

    def stop(self) -> None:
        self.done = True

    def _collect(self) -> None:
        search, limits = self._search, self.limits
        line = search.line(self._board.copy(), self._length)
        found = self._found + [(search.score, search.mate_in, line)]
        if len(found) == self._count:
            # MicroPython's sort does not keep equal lines in their order.
            self.lines = sorted(found, key=lambda each: (-each[0], found.index(each)))
            found = []
            self.depth += 1
            deepest = min(limits.depth or MAX_DEPTH, MAX_DEPTH)
            self.done = self.depth >= deepest or 0 < limits.soft_ms <= since(self.clock_from)
        self._found, self._ours = found, None
