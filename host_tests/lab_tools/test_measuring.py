import math
import random
import subprocess
import sys

import chess.pgn
import numpy as np
import pytest

from glowpawn.kernel import entries, evaluate, terms
from glowpawn.kernel.weights import Weights, rows_of
from glowpawn.rules.fen import parse_fen
from lab.engine import elo, positions, tune
from lab.engine.players import PICO_SECOND, Player
from lab.engine.tactics import unsolved
from rig import program, random_game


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
    (tmp_path / "openings.pgn").write_text("1. e4 e5 *\n\n1. a3 *\n\n1. d4 d5 *\n")
    players = ["glowpawn,depth=3,name=strong", "glowpawn,depth=1,Skill Level=0,Seed=1,name=weak"]
    flags = ["--openings", "openings.pgn", "--games", "4", "--jobs", "1"]
    said = subprocess.check_output(
        [sys.executable, "-m", "lab.engine.match", *players, *flags], cwd=tmp_path, text=True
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


def records(board, label, count):
    kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    packed = positions.RECORD.pack(*kinds, board.occupied_co[chess.WHITE], board.turn, label)
    return np.frombuffer(packed * count, tune.RECORD)


def test_the_tuner_counts_terms_as_the_engine_scores_them():
    program("clang-22")
    boards = [random_game(random.Random(seed), 10 + 3 * seed) for seed in range(20)]
    counts, _ = tune.features(np.concatenate([records(board, 0, 1) for board in boards]))
    packed = [word for table in vars(Weights()).values() for row in rows_of(table) for word in row]
    for board, row in zip(boards, counts.toarray().astype(int), strict=True):
        state = entries.new_state()
        entries.copy_position(state.position, parse_fen(board.fen()).position)
        assert row @ packed == terms.positional(state) + evaluate._material(state.position)


def test_the_tuner_learns_what_the_labels_say():
    program("clang-22")
    even, ahead = (chess.Board(f"4k3/4p3/8/8/8/{rank}/4P3/4K3 w - - 0 1") for rank in ("8", "5N2"))
    both = np.concatenate([records(even, 12, 1), records(ahead, 500, 1)] * 200)
    weights = tune.fit(both)
    counts, _ = tune.features(both[:2])
    assert (counts @ weights)[1, 1] == pytest.approx(500 * tune.SCALE / tune.LABEL_SCALE, abs=40)
    names = {}
    exec("\n".join(tune.source(weights)), names)
    assert [value for _, late in names["TUNED"].values() for value in late] == list(
        weights[:, 1].round()
    )
