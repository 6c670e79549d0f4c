"""What an exercise asks for."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.board import Board

GOALS = ("check", "mate", "stalemate", "any")


class Problem:
    """From `start`, the moves `before` are played, and then it is the turn of the player's `side`.

    One man must land on all the `stars`. Or else `plies` has the right moves for each ply, and
    `goal` says what they have in common, if anything. The rest are words.
    """

    about = task = wrong = right = start = goal = ""
    side = 0

    def __init__(self) -> None:
        self.before: list[int] = []
        self.stars: list[int] = []
        self.plies: list[list[int]] = []


def meets(board: "Board", move: int, goal: str) -> bool:
    board.make(move)
    check = board.in_check()
    stuck = board.strict and not board.count_moves()
    board.unmake()
    return (check, check and stuck, stuck and not check, True)[GOALS.index(goal)]
