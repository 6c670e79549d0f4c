"""What a review found. It stays in memory, for `pgn` and `retry`, until another game begins."""

from array import array

from ...play.part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...play.events import Event
    from ...play.session import Session
    from ...rules.board import Board

LINE_LENGTH = 3
_STRIDE = 1 + LINE_LENGTH


class Notes(Part):
    """For the position before each of `moves`, and the last: the mover's score and best line.

    The first `plies` moves have been judged.
    """

    name = "notes"

    def __init__(self, session: "Session", start: str, moves: "array[int]") -> None:
        self._session = session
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

    def covers(self, start: str, moves: "array[int]") -> int:
        """How many of these moves it has judged."""
        return min(self.plies, shared(self.moves, moves)) if start == self.start else 0

    def annotator(self, plies: int) -> "Callable[[Board, int], list[str]]":
        from .verdicts import annotation

        return lambda board, ply: annotation(self, board, ply) if ply < plies else []

    def hear(self, event: "Event") -> None:
        session, game = self._session, self._session.game
        kept = event.kind != "new" or session.part("activity")
        if not (kept or self.covers(game.start, game.moves)):
            session.detach(self.name)


def shared(one: "array[int]", other: "array[int]") -> int:
    """How many moves two games have in common before they part."""
    count, most = 0, min(len(one), len(other))
    while count < most and one[count] == other[count]:
        count += 1
    return count
