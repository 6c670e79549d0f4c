"""Holds the line that a program's analysis board has in view. The program keeps the variations."""

from ...play.game import PERSON
from ...play.staging import Staged, number, take_staged
from ...rules.errors import InputError, refusal
from ..task import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...play.session import Session
    from ...play.situation import Action


class Line(Task):
    holds = "analysis"
    title = "Analysis"

    def actions(self) -> "Sequence[Action]":
        return (("Next", "redo", ""), ("Back", "undo", ""), ("Leave", "done", ""))

    def intercept(self, word: str, line: str, source: str) -> bool:
        if word in ("resign", "draw", "go"):
            raise refusal("this is an analysis board", "done")
        return False


def show_line(session: "Session", text: str) -> None:
    """With no game staged, it goes to another ply of the line that is there."""
    game, line = session.game, session.find(Line)
    if line and not session.find(Staged):
        game.go_to(number(text, len(game.moves)), game.players, game.clock)
        return
    staged = take_staged(session)
    ply = number(text, len(staged.moves))
    if game.refereed:
        raise InputError("fair play: there is no analysis during an online game")
    line = line or Line(session)
    line.begin(staged.start, staged.moves, ply, [PERSON, PERSON], game.flipped)
