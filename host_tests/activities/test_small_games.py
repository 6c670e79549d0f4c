"""Pawn wars, and the queen against the pawns."""

import random

import pytest

from glowpawn.activities.small import game as small
from glowpawn.rules.spot import coordinates
from rig import piped


def begin(rig, monkeypatch, fen, side="two"):
    monkeypatch.setitem(small.GAMES, "pawns", ("Pawns", fen + " - - 0 1", "Win."))
    return rig.say("small pawns " + side)


@pytest.mark.parametrize(
    ("fen", "moves", "words"),
    [
        ("8/P6p/8/8/8/8/8/8 w", ["a8"], "White wins: a pawn is across."),
        ("8/8/8/8/8/8/P6p/8 b", ["press h2", "press h1"], "Black wins: a pawn is across."),
        ("8/3p4/8/4P3/8/8/8/8 b", ["d5", "exd6"], "White wins: every man is taken."),
        ("8/8/8/8/8/2p5/8/3Q4 w", ["Qd2", "cxd2"], "Black wins: every man is taken."),
        ("8/8/8/8/8/2p5/8/3Q4 w", ["Qc2"], "A draw: Black has no move."),
    ],
)
def test_how_it_ends_and_that_undo_goes_back(rig, monkeypatch, fen, moves, words):
    begin(rig, monkeypatch, fen)
    rig.say(*moves)
    assert rig.situation.outcome[1] == words and "is over" in rig.say("h6")[0]
    rig.say("undo")
    assert not rig.situation.outcome
    rig.say("again")
    assert rig.fen().startswith(fen)


@pytest.mark.parametrize(
    ("fen", "best"),
    [
        ("8/ppp5/8/PPP5/8/8/8/8 w", "b6"),  # the breakthrough
        ("8/1p6/8/8/8/6p1/8/3Q4 w", "Q"),
        ("8/8/8/p7/7P/8/1P6/8 w", ""),
    ],
)
def test_the_computer_finds_the_win(rig, monkeypatch, fen, best):
    rig.say("set level 10")
    assert f"White plays {best}" in "".join(begin(rig, monkeypatch, fen, "black"))
    dice = random.Random(1)
    while not rig.situation.outcome:
        rig.say(coordinates(dice.choice(rig.game.board.legal_moves())))
    assert rig.situation.outcome[1].startswith("White wins")


@pytest.mark.parametrize("line", ["pawns white", "pawns black", "queen white", "queen black"])
def test_level_5_beats_moves_at_random(rig, line):
    dice, results = random.Random(2), []
    for _ in range(3):
        rig.say("small " + line)
        while not rig.situation.outcome:
            said = rig.say(coordinates(dice.choice(rig.game.board.legal_moves())))
            assert not said[0].startswith("error")
        results.append(rig.situation.outcome[0])
    assert results == ["failed"] * 3


def test_hints_refusals_and_the_players_own_game(rig):
    rig.say("e4", "small pawns")
    assert rig.say("hint")[0].startswith("hint: move the pawn on")
    move = rig.say("hint")[0].split()[-1]
    assert rig.say(move)[0] == "White plays " + move and rig.game.ply == 2
    for line in ("small chess", "small pawns red", "go", "pgn", "review", "Nf3", "a8=N"):
        assert rig.say(line)[0].startswith("error") and rig.game.ply == 2
    rig.say("done")
    assert rig.recent(2) == ["e4"]


def test_each_runtime_plays_the_same(tmp_path):
    lines = "set seed 4\nsmall queen black\na5\nh5\nsmall pawns\ne4\na3\n"
    said = [piped(each, lines, tmp_path / each) for each in ("cpython", "micropython")]
    assert said[0] == said[1] and sum("plays" in line for line in said[0]) >= 7
