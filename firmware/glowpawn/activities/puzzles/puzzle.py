"""A puzzle in progress: judges each move, replies, and rates the first attempt."""

from ...play.events import Event
from ...play.game import PERSON
from ...rules.errors import InputError
from ...rules.san import format_san
from ...rules.spot import COLOUR_NAMES
from ..exercise import Exercise
from .record import rate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...ports import Record


class Puzzle(Exercise):
    """`record` is the player's, and `theme` holds for the next puzzle too."""

    task = "puzzle"
    _barred = ("go", "swap", "resign", "draw", "undo", "redo")
    _telling_all = False

    def __init__(self, session: "Session", record: "Record") -> None:
        super().__init__(session)
        self.record = record
        self.theme = "any"

    def pose(self, start: str, moves: list[int], rating: int, themes: str) -> None:
        """`moves` are the opponent's mistake and then the solution."""
        self._start, self._moves, self._difficulty, self._themes = start, moves, rating, themes
        self._rated = False
        self.rating = self._rating_before = self.record["rating"]
        self._again()

    def _again(self) -> None:
        side = int(" w " in self._start)
        mates = "mate" in self._themes.split()
        goal = f"mates in {len(self._moves) // 2}" if mates else "to find the best move"
        self.title = f"{COLOUR_NAMES[side]} {goal}"
        self._fill_panel("hint, solution, next or done")
        text = f"Puzzle rated about {self._difficulty}: {self.title}. Or type hint, next or done."
        self._set(self._start, self._moves[:1], side, text)

    def _next(self) -> None:
        from .choice import obey

        obey(self.session, "")

    def _best_moves(self) -> list[int]:
        return [self._moves[self.session.game.ply]]

    def judge(self, move: int, source: str) -> bool:
        self._require_ongoing()
        if move in self._best_moves():
            return True
        board = self.session.game.board.copy()
        text = format_san(board, move)
        if text[-1] == "#":
            return True
        text += " is not the answer: try again." + self._rate(False)
        self._tell("wrong", text, False)
        raise InputError(text)

    def hear(self, event: Event) -> None:
        super().hear(event)
        game = self.session.game
        if event.kind not in ("move", "refresh") or self.over:
            return
        if game.ply == len(self._moves) or game.ending:
            text = "Solved!" + self._rate(True)
            self._fill_panel("Solved: next, again or done", self._themes)
            self._end(True, f"{text} Themes: {self._themes or 'none'}. Type next or done.")
        elif event.kind == "move" and game.player is not PERSON:
            self._tell("right", event.san + " is right.")

    def _want(self, help: int) -> None:
        super()._want(help)
        if text := self._rate(False):
            self.session.say("With help, this one counts as missed." + text)

    def _say_hint(self) -> None:
        if not self._telling_all:
            super()._say_hint()
            return
        self._telling_all = False
        game, text = self.session.game, "solution:"
        board = game.board.copy()
        for move in self._moves[game.ply :]:
            text += " " + format_san(board, move)
            board.make(move)
        self._tell("hint", text)
        game.events.emit("view")

    def _give_solution(self, *_: object) -> None:
        self._require_ongoing()
        self._telling_all = True
        super()._give_solution()

    def _rate(self, solved: bool) -> str:
        """Only the first attempt counts. Returns a sentence if this was it."""
        if self._rated:
            return ""
        self._rated = True
        rate(self.session, self.record, self._difficulty, solved)
        self.rating = self.record["rating"]
        self._fill_panel("Missed: play on, or next or done")
        return f" Your rating is {self.rating} ({self.rating - self._rating_before:+d})."

    def _fill_panel(self, *more: str) -> None:
        ratings = f"Puzzle about {self._difficulty}, you {self.rating}"
        self.panel = (self.title, ratings) + more
