"""Sets a reviewed game's mistakes before the player again, one at a time."""

from ...engine.chances import SIGNS, grade_of
from ...play.view import RED, View
from ...play.worker import Worker, tell
from ...portable import now, since
from ...rules.numbering import with_number
from ...rules.san import format_san
from ...rules.spot import COLOUR_NAMES
from .verdicts import grade_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...play.events import Event
    from ...play.session import Session
    from ..study.study import Study
    from .notes import Notes

_NODES = 16000
_PAUSE_MS = 3000  # before the next one, for a player who has only the pieces
_GREEN = RED + 1


class Retry(Worker):
    """`answer` is the best move while the position waits for one, and else 0."""

    name = "retry"

    def __init__(
        self, session: "Session", study: "Study", notes: "Notes", plies: list[int]
    ) -> None:
        super().__init__(session)
        self._study = study
        self._notes = notes
        self._plies = plies
        self._index = -1
        self._tried = self._solved = self.answer = 0
        self._solved_at: int | None = None
        self._by_hand = self.working = self.busy = False
        self.keys: tuple[str, ...] = ()

    def go_on(self) -> None:
        session, study, notes = self.session, self._study, self._notes
        self.restart()  # which drops the look at an answer, if one is under way
        self.working = self.busy = False
        self._tried, self._solved_at, self.keys = 0, None, ()
        if self._index + 1 == len(self._plies):
            study.leave()
            tell(session, f"You put right {self._solved} of {len(self._plies)}.")
            return
        ply = self._plies[self._index + 1]
        study.show(ply)
        self._index += 1
        self.answer, study.touched, board = notes.best(ply), True, session.game.board.copy()
        played = with_number(board, notes.moves[ply]) + SIGNS[grade_at(notes, ply)]
        count = f"{self._index + 1} of {len(self._plies)}"
        task = f"Find a better move for {COLOUR_NAMES[board.turn]}."
        study.panel = ["Retry " + count, f"The game had {played}", task, "hint helps; retry skips"]
        tell(session, f"Retry {count}: the game had {played}. {task}", f"{count}: {played} {task}")
        study.free_buttons()
        study.announce()

    def work(self) -> "Iterator[None]":
        session, notes, ply, move = self.session, self._notes, self._plies[self._index], self._tried
        board, best = session.game.board.copy(), notes.best(ply)
        before, after, reply = notes.score(ply), -notes.score(ply + 1), notes.best(ply + 1)
        if move == best:
            after = before
        elif session.game.ending and session.game.ending.kind != "checkmate":
            after = reply = 0
        elif move != notes.moves[ply]:
            yield from self.search(board, _NODES)
            after, reply = -session.search.score, session.search.best_move
        board.unmake()
        san = format_san(board, move)
        if grade_of(before, after):
            from .reasons import reason_for

            reason = reason_for(board, move, best, reply, before, after)
            # What it misses would give the answer away.
            fault = reason if reason and reason[:6] != "misses" else "is not good enough"
            self._study.show(ply)
            self.answer = best
            tell(session, f"{san} {fault}. Try again.")
        else:
            self._solved += 1
            self._solved_at, self.keys = now(), ("retry", "", "back", "retry", "retry")
            praise = "is the best move" if move == best else "is good too"
            tell(session, f"Right: {san} {praise}. retry goes on.")
        self._study.announce()

    def intercept(self, word: str, line: str, source: str) -> bool:
        if line.strip().lower() == "retry":
            self.go_on()
            return True
        return super().intercept(word, line, source)

    def judge(self, move: int, source: str) -> bool:
        return not self.working

    def hear(self, event: "Event") -> None:
        if event.kind == "move" and self.answer:
            self._tried, self._by_hand = event.move, event.source == "sensors"
            self.answer, self.busy, self.hurried = 0, True, False
            self.restart()
        elif event.kind == "move":  # the player is playing on from the answer
            self._tried, self._solved_at = 0, None

    def update(self) -> None:
        if self._by_hand and self._solved_at is not None and since(self._solved_at) > _PAUSE_MS:
            self.go_on()

    def paint(self, view: View) -> None:
        if not self.working:
            view.mark_move(self._tried, RED if self.answer else _GREEN)
