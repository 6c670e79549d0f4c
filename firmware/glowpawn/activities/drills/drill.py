"""Drills: the basic mates and the endings of king and pawn, against best defence."""

from ...play.events import Event
from ...play.game import PERSON
from ...portable import const, quoted, resource
from ...rules.errors import InputError
from ...rules.outcome import DRAW
from ...rules.spot import promotion_of
from ..exercise import Exercise
from .tablebase import DRAWN, PAWN_WINS, prospects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...play.session import Session
    from ...play.situation import Action

_UNDO = (("Undo", "undo", ""),)
_HELD_PLIES = const(30)  # a defence that lasts this long has made its point


def _drills() -> list[list[str]]:
    """Each is its name, title and advice, and then its positions."""
    with open(resource("activities/drills/drills.txt")) as file:
        return [block.strip().split("\n") for block in file.read().replace("\r", "").split("\n\n")]


def drill(session: "Session", argument: str) -> None:
    drills, name = _drills(), argument.lower()
    names = [each[0] for each in drills]
    if not name:
        session.say("Drills: " + " ".join(names))
    elif name not in names:
        raise InputError(f"{quoted(name)} is not a drill: they are " + " ".join(names))
    else:
        (session.find(Drill) or Drill(session)).take_up(drills[names.index(name)])


class Drill(Exercise):
    """With three men the tables choose the reply and judge the player; with four, the engine."""

    holds = "drill"
    title = "Endgame drill"
    _name = ""
    _number = _par = _needs = 0

    def take_up(self, drill: list[str]) -> None:
        self._number = self._number + 1 if drill[0] == self._name else 0
        self._name, self.task, self._advice = drill[:3]
        self._starts = drill[3:]
        self.again()

    def again(self, _: str = "") -> None:
        start = self._starts[self._number % len(self._starts)]
        self._defending = self._name == "defend"
        self.details = (self._advice,)
        self.pose(start, (), int(" b " in start), f"{self.task}. {self._advice}")
        self._par = min(self._prospects().values() or [DRAWN]) + 1

    def go_on(self, _: str = "") -> None:
        self._number += 1
        self.again()

    def _prospects(self) -> dict[int, int]:
        return prospects(self.game.board.copy())

    def answers(self) -> list[int]:
        found = self._prospects()
        if not found:
            return []
        defends = self._defending == (self.game.player is PERSON)
        best = (max if defends else min)(found.values())
        return [move for move in found if found[move] == best]

    def judge(self, move: int, source: str) -> bool:
        self.require_ongoing()
        self._needs = self._prospects().get(move, 0)
        return True

    def hear(self, event: Event) -> None:
        super().hear(event)
        if event.kind == "rewind":
            self.outcome = None
            self.session.events.emit("situation")
        elif event.kind in ("move", "ending", "refresh") and not self.outcome:
            self._take_stock(event.kind == "move")

    def _take_stock(self, moved: bool) -> None:
        game, needs = self.game, self._needs
        ending, count = game.ending, (game.ply + 1) // 2
        ours = moved and game.player is not PERSON
        if self._defending:
            if ours and needs != DRAWN:
                self.end(False, "That loses: the pawn can now be forced home.")
            elif ending or game.ply > _HELD_PLIES:
                self.end(True, "You have held the draw!")
        elif ending and ending.result == DRAW:
            self.end(False, f"A draw, by {ending.kind}.")
        elif ending:
            best = f" Best play takes {self._par}." if self._par < PAWN_WINS else ""
            self.end(ending.kind == "checkmate", f"Mate on move {count}!{best}")
        elif ours and needs == DRAWN:
            self.end(False, "That lets the win slip: best defence now draws.")
        elif ours and promotion_of(game.moves[game.ply - 1]):
            self.end(True, "The pawn is home, and wins!")

    def actions(self) -> "Sequence[Action]":
        failed = self.outcome and self.outcome[0] == "failed"
        return (_UNDO if failed else ()) + tuple(super().actions())
