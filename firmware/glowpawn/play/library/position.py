"""Tells a program where a game in the library stands, and leaves the board alone."""

from ...rules.errors import InputError
from ...rules.fen import format_fen, parse_fen
from ..staging import number
from .reopening import read_finished
from .resuming import filed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..session import Session


def send_position(session: "Session", text: str) -> None:
    wanted = number(text)
    try:
        record = filed(session, wanted) if wanted else None
        if record:
            start, moves = record["start"], record["moves"][: record["ply"]]
        else:
            game = read_finished(session, text)
            start, moves = game.start, game.moves
    except OSError as error:
        raise InputError(f"cannot read the library: storage error {error.errno}") from None
    board = parse_fen(start)
    for move in moves:
        board.make(move)
    session.events.emit("position", number=wanted, fen=format_fen(board))
