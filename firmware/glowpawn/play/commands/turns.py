"""The commands about the move in hand."""

from ...rules.errors import InputError
from ...rules.san import format_san
from ..declare import Command, square_named
from ..game import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..session import Session


def _status(session: "Session", _: str) -> None:
    session.say(session.game.status())


def _moves(session: "Session", argument: str) -> None:
    board = session.game.board.copy()
    moves = board.legal_moves(square_named(argument) if argument else None)
    session.say(" ".join(sorted([format_san(board, move) for move in moves])))


def _flip(session: "Session", _: str) -> None:
    session.game.flip()


def _go(session: "Session", _: str) -> None:
    session.game.require_ongoing()
    players = [PERSON, PERSON]
    players[session.game.board.turn] = session.computer
    session.game.seat(players)


def _stop(session: "Session", _: str) -> None:
    session.computer.hurried = session.computer.busy


def _swap(session: "Session", _: str) -> None:
    white, black = session.game.players
    if white is black or session.computer not in (white, black):
        raise InputError("there are sides to swap only against the computer")
    session.game.seat([black, white])


COMMANDS = (
    Command("status", "whose turn it is, or the result", _status),
    Command("moves [SQUARE]", "list the legal moves", _moves),
    Command("flip", "turn the board round", _flip),
    Command("go", "the computer plays the side to move", _go),
    Command("stop", "the computer moves now, or a review or analysis ends", _stop, at_once=True),
    Command("swap", "change sides with the computer", _swap),
)
