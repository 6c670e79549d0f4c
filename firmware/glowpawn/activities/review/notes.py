"""What a review found."""

from array import array

from ...engine.chances import grade_of

LINE_LENGTH = 3
_STRIDE = 1 + LINE_LENGTH


class Notes:
    """For the position before each of `moves`, and the last: the mover's score and best line.

    The first `plies` moves have been judged.
    """

    def __init__(self, start: str, moves: "array[int]") -> None:
        self._found = array("h", bytes(2 * _STRIDE * (len(moves) + 1)))
        self.start = start
        self.moves = moves
        self.first = int(" b " in start)  # the side that moves first
        self.plies = 0

    def keep(self, ply: int, score: int, line: list[int]) -> None:
        for index, value in enumerate(([score] + line + [0] * LINE_LENGTH)[:_STRIDE]):
            self._found[_STRIDE * ply + index] = value

    def score(self, ply: int) -> int:
        return self._found[_STRIDE * ply]

    def white_score(self, ply: int) -> int:
        return -self.score(ply) if (self.first ^ ply) & 1 else self.score(ply)

    def best(self, ply: int) -> int:
        return self._found[_STRIDE * ply + 1]

    def line(self, ply: int) -> list[int]:
        return [move for move in self._found[_STRIDE * ply + 1 : _STRIDE * (ply + 1)] if move]

    def outcome(self, ply: int) -> tuple[int, int]:
        """The mover's score before and after a move. The best move loses nothing."""
        after = -self.score(ply + 1)
        return after if self.best(ply) == self.moves[ply] else self.score(ply), after

    def grade(self, ply: int) -> int:
        return grade_of(*self.outcome(ply))
