"""Leads real pieces to a position, man for man. No man is lifted off the board more than once."""

from ...play.game import Game
from ...rules.board import START_SPOTS, Board
from ...rules.spot import COLOUR_NAMES, KIND_NAMES, square_name
from .hands import occupied_squares, squares_in
from .men import UNKNOWN, Men

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Its words; the squares to empty; those to fill; and the man to fetch for them, if any.
    Step = tuple[str, list[int], list[int], int]

_MOST_NAMED = 8


def next_step(men: Men, goal: bytes | bytearray, freely: bool) -> "Step":
    """With `freely`, the start position is asked for all at once, since everyone knows it."""
    spots = men.spots
    wrong = [at for at in range(64) if spots[at] and spots[at] != goal[at]]
    needed = [goal[at] for at in range(64) if goal[at] and spots[at] != goal[at]]
    empty = [at for at in range(64) if goal[at] and not spots[at]]
    if freely and goal == START_SPOTS:
        return "Set up the start position", wrong, empty, 0
    surplus = []
    for at in wrong:
        if spots[at] in needed:
            needed.remove(spots[at])  # What is left is not on the board.
        else:
            surplus.append(at)
    fetched = [goal[at] for at in empty if goal[at] in needed]
    in_hand = [each >> 6 for each in men.held if each >> 6 in fetched]
    strays = [at for at in surplus if spots[at] == UNKNOWN]
    if strays or (surplus and not in_hand):
        return _take_off(strays if in_hand else surplus)
    for at in () if in_hand else wrong:
        for target in empty:
            if goal[target] == spots[at]:
                text = f"{_name(spots[at])}: {square_name(at)} to {square_name(target)}"
                return text, [at], [target], 0
    if not fetched:  # Each stands on another's square.
        return _take_off(wrong[:1])
    spot = in_hand[-1] if in_hand else max(fetched, key=lambda each: each ^ 8)
    targets = [at for at in empty if goal[at] == spot]
    return _name(spot) + "s" * (len(targets) > 1) + _listed(targets), [], targets, spot


def _take_off(squares: list[int]) -> "Step":
    many = len(squares) > _MOST_NAMED
    return "Take off" + (" the pieces that are lit" if many else _listed(squares)), squares, [], 0


def _name(spot: int) -> str:
    return f"{COLOUR_NAMES[spot >> 3 & 1]} {KIND_NAMES[spot & 7]}"


def _listed(squares: list[int]) -> str:
    return ":" + "".join([" " + square_name(at) for at in squares])


def likeliest_men(game: Game, seen: int) -> bytes:
    """After a reset: those of the latest position that fits the squares, or else none."""
    board = game.board.copy()
    while occupied_squares(board) != seen:
        if not board.remembered:
            for board in (Board(), game.board):  # One man more or fewer still leaves no doubt.
                if len(squares_in(occupied_squares(board) ^ seen)) < 2:
                    return bytes(board.spots)
            return bytes(64)
        board.unmake()
    return bytes(board.spots)
