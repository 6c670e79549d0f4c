"""Drills: the basic mates and the endings of king and pawn, against best defence."""

from ...play.events import Event
from ...play.game import PERSON
from ...portable import const, quoted, resource
from ...rules.errors import InputError
from ...rules.outcome import DRAW
from ..exercise import Exercise
from .tablebase import DRAWN, PAWN_WINS, prospects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_HELD_PLIES = const(30)  # a defence that lasts this long has made its point


def _drills() -> list[list[str]]:
    """Each is its name, title and advice, and then its positions."""
    with open(resource("activities/drills/drills.txt")) as file:
        return [block.strip().split("\n") for block in file.read().replace("\r", "").split("\n\n")]


def obey(session: "Session", name: str) -> None:
    drills = _drills()
    names = [drill[0] for drill in drills]
    if not name:
        session.say("Type drill and one of: " + " ".join(names))
        return
    if name not in names:
        raise InputError(f"{quoted(name)} is not a drill: they are " + " ".join(names))
    current = session.part("activity")
    if getattr(current, "task", "") != "drill":
        current = Drill(session)
    current.take_up(drills[names.index(name)])


class Drill(Exercise):
    """With three men the tables choose the reply and judge the player; with four, the engine."""

    task = "drill"
    _name = ""
    _number = _par = _needs = 0

    def take_up(self, drill: list[str]) -> None:
        self._number = self._number + 1 if drill[0] == self._name else 0
        self._name, self.title, self._advice = drill[:3]
        self._starts = drill[3:]
        self._again()

    def _again(self) -> None:
        start = self._starts[self._number % len(self._starts)]
        self._defending = self._name == "defend"
        self.panel = (self.title, self._advice, "hint, undo, again, next or done")
        self._set(start, (), int(" b " in start), f"{self.title}. {self._advice}")
        self._par = min(self._prospects().values() or [DRAWN]) + 1

    def _next(self) -> None:
        self._number += 1
        self._again()

    def _prospects(self) -> dict[int, int]:
        return prospects(self.session.game.board.copy())

    def _best_moves(self) -> list[int]:
        found = self._prospects()
        if not found:
            return []
        defends = self._defending == (self.session.game.player is PERSON)
        best = (max if defends else min)(found.values())
        return [move for move in found if found[move] == best]

    def judge(self, move: int, source: str) -> bool:
        self._require_ongoing()
        self._needs = self._prospects().get(move, 0)
        return True

    def hear(self, event: Event) -> None:
        super().hear(event)
        if event.kind == "rewind":
            self.over = False
        elif event.kind in ("move", "ending", "refresh") and not self.over:
            self._take_stock(event.kind == "move")

    def _take_stock(self, moved: bool) -> None:
        game, needs = self.session.game, self._needs
        ending, count = game.ending, (game.ply + 1) // 2
        ours = moved and game.player is not PERSON
        if self._defending:
            if ours and needs != DRAWN:
                self._fail("That loses: the pawn can now be forced home.")
            elif ending or game.ply > _HELD_PLIES:
                self._end(True, "You have held the draw! Type next or done.")
        elif ending and ending.result == DRAW:
            self._fail(f"A draw, by {ending.kind}.")
        elif ending:
            best = f" Best play takes {self._par}." if self._par < PAWN_WINS else ""
            self._end(ending.kind == "checkmate", f"Mate on move {count}!{best} Type next or done.")
        elif ours and needs == DRAWN:
            self._fail("That lets the win slip: best defence now draws.")
        elif ours and game.moves[game.ply - 1] >> 12:
            self._end(True, "The pawn is home, and wins! Type next or done.")

    def _fail(self, why: str) -> None:
        self._end(False, why + " Type undo, again or done.")
