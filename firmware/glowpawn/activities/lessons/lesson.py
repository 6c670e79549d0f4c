"""A lesson in progress. It goes on by itself and helps unasked, for a child who cannot read."""

from array import array

from ...play.events import Event
from ...play.game import PERSON
from ...play.situation import Situation
from ...play.view import GREEN, HINT, STAR, TARGET, View
from ...portable import const, now, since
from ...rules.errors import InputError
from ...rules.fen import format_fen
from ...rules.loose import LooseBoard, play
from ...rules.spot import origin_of, promotion_of, square_name, target_of
from ..exercise import Exercise
from ..loose_game import LooseGame
from .course import course
from .goals import Problem, meets
from .problem import problem_at
from .progress import award, earned, summary
from .tour import runner_in, shortest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...play.session import Session
    from .course import Listing

_PRAISE_MS = const(2200)  # before the next exercise
_NUDGE_MS = const(10000)  # of stillness, after which the way to a star is shown
_PRAISE = ("", "You did it: one star.", "Good: two stars.", "Perfect: three stars!")
_NOTES = (523, 659, 784, 1047, 1319)  # hertz, for the first star to the fifth
_NOTE_MS = const(160)
_STEP = (300, 40)  # the hertz and milliseconds of a move to no star


class Lesson(Exercise):
    holds = "lesson"
    barred = ("go", "swap", "resign", "draw", "undo", "redo", "pgn")
    game_type = LooseGame

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._problem = Problem()
        self._scratch = LooseBoard()
        self._listing: Listing = ("", "", "")
        self._stars: list[int] = []  # that are left
        self._solver: Iterator[tuple[int, int] | None] | None = None
        self._index = self._count = self._par = self._way = self._made = self._misses = 0
        self._acted_at = self._help = 0  # `_help` is 1 for the man and 2 for the move
        self._posed = False  # Until then, the board does not hold the problem.
        self._due = ""  # a line to run in the next cycle

    def take_up(self, listing: "Listing", index: int = -1) -> None:
        """With no `index`, it begins at the first exercise that has no star."""
        if index < 0:
            index = max(0, earned(self.session).get(listing[0], "").find("0"))
        self._problem, self._count = problem_at(self.session, listing, index, self._scratch)
        self._posed = False
        opens, self._listing = listing != self._listing, listing
        self._index = min(index, self._count - 1)
        self.title = listing[1]
        self._pose(self._problem.about * opens)

    def again(self, _: str = "") -> None:
        self._pose("")

    def _pose(self, about: str) -> None:
        problem = self._problem
        self.task, self._stars, self._due = problem.task, list(problem.stars), ""
        self._par = self._made = self._misses = self._help = 0
        self.details = self._notes()
        words = [f"{self.title}, {self._index + 1} of {self._count}.", about, self.task]
        text = " ".join([each for each in words if each])
        self.pose(problem.start, problem.before, problem.side, text)
        self._posed = True
        self._look_again()

    def _notes(self) -> list[str]:
        names = " ".join([square_name(square) for square in self._stars])
        return [text for text in (names and "Stars: " + names, self._problem.about) if text]

    def _look_again(self) -> None:
        """Works out the way to the stars from here, and brings the cursor to the man."""
        spots, self._acted_at, self._way = self.game.board.spots, now(), 0
        self._solver = shortest(bytes(spots), self._stars) if self._stars else None
        if self._stars and self.session.pointer:
            self.session.pointer.square = runner_in(spots)

    def go_on(self, _: str = "") -> None:
        if self._index + 1 < self._count:
            self.take_up(self._listing, self._index + 1)
            return
        lessons = course(self.session)
        later = lessons[lessons.index(self._listing) + 1 :] if self._listing in lessons else []
        if later:
            self.take_up(later[0])
        else:
            self.session.say("That was the last lesson.")
            self.finish()

    @property
    def busy(self) -> bool:  # type: ignore[override]
        if self.outcome:
            return self._index + 1 < self._count and self._acted_at >= 0
        return bool(self._solver) or (self.game.player is not PERSON and not self.game.ending)

    def think(self) -> bool:
        if self._solver:
            self._solve()
            return True
        return not self.outcome and super().think()

    def _solve(self) -> None:
        found = next(self._solver) if self._solver else None
        if found:
            self._solver, self._way, self._par = None, found[1], self._par or found[0]
            if not self._way and self._made:
                self._due = "again"
                self.session.refuse("from there a star is out of reach, so try once more", "lesson")
            elif not self._way:
                self.session.warn("these stars cannot all be reached")

    def answers(self) -> list[int]:
        self._solve_whole()
        if self._problem.stars and not self._way:
            raise InputError("no move leads to every star")
        return [self._way] if self._problem.stars else self._right()[:1]

    def _solve_whole(self) -> None:
        while self._solver:
            self._solve()

    def _right(self) -> list[int]:
        plies, at = self._problem.plies, self.game.ply - len(self._problem.before)
        return plies[at] if 0 <= at < len(plies) else [0]

    def touch(self, square: int, source: str) -> bool:
        """A man that strays among the stars is lit to be taken off, and opens no menu."""
        sensed = self.session.tabletop.occupancy
        if source == "sensors" and sensed and self._problem.stars:
            return bin(sensed.steady).count("1") > sum([spot > 0 for spot in self.game.board.spots])
        return super().touch(square, source)

    def judge(self, move: int, source: str) -> bool:
        self.require_ongoing()
        problem = self._problem
        if problem.stars:
            self._step(move)
            return False  # Nobody replies, so each move makes a new position.
        board = self._scratch
        board.copy_from(self.game.board)
        if move in self._right() or meets(board, move, "mate") and problem.goal != "stalemate":
            return True
        if meets(board, move, "stalemate"):
            raise InputError("That is stalemate, and only a draw. Try again.")
        usual = f"That is not {problem.goal}." if problem.goal else "That is not the move."
        raise InputError((problem.wrong or usual) + " Try again.")

    def _step(self, move: int) -> None:
        self._solve_whole()  # The fewest moves must be known before the man leaves.
        game, target = self.game, target_of(move)
        board, spots = self._scratch, bytearray(game.board.spots)
        play(spots, origin_of(move), target)
        board.arrange(spots)
        self._made, self._help, self._misses = self._made + 1, 0, 0
        hz, ms = _STEP
        if target in self._stars:
            hz, ms = _NOTES[len(self._problem.stars) - len(self._stars)], _NOTE_MS
            self._stars.remove(target)
        self.details = self._notes()
        self.begin(format_fen(board), array("H"), 0, game.players, game.flipped)
        self.session.events.emit("tone", hz=hz, ms=ms)
        self._look_again()
        if self._stars and promotion_of(move):
            self._solver = iter(((0, 0),))  # Its way has ended.
        elif not self._stars:
            extra = max(0, self._made - self._par)
            self._succeed(
                3 - min(2, (extra + 1) // 2), f" It can be done in {self._par}." * bool(extra)
            )

    def _succeed(self, stars: int, more: str = "") -> None:
        digits = award(self.session, self._listing[0], self._index, self._count, stars)
        self._acted_at, self._help = now(), 0
        self.details = [self._problem.right] * bool(self._problem.right)
        if self._index + 1 == self._count:
            self.details = list(self.details) + [f"{self.title}: {summary(digits)}."]
        self.end(True, _PRAISE[stars] + more, "".join([" " + text for text in self.details]))
        self.session.events.emit("view")

    def hear(self, event: Event) -> None:
        super().hear(event)
        kind, problem = event.kind, self._problem
        if kind == "refresh" and not self._posed:
            self._due = "again"
        elif self.outcome:
            if kind == "lift" and not self.busy:  # With pieces alone, this begins the next lesson.
                self._due = "next"
        elif kind in ("move", "refresh") and not problem.stars:
            self._help = 0
            if self.game.ending or self.game.ply == len(problem.before) + len(problem.plies):
                self._succeed(max(1, 3 - self._misses))
        elif kind == "refresh":  # A star may have been lost, or the move that took it.
            self._due = "again"
        elif kind == "hint":
            self._misses += 1
        elif kind == "refusal" and event.source != "lesson" and not event.remedies:
            self._misses += 1
            self._help = min(2, self._misses - (not problem.stars))
            self.tell("wrong", event.text, False)
            self.session.events.emit("view")
        elif kind == "lift":
            self._acted_at = now()
        elif kind == "task" and event.task == "setup":
            self._acted_at = now()
            self._due = "shape" if problem.stars else self._due

    def update(self) -> None:
        session, still = self.session, since(self._acted_at)
        if self._due:
            line, self._due = self._due, ""
            if line != "shape" or Situation(session).wanted:  # A man is to be fetched.
                session.run(line, "lesson")
        elif self.outcome and self.busy and still > _PRAISE_MS + 1500 * len(self.details):
            if not session.run("next", "lesson"):
                self._acted_at = -1  # The next one is faulty, and has been named.
        elif self._way and self._help < 2 and still > _NUDGE_MS:
            self._help = 2
            session.events.emit("view")

    def describe(self, situation: Situation) -> None:
        super().describe(situation)
        situation.progress = (self._index + bool(self.outcome), self._count)
        situation.pointing = bool(self.outcome)  # A press anywhere goes on.

    def paint(self, view: View) -> None:
        board, marks = self.game.board, view.marks
        if self.outcome:
            reached = [runner_in(board.spots)] if self._problem.stars else self.game.touched[1:2]
            for square in reached:
                marks[square] = GREEN
            return
        if self._stars:
            runner = runner_in(board.spots)
            marks[runner] = marks[runner] or HINT
            for move in board.legal_moves(runner) if not (self._index or self._made) else ():
                marks[target_of(move)] = TARGET  # The first exercise shows how the man moves.
        helps = self._help and self.game.player is PERSON
        if move := helps and (self._way if self._stars else self._right()[0]):
            marks[origin_of(move)] = HINT
            view.mark_move(move * (self._help > 1), HINT)
        for square in self._stars:
            marks[square] = STAR
