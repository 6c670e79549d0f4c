"""Fits the evaluation's weights to labelled positions, and rewrites kernel/tuned.py."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from glowpawn.kernel import tuned
from glowpawn.kernel.evaluate import FULL_PHASE, TEMPO
from glowpawn.kernel.geometry import BLACK_SIDE, WHITE_SIDE
from glowpawn.kernel.spot import PAWN
from glowpawn.kernel.weights import Weights, rows_of

from .counting import COUNT, FIRST, count_terms

Floats = NDArray[np.float64]

RECORD = np.dtype([("kinds", "<u8", 6), ("white", "<u8"), ("turn", "?"), ("score", "<i2")])
SCALE = 170.0  # centipawns for a factor of e in the odds of winning
LABEL_SCALE = 200.0  # the same for the labels, whose pawn is dearer than ours
_PENALTY = 1e-4
_PHASES = np.array([0, 1, 1, 3, 6, 0])  # by type, as `phase_of` counts them
_START_VALUES = ((80, 100), (320, 300), (330, 320), (450, 540), (950, 980), (0, 0))
_SMOOTH = ("mobility", "king_attack")  # neighbours in these tables are alike


def _men(bitboards: NDArray[np.uint64]) -> NDArray[np.int8]:
    bits = np.unpackbits(np.ascontiguousarray(bitboards).view(np.uint8), bitorder="little")
    return bits.reshape(-1, 6, 8, 8).view(np.int8)


def features(records: NDArray[np.void]) -> tuple[sparse.csr_matrix, Floats]:
    """Each position's count of each weight, from White's side; and its phase."""
    white = _men(records["kinds"] & records["white"][:, None])
    black = _men(records["kinds"] & ~records["white"][:, None])
    kinds = np.arange(PAWN, PAWN + 6, dtype=np.int8)[:, None, None]
    spots = (white * (WHITE_SIDE + kinds) + black * (BLACK_SIDE + kinds)).sum(axis=1, dtype=np.int8)
    turn = records["turn"][:, None]
    boards = np.hstack([spots.reshape(-1, 64), np.where(turn, WHITE_SIDE, BLACK_SIDE)])
    placement = (white - black[:, :, ::-1]).reshape(len(records), -1)
    counts = np.hstack([placement, count_terms(boards.astype(np.uint8))])
    phase = np.minimum((white + black).sum(axis=(2, 3)) @ _PHASES, FULL_PHASE) / FULL_PHASE
    return sparse.csr_matrix(counts).astype(np.float32), phase


def _rows() -> Iterator[tuple[str, range]]:
    start = 0
    for name, table in vars(Weights()).items():
        for row in rows_of(table):
            yield name, range(start, start + len(row))
            start += len(row)


def _smoothness() -> sparse.csr_matrix:
    """Differences that should be small: they keep rarely seen weights near their neighbours."""
    pairs: list[tuple[int, int, float]] = []
    for name, row in _rows():
        if name == "placement":
            pairs += [(at, at + 1, 1.0) for at in row if at & 7 < 7]
            pairs += [(at, at + 8, 0.7) for at in row[:56] if not (at < 8 or 48 <= at < 56)]
            pairs += [(at, at ^ 7, 1.0) for at in row if at & 7 < 4]
        elif name in _SMOOTH:
            pairs += [(at, at + 1, 2.0) for at in row[:-1]]
    matrix = sparse.lil_matrix((len(pairs) + COUNT - FIRST, COUNT))
    for number, (first, second, strength) in enumerate(pairs):
        matrix[number, first], matrix[number, second] = strength, -strength
    for number, index in enumerate(range(FIRST, COUNT), len(pairs)):
        matrix[number, index] = 0.7
    return matrix.tocsr()


def fit(records: NDArray[np.void]) -> Floats:
    pawns = records["kinds"][:, 0]  # where a side has none, `endings.py` has the last word
    records = records[(pawns & records["white"] != 0) & (pawns & ~records["white"] != 0)]
    counts, phase = features(records)
    blend = np.stack([phase, 1 - phase], axis=1).astype(np.float32)
    mover = np.where(records["turn"], 1, -1)
    wanted = special.expit(mover * records["score"] / LABEL_SCALE)
    training = np.arange(len(records)) < 0.95 * len(records)
    smooth = _smoothness()
    # A term that is often counted takes smaller steps, so that all settle at about one pace.
    step = 1000 / np.sqrt(np.asarray(counts.power(2).sum(axis=0)).T + 2000)
    start = np.zeros((COUNT, 2))
    start[: 6 * 64] = np.repeat(_START_VALUES, 64, axis=0)

    def weights_at(point: Floats) -> Floats:
        return np.asarray(start + step * point.reshape(COUNT, 2))

    def chances(weights: Floats) -> Floats:
        both = counts @ weights.astype(np.float32)
        return np.asarray(special.expit(((both * blend).sum(axis=1) + TEMPO * mover) / SCALE))

    def loss(point: Floats) -> tuple[float, Floats]:
        weights = weights_at(point)
        chance = chances(weights)
        error = (chance - wanted) * training
        slope = (2 * error * chance * (1 - chance) / SCALE).astype(np.float32)
        rough = smooth @ weights
        gradient = counts.T @ (slope[:, None] * blend) + 2 * _PENALTY * (smooth.T @ rough)
        return float(error @ error + _PENALTY * (rough**2).sum()), (gradient * step).ravel()

    options = {"maxiter": 150}
    best = optimize.minimize(
        loss, np.zeros(2 * COUNT), jac=True, method="L-BFGS-B", options=options
    )
    squared = (chances(weights_at(best.x)) - wanted) ** 2
    print(f"{len(records)} positions; mean squared error {squared[training].mean():.5f}", end="")
    print(f", and {squared[~training].mean():.5f} on the twentieth held out")
    return weights_at(best.x)


def source(weights: Floats) -> Iterator[str]:
    yield '"""The weights that `weights.py` describes, in centipawns. Written by `make tune`."""\n'
    yield "# fmt: off"
    yield "TUNED = {  # each is a middlegame table, then an endgame table; a board starts at a1"
    for name in vars(Weights()):
        for half, opening in enumerate((f'    "{name}": ((', "    ), (")):
            yield opening
            for number, row in enumerate(row for owner, row in _rows() if owner == name):
                width = 8 if len(row) == 64 else len(row)
                yield from [""] * (number > 0 and len(row) == 64)
                for at in row[::width]:
                    values = weights[at : at + width, half]
                    yield "       " + "".join(f"{round(value):4d}," for value in values)
        yield "    )),"
    yield "}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path, nargs="+", help="files from lab.engine.positions")
    args = parser.parse_args()
    records = np.concatenate([np.fromfile(path, RECORD) for path in args.positions])
    Path(tuned.__file__).write_text("\n".join(source(fit(records))) + "\n")


if __name__ == "__main__":
    main()
