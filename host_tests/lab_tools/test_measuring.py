import math
import subprocess
import sys

import chess.pgn
import pytest

from lab import elo, tune
from lab.players import PICO_SECOND, Player
from lab.tactics import unsolved


def test_elo_and_its_interval():
    assert elo.from_score(0.75) == pytest.approx(190.85, abs=0.01) and elo.from_score(1) == math.inf
    middle, low, high = elo.interval([0.25, 0.75] * 200)
    assert middle == 0 and high == pytest.approx(-low) == pytest.approx(17.2, abs=0.2)


def test_the_sprt_decides_each_way():
    assert elo.log_likelihood_ratio([0.5, 0.75] * 50, 0, 20) > elo.SPRT_BOUND
    assert elo.log_likelihood_ratio([0.5, 0.25] * 50, 0, 20) < -elo.SPRT_BOUND
    assert abs(elo.log_likelihood_ratio([1.0], 0, 20)) < elo.SPRT_BOUND


def test_a_players_specification():
    player = Player.parse("glowpawn,seconds=2,Skill Level=3,name=three")
    assert (player.name, player.limit.nodes, player.options["Skill Level"]) == (
        "three",
        2 * PICO_SECOND,
        "3",
    )
    with pytest.raises(ValueError, match="no budget"):
        Player.parse("glowpawn")


def test_a_match_pairs_its_openings_and_the_stronger_wins(tmp_path):
    (tmp_path / "openings.pgn").write_text("1. e4 e5 *\n\n1. d4 d5 *\n")
    players = ["glowpawn,depth=3,name=strong", "glowpawn,depth=1,Skill Level=0,Seed=1,name=weak"]
    flags = ["--openings", "openings.pgn", "--games", "4", "--jobs", "1"]
    said = subprocess.check_output(
        [sys.executable, "-m", "lab.match", *players, *flags], cwd=tmp_path, text=True
    )
    assert "+4 =0 -0 in 4 games" in said and "0 forfeits" in said
    with (tmp_path / "match.pgn").open() as file:
        games = {
            (game.headers["White"], game.next().san())
            for game in iter(lambda: chess.pgn.read_game(file), None)
        }
    assert games == {(name, move) for name in ("strong", "weak") for move in ("e4", "d4")}


def test_tactics_counts_what_is_solved():
    lines = [
        f'6k1/5ppp/8/8/8/8/8/3R2K1 w - - {operation}; id "{name}";'
        for operation, name in (("bm Rd8#", "a"), ("bm Rd7", "b"), ("am Rd8#", "c"))
    ]
    assert unsolved(Player.parse("glowpawn,depth=2"), lines) == ["b", "c"]


def test_the_tuner_learns_what_the_labels_say():
    even, knight_up = "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1", "4k3/4p3/8/8/8/5N2/4P3/4K3 w - - 0 1"
    worths = []
    for label in (200, 500):
        weights = tune.fit([f"{even};12", f"{knight_up};{label}"] * 40)
        worths.append(weights[64 + 21, 1] + weights[384:, 1].sum())
    assert worths[0] + 100 < worths[1]
    assert len("".join(tune.source(weights)).split(",")) > 2 * tune.COUNT
