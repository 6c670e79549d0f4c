"""Whether a position ends the game."""

from .board import Board
from .dead import may_mate, wall_holds
from .material import can_mate, is_locked
from .spot import BLACK, WHITE

DRAW = "1/2-1/2"
WINS = ("1-0", "0-1")  # by the winner's colour
MAX_PLIES = 1500  # the longest game that is kept, loaded or taken from a GUI


def outcome(board: Board) -> tuple[str, str] | None:
    """The result and its reason, or None while the game goes on."""
    stuck = not board.count_moves()
    if stuck and board.in_check():
        return WINS[board.turn ^ 1], "checkmate"
    if not can_mate(board, WHITE) and not can_mate(board, BLACK):
        return DRAW, "insufficient material"
    if stuck:
        return DRAW, "stalemate"
    if is_dead_wall(board):
        return DRAW, "dead position"
    if board.halfmove_clock >= 100:
        return DRAW, "fifty-move rule"
    if board.repetitions() >= 3:
        return DRAW, "threefold repetition"
    return None


def can_win_on_time(board: Board, colour: int) -> bool:
    """Whether `colour` wins when the other flag falls: some line of play must let it mate."""
    return may_mate(board.copy(), colour)


def is_dead_wall(board: Board) -> bool:
    """Whether locked pawns keep the other men apart for ever."""
    return is_locked(board) and wall_holds(board)
