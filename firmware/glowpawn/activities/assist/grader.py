"""Grades every move of a position, in rounds that go deeper and deeper."""

import math

from ...engine.scores import MATE, WINNING
from ...engine.search import SLICE, Limits, Search
from ...portable import const
from ...rules.spot import QUEEN, origin_of, promotion_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ...rules.board import Board

_FIRST_DEPTH = const(2)
_LAST_DEPTH = const(12)
_MOST_NODES = const(150000)  # after which no round begins, so that a board comes to rest
# Points of win percentage. A good move loses less than the one, and a blunder more than the other.
_GOOD = const(5)
_BAD = const(20)
_SLOPE = 0.00368208  # as in `chances.py`, which would otherwise stay in memory with this


class Grader:
    """`grades` has 0 for a good move, 1 for a doubtful one and 2 for a blunder.

    The moves from the square `first` go before the others. `rounds` counts those that are whole.
    """

    def __init__(self, search: Search, board: "Board") -> None:
        self._search, self._board = search, board
        self._limits: Limits | None = None
        self._job: Iterator[None] | None = None
        self.moves = [move for move in board.legal_moves() if promotion_of(move) in (0, QUEEN)]
        self._left = list(self.moves)
        self.grades: dict[int, int] = {}
        self.first = -1
        self.rounds = self.nodes = 0

    @property
    def done(self) -> bool:
        return self.rounds + _FIRST_DEPTH > _LAST_DEPTH or (
            self.nodes > _MOST_NODES and len(self._left) == len(self.moves)
        )

    def step(self) -> None:
        """If the search has been taken for something else meanwhile, the round goes on afresh."""
        search, job, self._job = self._search, self._job, None
        if not job or search.limits is not self._limits or not search.table.entries:
            job = self._round(self.rounds + _FIRST_DEPTH)
        for _ in job:
            self._job = job
            return
        self.rounds, self._left = self.rounds + 1, list(self.moves)

    def _round(self, depth: int) -> "Iterator[None]":
        search, left = self._search, self._left
        self._limits = Limits(depth=depth)
        # It keeps to the weights that the computer plays with, since reading others is slow.
        self._limits.small = search.network.name == "small"
        search.start(self._board, self._limits)
        best = yield from self._run()
        best_move, good, bad = search.best_move, _below(best, _GOOD), _below(best, _BAD)
        if best > -WINNING:  # However bad things are, it is never good to be mated.
            good = max(good, -WINNING)
        while left:
            move = next((each for each in left if origin_of(each) == self.first), left[0])
            grade = 0
            if move != best_move:
                search.probe(move, depth, good)
                score = yield from self._run()
                grade = int(score < good)
                if bad <= score < good:
                    search.probe(move, depth, bad)
                    score = yield from self._run()
                grade += score < bad
            self.grades[move] = grade
            left.remove(move)

    def _run(self) -> "Generator[None, None, int]":
        search = self._search
        before = search.nodes
        while not search.step(SLICE):
            self.nodes, before = self.nodes + search.nodes - before, search.nodes
            yield None
        self.nodes += search.nodes - before
        score = search.score
        yield None
        return score


def _below(score: int, points: int) -> int:
    """The score whose win percentage is lower by so many points."""
    wanted = 100 / (1 + math.exp(-_SLOPE * max(-1000, min(1000, score)))) - points
    return int(-math.log(100 / wanted - 1) / _SLOPE) if wanted > 2.5 else -MATE
