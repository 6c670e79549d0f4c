"""Chooses a move at a level: from the book, on impulse, or by search."""

import random

from ..rules.board import Board
from .book import book_moves
from .dice import Dice
from .levels import FIRST_SEARCHING, FIRST_WITH_BOOK, TOP, handicap, impulse
from .search import Limits, Search


def choose(
    search: Search, board: Board, limits: Limits, level: int, book: bool, seed: int = 0
) -> None:
    """Starts `search` on the choice. With a seed, a position always gets the same one."""
    dice = Dice(
        (seed * 1021 + board.fullmove_number) ^ board.key if seed else random.getrandbits(30)
    )
    moves = []
    if level < FIRST_SEARCHING:
        legal = limits.moves or board.legal_moves()
        if legal:
            moves = [impulse(board, legal, dice)]
    elif book and level >= FIRST_WITH_BOOK and not limits.moves:
        moves = book_moves(board)
    if moves:
        search.settle(moves[dice.roll(len(moves))])
    else:
        if FIRST_SEARCHING <= level < TOP:
            handicap(limits, board, level, dice)
        search.start(board, limits)
