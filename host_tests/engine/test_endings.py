"""It finishes won games against Stockfish, within the time that a Pico would have."""

import chess
import pytest

from lab.match import result_of
from lab.players import Player
from rig import program


@pytest.mark.parametrize(
    ("fen", "seconds"),
    [
        ("8/8/8/3k4/8/8/8/K6Q b", 1),
        ("8/8/8/5k2/8/8/1Q6/K7 w", 1),
        ("8/8/8/3k4/8/8/8/K6R w", 1),
        ("8/8/8/8/8/2k5/1R6/K7 w", 1),
        ("k6r/8/8/8/4K3/8/8/8 b", 1),
        ("8/8/8/3k4/8/8/8/KBB5 w", 5),
        ("4k3/8/8/8/8/8/4P3/4K3 w", 5),
        ("8/8/8/1k6/8/8/6P1/7K w", 5),
        ("3k4/8/1p6/8/8/8/8/7K b", 5),
    ],
)
def test_it_mates(fen, seconds):
    program("micropython")
    program("stockfish")
    board = chess.Board(fen + " - - 0 1")
    winner = board.occupied_co[chess.WHITE].bit_count() > 1
    ours, theirs = (
        Player.parse(f"glowpawn,seconds={seconds}"),
        Player.parse("stockfish,nodes=100000"),
    )
    with ours.open() as attacker, theirs.open() as defender:
        while not result_of(board):
            engine, player = (attacker, ours) if board.turn == winner else (defender, theirs)
            board.push(engine.play(board, player.limit).move)
    assert board.is_checkmate() and board.turn != winner
