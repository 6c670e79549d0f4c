"""A puzzle in progress: judges each move, replies, and rates the first attempt."""

from ...play.events import Event
from ...play.game import PERSON
from ...rules.errors import InputError
from ...rules.notation import format_san
from ...rules.spot import COLOUR_NAMES
from ..exercise import Exercise
from .choice import choose
from .record import note, rate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...ports import Record
    from .choice import Chosen


class Puzzle(Exercise):
    """`record` is the player's, and `theme` holds for the next puzzle too."""

    holds = "puzzle"
    barred = ("go", "swap", "resign", "draw", "undo", "redo")

    def __init__(self, session: "Session", record: "Record") -> None:
        super().__init__(session)
        self.record = record

    def take_up(self, theme: str, chosen: "Chosen") -> None:
        number, self._difficulty, self._themes, self._start, self._moves = chosen
        self.theme, self._rated = theme, False
        self.rating = self.record["rating"]
        self.title = f"Puzzle {self._difficulty}, you {self.rating}"
        self.again()
        note(self.session, self.record, number)

    def again(self, _: str = "") -> None:
        side = int(" w " in self._start)
        mates = "mate" in self._themes.split()
        goal = f"mates in {len(self._moves) // 2}" if mates else "to find the best move"
        self.task, self.details = f"{COLOUR_NAMES[side]} {goal}", ()
        text = f"Puzzle rated about {self._difficulty}: {self.task}."
        self.pose(self._start, self._moves[:1], side, text)

    def go_on(self, _: str = "") -> None:
        self.take_up(self.theme, choose(self.session, self.record, self.theme))

    def answers(self) -> list[int]:
        return self._moves[self.game.ply : self.game.ply + 1]

    def judge(self, move: int, source: str) -> bool:
        self.require_ongoing()
        if move in self.answers():
            return True
        text = format_san(self.game.board.copy(), move)
        if text[-1] == "#":
            return True
        text += " is not the answer: try again." + self._rate(False)
        self.tell("wrong", text, False)
        raise InputError(text)

    def hear(self, event: Event) -> None:
        game = self.game
        if event.kind == "hint":
            self._count_help()
        super().hear(event)
        if event.kind not in ("move", "refresh") or self.outcome:
            return
        if game.ply == len(self._moves) or game.ending:
            themes = "Themes: " + (self._themes or "none")
            self.details = (themes,)
            self.end(True, "Solved!" + self._rate(True), f" {themes}.")
        elif event.kind == "move" and game.player is not PERSON:
            self.tell("right", event.san + " is right.")

    def solve(self, _: str) -> None:
        self.require_ongoing()
        self.game.require_turn()
        self._count_help()
        board, text = self.game.board.copy(), "solution:"
        for move in self._moves[self.game.ply :]:
            text += " " + format_san(board, move)
            board.make(move)
        self.session.computer.hint = self._moves[self.game.ply]
        self.tell("hint", text)
        self.session.events.emit("view")

    def _count_help(self) -> None:
        if text := self._rate(False):
            self.session.say("With help, this one counts as missed." + text)

    def _rate(self, solved: bool) -> str:
        """Only the first attempt counts. Returns a sentence if this was it."""
        if self._rated:
            return ""
        self._rated = True
        change = rate(self.session, self.record, self._difficulty, solved)
        self.rating = self.record["rating"]
        self.title = f"Puzzle {self._difficulty}, you {self.rating}"
        return f" Your rating is {self.rating} ({change:+d})."
