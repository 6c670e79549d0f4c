"""Replays a game, and scores the player's guess at each move of one side."""

from ...engine.judge import Judge
from ...play.game import PERSON
from ...play.worker import Worker
from ...portable import const
from ...rules.errors import InputError, refusal
from ...rules.fen import START
from ...rules.notation import format_san
from ...rules.spot import COLOUR_NAMES
from ..exercise import Exercise
from ..sheet import heading
from .famous import famous, game_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator, Sequence

    from ...play.events import Event
    from ...play.session import Session
    from ...play.situation import Action, Situation

_SIDES = ("white", "black")
_MATCH = const(2)  # points for the move that was played
_SOUND = const(3)  # and for one that the engine finds no fault with, less one for each grade
_VERDICTS = ("a good move", "an inaccuracy", "a mistake", "a blunder")
_ASKING = (
    ("Hint", "hint", ""),
    ("Skip", "next", ""),
    ("Again", "again", ""),
    ("Leave", "done", ""),
)
_OVER = (("Again", "again", "ul"), ("Leave", "done", "dsr"))


def guess(session: "Session", argument: str) -> None:
    words, own = argument.lower().split(), session.own_game
    side = _SIDES.index(words.pop()) if words and words[-1] in _SIDES else -1
    if len(words) > 1:
        raise InputError("guess takes white or black, a famous game's name, or both")
    if words:
        facts, moves = game_named(session, words[0])
        side = int(facts["result"] == "0-1") if side < 0 else side
        guessing = Guessing(session, START, moves, side)
        guessing.title, guessing.note = heading(facts["game"])[1], facts["note"]
        guessing.who = facts[_SIDES[side]]
    elif side < 0:
        famous(session, "")
        return
    elif len(own.moves) <= int((" b " in own.start) != side):
        raise refusal(f"this game has no move of {COLOUR_NAMES[side]}'s", "guess NAME", "famous")
    else:
        guessing = Guessing(session, own.start, own.moves[:], side)
    guessing.again()


class Guessing(Exercise):
    """A famous game has a `note`. Its moves are not doubted, since a chip may miss their point."""

    holds = "guess"
    noun = "replay"
    barred = ("go", "swap", "resign", "draw", "undo", "redo")
    title = "Guess the move"
    note = ""

    def __init__(self, session: "Session", start: str, moves: "array[int]", side: int) -> None:
        super().__init__(session)
        self._start, self._moves, self._side = start, moves, side
        self.who = COLOUR_NAMES[side]
        self._guess = self._points = self._matched = self._asked = 0  # `_guess` waits for its score
        self._helped = False

    def again(self, _: str = "") -> None:
        self.session.detach(_Weighing)
        self._guess = self._points = self._matched = self._asked = 0
        self._helped = False
        self.task, self.details = f"Guess {self.who}'s move", [self.note] * bool(self.note)
        self.pose(self._start, (), self._side, " ".join([self.task + "."] + self.details))

    def go_on(self, _: str = "") -> None:
        """Skips a move."""
        self.require_ongoing()
        self.game.require_turn()
        self.session.detach(_Weighing)
        self._score(0, f"{self.who} played {self._played()}.", False)

    def actions(self) -> "Sequence[Action]":
        return _OVER if self.outcome else _ASKING

    def touch(self, square: int, source: str) -> bool:
        return False

    def describe(self, situation: "Situation") -> None:
        super().describe(situation)
        situation.progress = (
            self._asked,
            (len(self._moves) + ((" b " in self._start) == self._side)) // 2,
        )

    @property
    def busy(self) -> bool:  # type: ignore[override]
        return not self.outcome and (self._guess > 0 or self.game.player is not PERSON)

    def think(self) -> bool:
        return not self._guess and super().think()

    def answers(self) -> list[int]:
        return [self._moves[self.game.ply]]

    def _played(self) -> str:
        return format_san(self.game.board.copy(), self._moves[self.game.ply])

    def judge(self, move: int, source: str) -> bool:
        """A guess is held until it has its score, and then the game's own move is played."""
        self.require_ongoing()
        if source in ("computer", "replay"):
            return True
        if not self._guess:
            self._guess = move
        return False

    def update(self) -> None:
        if self._guess and not self.session.find(_Weighing):
            self.session.attach(_Weighing(self))

    def weigh(self, worker: Worker) -> "Iterator[None]":
        session, board, move = self.session, self.game.board.copy(), self._guess
        same, san, grade = move == self._moves[self.game.ply], format_san(board, move), 0
        if not ((same and self.note) or board.count_moves() == 1 or san[-1] == "#"):
            judge = Judge(session.search, worker.search, bool(session.chip))
            yield from judge.weigh(board, move, 2 * judge.allowance)
            grade = judge.grade
        if not same:
            text = f"{san} is {_VERDICTS[grade]}. {self.who} played {self._played()}."
        else:
            text = f"Yes, {san}" + (f", though it is {_VERDICTS[grade]}." if grade else "!")
        worker.leave()
        self._score(_SOUND - grade, text, same)

    def _score(self, points: int, text: str, same: bool) -> None:
        points += _MATCH * same
        if self._helped:
            points, text = points // 2, text + " A hint halves the points."
        self._points, self._matched = self._points + points, self._matched + same
        self._asked, self._guess, self._helped = self._asked + 1, 0, False
        total = f"{self._points} of {(_MATCH + _SOUND) * self._asked}"
        self.details = [text, f"+{points}: you have {total} points."]
        self.tell("right" if same else "wrong", " ".join(self.details))
        self.game.play(self._moves[self.game.ply], "replay")
        if not same:
            self.session.events.emit("arrange")

    def hear(self, event: "Event") -> None:
        super().hear(event)
        game = self.game
        if event.kind == "hint":
            self._helped = True
        over = game.ply == len(self._moves) or game.ending
        if event.kind in ("move", "refresh") and over and not self.outcome:
            most = (_MATCH + _SOUND) * self._asked
            found = f"You guessed {self._matched} of {self._asked} moves"
            self.end(True, f"{found}, for {self._points} of {most} points.")

    def close(self) -> None:
        self.session.detach(_Weighing)
        super().close()


class _Weighing(Worker):
    def __init__(self, guessing: Guessing) -> None:
        super().__init__(guessing.session)
        self._guessing = guessing

    def work(self) -> "Iterator[None]":
        return self._guessing.weigh(self)
