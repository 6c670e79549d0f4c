"""Moves as a score sheet has them."""

from .notation import format_san

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .board import Board


def with_number(board: "Board", move: int, first: bool = True) -> str:
    """`12. Nf3` or `12... Nc6`. Black's move needs its number only if it comes `first`."""
    san = format_san(board, move)
    if board.turn and not first:
        return san
    return f"{board.fullmove_number}{'...' if board.turn else '.'} {san}"


def numbered(board: "Board", moves: "Iterable[int]") -> list[str]:
    """A short line of play. The board is left as it was."""
    texts: list[str] = []
    for move in moves:
        texts.append(with_number(board, move, not texts))
        board.make(move)
    for _ in texts:
        board.unmake()
    return texts
