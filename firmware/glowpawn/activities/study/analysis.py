"""Shows the best lines in a study's position, deeper and deeper until it is stopped."""

from ...engine.best_lines import BestLines
from ...engine.scores import score_text
from ...engine.search import SLICE, Limits
from ...play.events import POSITION_KINDS, Event
from ...play.view import CONSIDERED, HINT, View
from ...play.worker import Worker, for_judging
from ...rules.numbering import numbered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...play.situation import Situation
    from .study import Study

_COUNT = 3
_LENGTH = 6  # plies
_REPORT_NODES = 2000  # between reports, which are slow to write
_WIDTH = 36  # of a line of details


class Analysis(Worker):
    """Typed lines wait only for its first report on a position."""

    name = "analysis"

    def __init__(self, study: "Study") -> None:
        super().__init__(study.session)
        self._study = study
        self._summary = ""
        self._details: list[str] = []
        self._firsts: list[int] = []

    def work(self) -> "Iterator[None]":
        session, game = self.session, self.session.game
        if not game.ending:
            session.computer.restart()
            best = BestLines(session.search, for_judging(game.board), Limits(), _COUNT, _LENGTH)
            depth, due = 0, _REPORT_NODES
            while not (best.step(SLICE) or (self.hurried and best.depth)):
                if best.depth > depth and best.nodes >= due:
                    self._report(best)
                    depth, due, self.busy = best.depth, best.nodes + _REPORT_NODES, False
                yield None
            if best.depth > depth:
                self._report(best)
        if self.hurried:
            self._stop()

    def think(self) -> bool:
        if self.working and not self.session.search.table.entries:
            self.restart()  # another command has taken the search
        return super().think()

    def _report(self, best: BestLines) -> None:
        session, board = self.session, self.session.game.board.copy()
        sign = -1 if board.turn else 1
        lines = [
            (sign * score, sign * mate, moves, " ".join(numbered(board, moves)))
            for score, mate, moves in best.lines
        ]
        texts = [f"{score_text(line[0])} {line[3]}" for line in lines]
        self._firsts = [line[2][0] for line in lines]
        self._details = [f"Analysis, depth {best.depth}"] + [_cut(text, _WIDTH) for text in texts]
        self._summary = _cut(f"Depth {best.depth}: {texts[0]}", 42)
        for number, text in enumerate(texts, 1):
            session.say(f"depth {best.depth} line {number}: {text}", "detail")
        session.events.emit("analysis", depth=best.depth, lines=lines)
        session.events.emit("situation")
        session.events.emit("view")

    def intercept(self, word: str, line: str, source: str) -> bool:
        if word == "stop":
            self.hurried = self.busy = True
            if not self.working:
                self._stop()
        return word == "stop"

    def _stop(self) -> None:
        self.leave()
        if not self._study.touched:
            self._study.leave()
        self.session.say("Analysis stopped.", "task" if self._study.touched else "remark")

    def describe(self, situation: "Situation") -> None:
        situation.details, situation.summary = self._details, self._summary
        situation.actions = (("Stop", "stop", ""),) + tuple(situation.actions)

    def hear(self, event: Event) -> None:
        if event.kind in POSITION_KINDS:
            self._firsts, self._details, self._summary, self.busy = [], [], "", True
            self.restart()
        elif event.kind == "players" and self.session.computer in self.session.game.players:
            self.leave()  # the computer needs the search

    def paint(self, view: View) -> None:
        for index in range(len(self._firsts) - 1, -1, -1):
            view.mark_move(self._firsts[index], CONSIDERED if index else HINT)

    def close(self) -> None:
        events = self.session.events
        events.emit("analysis", depth=0, lines=[])
        events.emit("situation")


def _cut(text: str, width: int) -> str:
    """Drops whole moves from the end."""
    while len(text) > width or text[-1] == ".":
        text = text[: text.rindex(" ")]
    return text
