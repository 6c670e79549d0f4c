import re
import subprocess

import chess
import numpy as np
import pytest

from glowpawn.rules.fen import parse_fen
from lab.engine import stockfish
from lab.network import model, samples
from rig import program

PAWN_UNITS = 361  # Stockfish 15.1's units in a pawn, as it prints them


@pytest.fixture(scope="module")
def maker():
    program("clang-22")
    program("stockfish")
    if "Stockfish 15.1 " not in subprocess.check_output([stockfish.command(), "quit"], text=True):
        pytest.skip("the labels need Stockfish 15.1")
    return samples.Maker()


@pytest.fixture(scope="module")
def made(maker):
    return maker.make(1, 20_000)


def board_of(sample):
    board = chess.Board(None)
    for square, spot in enumerate(samples.spots_of(sample)):
        board.set_piece_at(square, chess.Piece(spot & 7, not spot & 8) if spot else None)
    return board


def test_the_positions_follow_from_the_seed(maker, made):
    assert (maker.make(1, 2000) == made[:2000]).all()
    assert (maker.make(2, 2000) != made[:2000]).any()


def test_the_positions_are_legal_and_quiet(made):
    for sample in made[::100]:
        referee = board_of(sample)
        board = parse_fen(referee.fen())
        assert referee.is_valid() and not referee.is_check()
        assert all(board.exchange(move) <= 0 for move in board.legal_moves())


def test_the_labels_are_stockfishs_own(made):
    chosen = made[::200]
    asked = "".join(f"position fen {board_of(sample).fen()}\neval\n" for sample in chosen)
    said = subprocess.check_output(stockfish.command(), input=asked, text=True)
    pawns = np.array(re.findall(r"NNUE evaluation +([-+]\S+)", said), float)
    assert 3 * chosen["score"] / PAWN_UNITS == pytest.approx(pawns, abs=0.015)


def test_the_gradient_is_that_of_the_models_own_score(made):
    chosen, fitted = made[::2000].copy(), model.Model(8)
    boards = [samples.spots_of(sample) for sample in chosen]

    def loss():
        scores = np.array([fitted.score(spots, 0) for spots in boards]) / model.SCALE
        wanted = chosen["score"] / model.SCALE
        miss = 1 / (1 + np.exp(-scores)) - 1 / (1 + np.exp(-wanted))
        return (miss**2 + model.PLAIN_SHARE * (scores - wanted) ** 2).sum()

    slopes = np.zeros_like(fitted.flat)
    before = fitted.gradient(chosen, np.arange(len(chosen)), slopes)
    assert before == pytest.approx(loss(), rel=1e-3)
    for index in np.flatnonzero(abs(slopes) > 0.003)[::5]:
        fitted.flat[index] += 0.002
        above = loss()
        fitted.flat[index] -= 0.004
        assert (above - loss()) / 0.004 == pytest.approx(slopes[index], rel=0.1)
        fitted.flat[index] += 0.002


def test_training_learns_goes_on_after_an_interruption_and_survives_rounding(
    made, tmp_path, monkeypatch
):
    pytest.importorskip("torch")
    from lab.network import train

    monkeypatch.setattr(train, "_SAVED_EVERY", 50)
    whole = train.train(made, 8, 150, 1, tmp_path / "whole.pt")
    assert whole.loss(made) < model.Model(8, 1).loss(made) / 3
    assert model.rounding_error(whole, [samples.spots_of(each) for each in made[::100]]) < 6

    gradient, steps = model.Model.gradient, []

    def interrupted(*arguments):
        steps.append(1)
        if len(steps) == 120:
            raise KeyboardInterrupt
        return gradient(*arguments)

    monkeypatch.setattr(model.Model, "gradient", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train.train(made, 8, 150, 1, tmp_path / "parts.pt")
    resumed = train.train(made, 8, 150, 1, tmp_path / "parts.pt")
    assert resumed.quantised() == whole.quantised() and len(steps) == 120 + 50
