"""Drills, and the tables that defend in them."""

import random
from pathlib import Path

import chess
import pytest

from glowpawn.activities.drills.tablebase import DRAWN, PAWN_WINS, prospects
from glowpawn.portable import resource
from glowpawn.rules.fen import parse_fen
from glowpawn.rules.spot import coordinates

DRILLS = [
    block.splitlines()
    for block in Path(resource("activities/drills/drills.txt")).read_text().split("\n\n")
]


def needs(board):
    """By the tables, for each move."""
    return {coordinates(move): count for move, count in prospects(parse_fen(board.fen())).items()}


def play_hints(rig, most):
    for _ in range(most):
        said = rig.say(rig.say("solution")[-1].split()[-1])
        if rig.situation.outcome:
            return said[-1]
    return "unfinished"


@pytest.mark.parametrize(
    ("fen", "count"),
    [
        ("8/8/8/5k2/8/8/1Q6/K7 w", 10),  # the longest mates that there are
        ("8/8/8/8/8/2k5/1R6/K7 w", 16),
        ("k7/8/1K6/8/8/8/8/7R w", 1),
        ("4k3/8/4K3/4P3/8/8/8/8 w", PAWN_WINS + 1),
        ("8/4k3/8/4K3/4P3/8/8/8 w", DRAWN + 1),  # Black has the opposition
        ("k7/8/K7/P7/8/8/8/8 w", DRAWN + 1),
    ],
)
def test_known_positions_in_every_mirror(fen, count):
    board = chess.Board(fen)
    for each in (board, board.mirror(), board.transform(chess.flip_horizontal)):
        assert min(needs(each).values()) + 1 == count


@pytest.mark.parametrize("letter", "QRPqrp")
def test_each_value_follows_from_those_a_move_later(letter):
    dice, checked = random.Random(letter), 0
    while checked < 12:
        board = chess.Board(None)
        board.turn = letter.isupper()
        for square, man in zip(dice.sample(range(64), 3), ("K", "k", letter), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        if not board.is_valid() or board.is_game_over():
            continue
        board.push(dice.choice(list(board.legal_moves)))
        for reply, count in list(needs(board).items())[:2] if not board.is_game_over() else ():
            board.push_uci(reply)
            best = min(needs(board).values(), default=DRAWN)
            if board.pawns:
                assert (count == DRAWN) == (best == DRAWN)
            else:
                assert count == min(best + 1, DRAWN)
            board.pop()
        checked += 1


@pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill[0])
def test_every_drill_can_be_done(drill):
    for fen in drill[3:]:
        board = chess.Board(fen)
        counts = needs(board).values()
        assert board.is_valid() and not board.is_game_over()
        if drill[0] == "defend":
            assert DRAWN in counts and not any(map(board.is_capture, board.legal_moves)), fen
        else:
            assert len(board.piece_map()) == 4 or min(counts) < DRAWN, fen


def test_best_play_against_best_defence_takes_exactly_par(rig):
    rig.say("drill queen")
    par = min(needs(chess.Board(rig.fen())).values()) + 1
    assert play_hints(rig, 12).startswith(f"Mate on move {par}! Best play takes {par}.")


def test_a_slip_is_told_at_once_and_can_be_undone(rig):
    rig.say("drill pawn", "next")
    assert "lets the win slip" in rig.say("e4")[-1]
    assert "is over" in rig.say("Ke2")[0]
    assert "Black plays" in " ".join(rig.say("undo", "Kd2"))


def test_the_defender_must_step_straight_back(rig):
    rig.say("drill defend", "Ke7")
    assert not rig.situation.outcome
    assert "That loses" in rig.say("next", "Kd8")[-1]


def test_with_four_men_the_engine_defends(rig):
    rig.say("drill knight")
    assert "Black plays Kxh7" in rig.say("Bh7")
    assert rig.game.ending.kind == "insufficient material" and rig.situation.outcome
