"""Viper checks no bounds, so these run its code on CPython with buffers that do."""

import random
from array import array

import pytest

from glowpawn.engine import alphabeta, levels
from glowpawn.engine.search import Limits, Search
from glowpawn.rules import board as board_module
from glowpawn.rules.errors import FenError
from glowpawn.rules.fen import parse_fen
from glowpawn.rules.outcome import MAX_PLIES
from glowpawn.rules.san import parse_move
from rig import MANY_QUEENS, MOST_MOVES, long_game


class Checked(list):
    """Refuses an index outside it, negative ones too, and a value that its words cannot hold."""

    def __init__(self, buffer):
        super().__init__(buffer)
        self.limit = {1: 256, 2: 1 << 16, 4: 1 << 30}[getattr(buffer, "itemsize", 1)]

    def __getitem__(self, index):
        assert isinstance(index, slice) or index >= 0
        return super().__getitem__(index)

    def __setitem__(self, index, value):
        assert isinstance(index, slice) or (index >= 0 and 0 <= value < self.limit)
        super().__setitem__(index, value)


@pytest.fixture
def run(monkeypatch):
    for module in (alphabeta, board_module, levels):
        for name in ("GEOMETRY", "KEYS", "WEIGHTS", "_moves"):
            if hasattr(module, name):
                monkeypatch.setattr(module, name, Checked(getattr(module, name)))

    def run(board, depth_done=0, filled=0, **limits):
        """Returns the greatest height, and the greatest end of the move stack."""
        search = Search()
        search.table.wanted_kb = 64
        search.table.allocate()
        search.table.words = Checked(search.table.words)
        search._frames, search._lists = Checked(search._frames), Checked(search._lists)
        search._board.spots = Checked(search._board.spots)
        search._board.state = Checked(search._board.state)
        search.start(board, Limits(**limits))
        search._frames[16 + 2] += depth_done
        if filled:  # as if the root had this many moves to choose from
            search._lists[:filled] = (board.legal_moves() * filled)[:filled]
            search._frames[6] = filled
        height = end = 0
        while not search.step(1):
            height = max(height, search._frames[0])
            end = max(end, *search._frames[16 + 14 :: 18])
        assert end <= 960  # or moves would overwrite their own ranks
        assert search.best_move in (board.legal_moves() or [0])
        return height, end

    return run


def test_the_checks_bite():
    words = Checked(array("H", [0]))
    for index, value in ((-1, 0), (1, 0), (0, -1), (0, 1 << 16)):
        with pytest.raises((AssertionError, IndexError)):
            words[index] = value


def test_the_most_legal_moves(run):
    board = parse_fen(MOST_MOVES)
    assert len(board.legal_moves()) == 218
    assert run(board, depth=3, moves=board.legal_moves())[1] > 218


@pytest.mark.parametrize(
    "fen", [MANY_QUEENS, "kr6/nnq5/1q1q1q1q/Q1q1q1q1/1Q1Q1q1Q/Q1Q1Q3/5QNN/2Q3RK w"]
)
def test_nine_queens_a_side(run, fen):
    assert run(parse_fen(fen), nodes=5000)[0] > 6


def test_the_deepest_ply(run):
    # So deep an iteration dives to the ceiling: ply 40 is a leaf, so 39 is the last seen.
    assert run(parse_fen("k7/pppppppp/8/8/8/8/PPPPPPPP/7K w"), nodes=3000, depth_done=100)[0] == 39


def test_a_full_move_stack(run):
    assert run(parse_fen(MANY_QUEENS), nodes=2000, depth_done=30, filled=300)[1] > 960 - 416


def test_the_longest_game(run):
    board = parse_fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 9999 9999")
    board.spots, board.state = bytearray(board.spots), Checked(board.state)
    for move in long_game(random.Random(1), MAX_PLIES).move_stack:
        board.make(parse_move(board, move.uci()))
    assert run(board, nodes=1000)[0] >= 1


def test_random_accepted_positions(run):
    dice = random.Random(2)
    accepted = 0
    while accepted < 150:
        men = list("Kk") + dice.choices("PPPNBRQpppnbrq", k=dice.choice((1, 2, 3, 6, 20, 28)))
        squares = men + ["1"] * (64 - len(men))
        dice.shuffle(squares)
        rows = "/".join("".join(squares[start : start + 8]) for start in range(0, 64, 8))
        try:
            board = parse_fen(f"{rows} {dice.choice('wb')} KQkq {dice.choice('abcdefgh')}6")
        except FenError:
            continue
        accepted += 1
        run(board, nodes=150, noise=400)
