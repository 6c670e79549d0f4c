"""The computer at the table: thinks when it is its turn or a hint is wanted, a little at a time."""

from ..engine.chooser import choose
from ..engine.levels import TOP
from ..engine.search import SLICE, Limits, Search
from ..engine.timing import budget
from ..portable import now, since
from ..rules.san import format_san
from .game import BOTH, FLIP, MOVE, NEW, Game
from .settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_HINT_NODES = 6000
_OFFER_NODES = 300
_OVERHEAD_MS = 150  # of its clock, for saving and showing each move
_REPORT_NODES = 1500  # between lines of thinking, which take a Pico 20 ms each to write
_LINE_LENGTH = 5


class Opponent:
    """`opinion` is its latest line of thinking. `hint` is a move, or 0 until one is found."""

    def __init__(
        self, game: Game, settings: Settings, search: Search, say: "Callable[[str], None]"
    ) -> None:
        self.game = game
        self.settings = settings
        self.search = search
        self.opinion = ""
        self.hint = 0
        self.demo_pause_ms = 0
        self._say = say
        self._started = self._hinting = self._hurried = False
        self._reported_depth = self._reported_nodes = self._turn_began = 0
        game.watchers.append(self._on_game)

    @property
    def busy(self) -> bool:
        return self._hinting or self.game.computer_to_move

    @property
    def considering(self) -> int:
        return self.search.best_move if self._started and self.search.depth else 0

    def ask_hint(self) -> None:
        self.game.require_turn()
        self._hinting = True

    def hurry(self) -> None:
        self._hurried = self.busy

    def restart(self) -> None:
        """Drops the search in progress. If it is still wanted, `step` begins it again."""
        self._started = False

    def accepts_draw(self) -> bool:
        """Yes when it stands worse, or when a long game is level."""
        game = self.game
        self.restart()
        self.search.start(game.board, Limits(nodes=_OFFER_NODES, alike=True))
        while not self.search.step(SLICE):
            pass
        lead = self.search.score if game.computer_to_move else -self.search.score
        return lead < -100 or (lead < 30 and game.board.fullmove_number > 30)

    def step(self) -> bool:
        """Thinks for one slice. Says whether there is more of this thought to do at once."""
        if not self.busy:
            return False
        if not self._started:
            self._start()
        search = self.search
        if not search.step(SLICE) and not (self._hurried and (search.depth or search.nodes > 999)):
            if search.depth > self._reported_depth and search.nodes > self._reported_nodes:
                self._report()
            return True
        search.stop()
        game = self.game
        if game.computer == BOTH and since(self._turn_began) < self._pause():
            return False
        if search.depth != self._reported_depth:
            self._report()
        if self._hinting:
            self._started = self._hinting = self._hurried = False
            self.hint = search.best_move
            self._say("hint: " + format_san(game.board, self.hint))
        else:
            game.tick()
            if not game.result:
                game.play(search.best_move)
        return False

    def _pause(self) -> int:
        return 0 if self._hurried or self.game.clock.base else self.demo_pause_ms

    def _start(self) -> None:
        board, clock, settings = self.game.board, self.game.clock, self.settings
        level = TOP if self._hinting else settings.number("level")
        limits = Limits()
        if self._hinting:
            limits = Limits(nodes=_HINT_NODES, alike=True)
        elif clock.base:
            budget(limits, clock.left(board.turn), clock.increment, 0, _OVERHEAD_MS)
        elif level == TOP:
            limits.time_ms = limits.soft_ms = 1000 * settings.number("movetime")
        self._reported_depth, self._reported_nodes = 0, _REPORT_NODES
        choose(self.search, board, limits, level, settings["book"] == "on", settings.number("seed"))
        self._started = True

    def _report(self) -> None:
        search, board = self.search, self.game.board
        self._reported_depth = search.depth
        self._reported_nodes = search.nodes + _REPORT_NODES
        if self.settings["thinking"] == "off":
            return
        sign = -1 if board.turn else 1  # scores are shown from White's side
        if search.mate_in:
            score = f"#{sign * search.mate_in}"
        else:
            size = abs(search.score)
            score = ("-" if sign * search.score < 0 else "+") + f"{size // 100}.{size % 100:02d}"
        line = []
        for move in search.line(board, _LINE_LENGTH):
            line.append(format_san(board, move))
            board.make(move)
        for _ in line:
            board.unmake()
        self.opinion = f"depth {search.depth} score {score} line " + " ".join(line)

    def _on_game(self, event: str) -> None:
        if event == FLIP:
            return
        self._started = self._hinting = self._hurried = False
        self._turn_began = now()
        self.hint = 0
        if event != MOVE or not self.search.depth:
            self.opinion = ""
        if event == NEW:
            self.search.forget()
