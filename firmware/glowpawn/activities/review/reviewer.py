"""Goes through a game: a quick search of each position, and a deep one where a move looks bad."""

from ...engine.chances import grade_of, loss_of
from ...engine.search import Limits
from ...play.worker import Worker
from ...rules.errors import refusal
from ...rules.fen import parse_fen
from ...rules.outcome import DRAW, outcome
from .notes import LINE_LENGTH, Notes
from .verdicts import announce  # kept

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ...play.events import Event
    from ...play.session import Session
    from ...play.situation import Situation

# Nodes. Deep searches are paid for by what the quick ones leave of the allowance.
_ALLOWANCE = 11000  # for each position
_QUICK = 4000
_DEEP = 16000
_SUSPECT = 5  # points of win percentage
_HINDSIGHT = 2  # a verdict may change until this many more moves have been looked at


class Review(Worker):
    """Fills in `notes` from where they stop, and then calls `then`."""

    name = "reviewing"

    def __init__(self, session: "Session", notes: Notes, then: "Callable[[], None]") -> None:
        super().__init__(session)
        self._notes = notes
        self._then = then
        self._announced = self._shown = 0
        self._concluding = False  # the position may then change, and the review still owes a word
        self._credit = 2 * _DEEP
        self._deep: list[int] = []

    def work(self) -> "Iterator[None]":
        notes, total = self._notes, len(self._notes.moves)
        self.session.own_game.clock.hold("review", True)
        self._board, self._ply = parse_fen(notes.start), 0
        yield from self._announce()
        first = notes.plies
        for ply in range(first, total + 1 if first < total else 0):
            self._show_progress(ply)
            self._credit += _ALLOWANCE
            if ply > first or not first:
                yield from self._examine(ply, _QUICK)
            for earlier in range(ply - 1, max(ply - 1 - _HINDSIGHT, notes.plies - 1), -1):
                yield from self._confirm(earlier)
            if self.hurried:
                break
            notes.plies = max(notes.plies, ply if ply == total else ply - _HINDSIGHT)
            yield from self._announce()
        del self._board
        self._concluding = True
        self.session.launch(self._then)
        self.leave()

    def _confirm(self, ply: int) -> "Iterator[None]":
        """Searches deeper on both sides of a move if their scores disagree."""
        notes = self._notes
        for position in (ply + 1, ply):
            before, after = notes.score(ply), -notes.score(ply + 1)
            gap = max(loss_of(before, after), loss_of(after, before))
            # A mate that only one of the searches has seen may be there on both sides of the move.
            suspect = gap >= _SUSPECT or grade_of(before, after)
            # The verdict on the move before this one may have been announced already.
            free = position > notes.plies or not position
            if suspect and free and position not in self._deep and self._credit >= _DEEP:
                yield from self._examine(position, _DEEP)
                self._deep = self._deep[-_HINDSIGHT - 1 :] + [position]

    def _examine(self, ply: int, nodes: int) -> "Iterator[None]":
        notes, board, search = self._notes, self._board, self.session.search
        self._go_to(ply)
        ending = outcome(board) if ply == len(notes.moves) else None
        if ending and ending[0] == DRAW:
            notes.keep(ply, 0, [])
        elif not self.hurried:
            yield from self.search(board, Limits(nodes=nodes))
            self._credit -= search.nodes
            notes.keep(ply, search.score, search.line(board, LINE_LENGTH))

    def _announce(self) -> "Iterator[None]":
        while self._announced < self._notes.plies:
            self._go_to(self._announced)
            announce(self.session.events, self._notes, self._board, self._announced)
            self._announced += 1
            yield None

    def _go_to(self, ply: int) -> None:
        for _ in range(ply, self._ply):
            self._board.unmake()
        for index in range(self._ply, ply):
            self._board.make(self._notes.moves[index])
        self._ply = ply

    def _show_progress(self, done: int) -> None:
        self._shown, events = done, self.session.events
        events.emit("progress", done=done, total=len(self._notes.moves), text="Reviewing")
        events.emit("situation")

    def describe(self, situation: "Situation") -> None:
        if not self._concluding:
            situation.task, situation.waiting = "Reviewing", True
            situation.progress = (self._shown, len(self._notes.moves))
            situation.actions, situation.outcome = (("Stop", "stop", "s"),), None

    def judge(self, move: int, source: str) -> bool:
        raise refusal("the review is running", "stop")

    def hear(self, event: "Event") -> None:
        if event.kind in ("new", "rewind") and not self._concluding:
            self.leave()

    def close(self) -> None:
        self.session.own_game.clock.hold("review", False)
        self.session.events.emit("situation")
