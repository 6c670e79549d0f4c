"""Goes through a game: a quick search of each position, and a deep one where a move looks bad."""

from ...engine.chances import loss_of
from ...play.view import RED, View
from ...play.worker import Worker
from ...rules.errors import InputError
from ...rules.fen import parse_fen
from ...rules.outcome import DRAW, outcome
from .notes import LINE_LENGTH, Notes
from .verdicts import announce

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ...play.events import Event
    from ...play.session import Session

# Nodes. Deep searches are paid for by what the quick ones leave of the allowance.
_ALLOWANCE = 11000  # for each position
_QUICK = 4000
_DEEP = 16000
_SUSPECT = 5  # points of win percentage
_HINDSIGHT = 2  # a verdict may change until this many more moves have been looked at
_BAR = 20  # characters
_LINES_OF_PROGRESS = 5  # in line mode, which cannot redraw one
_GREEN, _BLUE = RED + 1, RED + 3


class Review(Worker):
    """Fills in `notes` from where they stop, and then calls `then`."""

    name = "reviewing"
    keys = ("", "", "", "", "stop")

    def __init__(self, session: "Session", notes: Notes, then: "Callable[[], None]") -> None:
        super().__init__(session)
        self._notes = notes
        self._then = then
        self._announced = self._shown = 0
        self._credit = 2 * _DEEP
        self._deep: list[int] = []
        self.panel = ["Reviewing"]

    def work(self) -> "Iterator[None]":
        notes, total = self._notes, len(self._notes.moves)
        self.session.game.clock.hold("review", True)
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
        self._then()
        self.leave()

    def _confirm(self, ply: int) -> "Iterator[None]":
        """Searches deeper on both sides of a move if their scores disagree."""
        notes = self._notes
        for position in (ply + 1, ply):
            before, after = notes.score(ply), -notes.score(ply + 1)
            gap = max(loss_of(before, after), loss_of(after, before))
            # The verdict on the move before this one may have been announced already.
            free = position > notes.plies or not position
            if gap >= _SUSPECT and free and position not in self._deep and self._credit >= _DEEP:
                yield from self._examine(position, _DEEP)
                self._deep = self._deep[-_HINDSIGHT - 1 :] + [position]

    def _examine(self, ply: int, nodes: int) -> "Iterator[None]":
        notes, board, search = self._notes, self._board, self.session.search
        self._go_to(ply)
        ending = outcome(board) if ply == len(notes.moves) else None
        if ending and ending[0] == DRAW:
            notes.keep(ply, 0, [])
        elif not self.hurried:
            yield from self.search(board, nodes)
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
        session, total, before = self.session, len(self._notes.moves), self._shown
        self._shown, filled = done, _BAR * done // total
        session.events.emit("progress", done=done, total=total)
        if done and filled == _BAR * before // total:
            return
        bar = "#" * filled + "." * (_BAR - filled)
        self.panel = [f"Reviewing [{bar}]", "stop ends it early"]
        steps = _LINES_OF_PROGRESS if session.console and session.console.scrolls else _BAR
        if not done or steps * done // total != steps * before // total:
            session.say(f"{self.panel[0]} {100 * done // total}%")
        session.events.emit("remark", text="Reviewing " + bar)
        session.events.emit("panel")
        session.events.emit("view")

    def judge(self, move: int, source: str) -> bool:
        raise InputError("the review is running: stop ends it")

    def hear(self, event: "Event") -> None:
        if event.kind in ("new", "rewind"):
            self.leave()
            self.session.events.emit("remark", text="")

    def paint(self, view: View) -> None:
        if view.lights:
            view.blank()
            view.flipped, view.final = False, True
            filled = 16 * self._shown // len(self._notes.moves)
            for step in range(16):  # the middle two ranks fill from the left
                view.marks[24 + step // 2 + 8 * (step & 1)] = _GREEN if step < filled else _BLUE

    def close(self) -> None:
        self.session.game.clock.hold("review", False)
        self.session.events.emit("panel")
