"""Guess the move, and the famous games."""

import io

import chess.pgn
import pytest

from rig import piped

BLUNDERS = ("e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#")


def test_a_dozen_famous_games_open_and_are_guessed_to_the_end(rig):
    names = [line.split()[0] for line in rig.say("famous")]
    assert len(names) == 12
    for name in names:
        rig.say("famous " + name)
        game = chess.pgn.read_game(io.StringIO("\n".join(rig.say("pgn"))))
        assert not game.errors and game.end().ply() > 20
        assert game.end().board().result() in ("*", game.headers["Result"])
        ours = list(game.mainline_moves())[game.headers["Result"] == "0-1" :: 2]
        rig.say("guess " + name, *[move.uci() for move in ours])
        count = len(ours)
        assert rig.situation.outcome[1] == (
            f"You guessed {count} of {count} moves, for {5 * count} of {5 * count} points."
        )
        assert rig.situation.progress == (count, count)


def test_each_guess_is_scored_by_the_move_played_and_by_the_engine(rig):
    rig.say(*BLUNDERS, "guess black")
    assert rig.say("c5")[0] == "c5 is a good move. Black played e5. +3: you have 3 of 5 points."
    assert rig.recent(9) == list(BLUNDERS[:3])
    assert rig.say("Ba3")[0].startswith("Ba3 is a blunder. Black played Nc6. +0")
    assert rig.say("Nf6")[0].startswith("Yes, Nf6, though it is a blunder. +2")
    assert rig.situation.outcome[1] == "You guessed 1 of 3 moves, for 5 of 15 points."
    rig.say("done")
    assert rig.recent(9) == list(BLUNDERS)


def test_a_hint_halves_the_points_and_a_skip_has_none(rig):
    rig.say("guess opera black")
    assert rig.say("hint move") == ["hint: e5"]
    assert "+2: you have 2 of 5" in rig.say("e5")[0]
    assert rig.say("next")[0].endswith("played d6. +0: you have 2 of 10 points.")


@pytest.mark.parametrize("line", ["guess white", "guess nothing", "guess a b white", "famous x"])
def test_bad_input_changes_nothing(rig, line):
    assert rig.say(line)[0].startswith("error") and rig.situation.holds == "game"


def test_it_runs_on_each_runtime(runtime, tmp_path):
    said = piped(runtime, "famous reti\nguess white\nd4\nd4\n", tmp_path)
    assert any(line.endswith("you have 8 of 10 points.") for line in said)
