"""Hints, in two steps: the piece, and then the move."""

from ...play.declare import Command
from ...play.events import POSITION_KINDS, Event
from ...play.view import HINT, View
from ...play.worker import Worker, in_line_mode, tell
from ...rules.errors import InputError
from ...rules.san import format_san
from ...rules.spot import KIND_NAMES, square_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...play.session import Session

_NODES = 12000


class _Hint(Worker):
    name = "hint"

    def __init__(self, session: "Session", whole: bool, move: int) -> None:
        super().__init__(session)
        self._whole = whole
        self.move = move

    def work(self) -> "Iterator[None]":
        session, board = self.session, self.session.game.board
        if not self.move:
            yield from self.search(board, _NODES, True)
            self.move = session.search.best_move
        square = self.move & 63
        if self._whole:
            session.computer.hint = self.move
            tell(session, "hint: " + format_san(board.copy(), self.move))
            self.leave()
        else:
            kind = KIND_NAMES[board.spots[square] & 7]
            tell(session, f"hint: move the {kind} on {square_name(square)}")
        session.events.emit("hint", square=square, move=session.computer.hint)
        session.events.emit("view")

    def hear(self, event: Event) -> None:
        kind = event.kind
        # A hint that was asked for is still owed after memory ran short.
        owed = kind == "refresh" and not self.session.game.changed
        if (kind in POSITION_KINDS or kind in ("players", "ending")) and not owed:
            self.leave()

    def paint(self, view: View) -> None:
        if self.move:
            view.marks[self.move & 63] = HINT


def _hint(session: "Session", argument: str) -> None:
    step = argument.lower()
    if step not in ("", "piece", "move"):
        raise InputError("hint takes nothing, piece or move")
    session.game.require_turn()
    earlier = session.part("hint")
    known = session.computer.hint or (earlier.move if earlier else 0)
    # A program that sends `hint` once reads the move.
    by_plugin = session.running is not None and session.running[1] == "plugin"
    at_once = by_plugin or (in_line_mode(session) and session.settings["coach"] == "off")
    whole = step == "move" if step else bool(known or at_once)
    retry = session.part("retry")
    session.attach(_Hint(session, whole, known or (retry.answer if retry else 0)))


COMMANDS = (Command("hint [piece|move]", "suggest a piece to move, or the move", _hint),)
