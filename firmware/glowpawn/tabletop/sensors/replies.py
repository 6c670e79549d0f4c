"""Finds a move and its reply in squares that show both at once."""

from ...rules.board import Board
from ...rules.spot import colour_of, origin_of, target_of
from .hands import Hands, occupied_after, squares_in


def reply_to(hands: Hands, board: Board, occupied: int, move: int) -> int:
    """The whole reply that the squares show after this move, or 0."""
    ahead = board.copy()
    ahead.make(move)
    return hands.match(ahead, occupied_after(occupied, board, move))


def first_of_two(hands: Hands, board: Board, occupied: int) -> int:
    """A move that never stood alone, because the piece that answers it was up already."""
    vacated = squares_in(occupied & ~hands.seen)
    if len(vacated) == 1:  # The reply may have gone to the square that the move left.
        vacated += [square for square in hands.refilled if occupied >> square & 1]
    colours = [colour_of(board.spots[square]) for square in vacated]
    if len(hands.refilled) < 2 or len(vacated) > 4 or not (0 in colours and 1 in colours):
        return 0
    moves = [
        move
        for move in hands.landed(board, vacated)
        if target_of(move) in hands.refilled
        and (hands.lifted_first(move) or origin_of(move) in hands.refilled)
        and not (board.spots[target_of(move)] and hands.fallen == target_of(move))
        and (reply := reply_to(hands, board, occupied, move))
        and target_of(reply) != target_of(move)  # that is a piece sliding to its victim
    ]
    # If each piece could have gone to the other's square, the mover's came down first.
    moves = [move for move in moves if len(moves) == 1 or target_of(move) != hands.placed]
    return moves[0] if len(moves) == 1 else 0
