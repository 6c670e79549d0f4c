"""A small game. A pawn that reaches the far side wins it, and so does taking every man."""

from array import array

from ...play.auto_level import level_of
from ...play.events import POSITION_KINDS, Event
from ...play.game import PERSON
from ...portable import const, now, quoted, since
from ...rules.errors import InputError
from ...rules.spot import COLOUR_NAMES, promotion_of
from ..exercise import Exercise
from ..loose_game import LooseGame
from .opponent import Opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ...play.session import Session
    from ...play.situation import Action

# Each has its title, its position and its task.
GAMES = {
    "pawns": (
        "Pawn wars",
        "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1",
        "Get a pawn to the far side first.",
    ),
    "queen": (
        "Queen against pawns",
        "8/pppppppp/8/8/8/8/8/3Q4 w - - 0 1",
        "The queen must take every pawn before one gets across.",
    ),
}
_SIDES = ("white", "black", "two")
_PAUSE_MS = const(400)  # before a reply, so that the two moves are seen apart
_HINT_LEVEL = const(7)
_PLAYING = (
    ("Hint", "hint", ""),
    ("Undo", "undo", ""),
    ("Again", "again", ""),
    ("Leave", "done", ""),
)
_OVER = (("Again", "again", "rs"), ("Undo", "undo", "l"), ("Leave", "done", "d"))


def small(session: "Session", argument: str) -> None:
    words = argument.lower().split()
    if not words:
        for name in sorted(GAMES):
            session.say(f"{name}: {GAMES[name][0]}. {GAMES[name][2]}")
    elif words[0] not in GAMES:
        raise InputError(f"{quoted(words[0])} is not a small game: they are pawns and queen")
    elif len(words) > 2 or (words[1:] and words[1] not in _SIDES):
        raise InputError("after the game's name comes white, black or two")
    else:
        SmallGame(session, words[0], _SIDES.index((words + ["white"])[1])).again()


class SmallGame(Exercise):
    """`side` is the player's, or 2 for both."""

    holds = "small"
    noun = "small game"
    barred = ("go", "swap", "resign", "draw", "pgn")
    game_type = LooseGame

    def __init__(self, session: "Session", name: str, side: int) -> None:
        super().__init__(session)
        self.title, self._start, self.task = GAMES[name]
        self._side = side
        self._opponent.name = "the board"
        self._chooser = Opponent(0, 0, 0)
        self._thought: Iterator[None] | None = None
        self._hint = ""  # the line that asked for one, while it is being found

    def again(self, _: str = "") -> None:
        side = self._side
        players = [PERSON if side in (each, 2) else self._opponent for each in (0, 1)]
        self.outcome = None
        self.begin(self._start, array("H"), 0, players, self.session.flipped_for(side))
        self.tell("start", f"{self.title}. {self.task}")
        self.session.events.emit("arrange")

    def go_on(self, _: str = "") -> None:
        self.again()

    def actions(self) -> "Sequence[Action]":
        return _OVER if self.outcome else _PLAYING

    @property
    def busy(self) -> bool:  # type: ignore[override]
        return not self.outcome and (self.game.player is not PERSON or bool(self._hint))

    def intercept(self, word: str, line: str, source: str) -> bool:
        super().intercept(word, line, source)
        if word in ("hint", "solution") and not (self._chooser.move and not self._thought):
            self.require_ongoing()
            self.game.require_turn()
            self._hint = line
            return True
        return False

    def answers(self) -> list[int]:
        return [self._chooser.move]

    def judge(self, move: int, source: str) -> bool:
        self.require_ongoing()
        return True

    def think(self) -> bool:
        session, game = self.session, self.game
        if not self.busy:
            return False
        if not (self._thought or self._chooser.move):
            level = _HINT_LEVEL if self._hint else level_of(session.settings)
            level = level if level <= 10 else min(10, level // 220)  # a rating
            seed = (session.settings.number("seed") or now()) + game.ply
            self._chooser = Opponent(12 * level * level, 8 + max(0, 240 - 60 * level), seed)
            self._thought = self._chooser.choose(game.board)
        thought, self._thought = self._thought, None
        for _ in thought or ():
            self._thought = thought
            return True
        if self._hint:
            line, self._hint = self._hint, ""
            session.run(line, "cursor")
        elif since(self._moved_at) >= _PAUSE_MS:
            game.play(self._chooser.move, "computer", game.player)
        return False

    def hear(self, event: Event) -> None:
        super().hear(event)
        if event.kind in POSITION_KINDS:
            self._thought, self._chooser.move, self._hint = None, 0, ""
            self.outcome = None
            self._take_stock()
            self.session.events.emit("situation")

    def _take_stock(self) -> None:
        game, board = self.game, self.game.board
        mover = board.turn ^ 1
        across = game.ply and promotion_of(game.moves[game.ply - 1])
        if across or not any(spot & 24 == 16 + 8 * board.turn for spot in board.spots):
            cause = "a pawn is across" if across else "every man is taken"
            self.end(game.players[mover] is PERSON, f"{COLOUR_NAMES[mover]} wins: {cause}.")
        elif not board.count_moves():
            self.outcome = ("draw", f"A draw: {COLOUR_NAMES[board.turn]} has no move.")
            self.tell("failed", self.outcome[1])
