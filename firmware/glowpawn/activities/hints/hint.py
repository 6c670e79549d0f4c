"""Hints, in two steps: the piece, and then the move."""

from ...engine.search import Limits
from ...play.events import OWN, POSITION_KINDS, Event
from ...play.view import HINT, View
from ...play.worker import Worker
from ...rules.errors import InputError
from ...rules.notation import format_san
from ...rules.spot import KIND_NAMES, origin_of, square_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...play.session import Session

_NODES = 12000


class Hint(Worker):
    name = "hint"

    def __init__(self, session: "Session", whole: bool, move: int) -> None:
        super().__init__(session)
        self._whole = whole
        self.move = move

    def work(self) -> "Iterator[None]":
        session, board = self.session, self.session.game.board
        if not self.move:
            known = [move for part in session.parts for move in part.answers()]
            if len(known) != 1:
                yield from self.search(board, Limits(nodes=_NODES, moves=known, alike=True))
                known = [session.search.best_move]
            self.move = known[0]
        square = origin_of(self.move)
        if self._whole:
            session.computer.hint = self.move
            text = "hint: " + format_san(board.copy(), self.move)
            self.leave()
        else:
            kind = KIND_NAMES[board.spots[square] & 7]
            text = f"hint: move the {kind} on {square_name(square)}"
        session.events.emit("hint", square=square, move=session.computer.hint, text=text)
        session.say(text, "remark", text)
        session.events.emit("view")

    def hear(self, event: Event) -> None:
        kind = event.kind
        # A hint that was asked for is still owed after memory ran short.
        owed = kind == "refresh" and not self.session.game.changed
        if (kind in POSITION_KINDS or kind in ("players", "ending")) and not owed:
            self.leave()

    def paint(self, view: View) -> None:
        if self.move:
            view.marks[origin_of(self.move)] = HINT


def hint(session: "Session", argument: str) -> None:
    step = argument.lower()
    if step not in ("", "piece", "move"):
        raise InputError("hint takes nothing, piece or move")
    session.game.require_turn()
    earlier = session.find(Hint)
    known = session.computer.hint or (earlier.move if earlier else 0)
    # A program that sends `hint` once in a game reads the move.
    by_plugin = session.running is not None and session.running[1] == "plugin"
    at_once = by_plugin or (session.scripted and session.settings["coach"] == "off")
    at_once = at_once and (session.game.owner == OWN or session.game.copied)
    session.attach(Hint(session, step == "move" if step else bool(known or at_once), known))
