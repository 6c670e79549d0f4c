"""The network in floating point, and its rounding to the file that the kernel reads."""

import ctypes
import io
from array import array
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from glowpawn.kernel import entries, network
from glowpawn.kernel.makemove import SPECIAL
from glowpawn.kernel.network import ROWS, STAGES, TERMS
from glowpawn.kernel.spot import KING, PAWN
from glowpawn.kernel.state import BLOCKS
from lab.engine.compiling import library

from .samples import address

SCALE = 200.0  # centipawns to a unit of the output, which is the log-odds of winning
ONE = 128  # a weight of 1 in the file
CEILING = network.CEILING / ONE
HEAVIEST = 127 / ONE
# The loss is the squared error in the chance of winning, plus this share of that in the score
# itself, so that the network still cares how much it is winning by.
PLAIN_SHARE = 0.001
_WORTHS = (0, 80, 280, 300, 440, 840)  # to start from
_SOURCE = Path(__file__).with_name("gradient.c").read_text()

_ROW_OF = np.zeros((16, 64), np.int16)
for _man in range(16):
    if PAWN <= _man & 7 <= KING:
        _ROW_OF[_man] = [network.row_of(_man & 7, _man >> 3, square) for square in range(64)]


class Model:
    """`flat` holds every weight, as gradient.c lays them out. The rest are views of it."""

    def __init__(self, width: int, seed: int = 0) -> None:
        self.width = width
        sizes = [ROWS * width, width, STAGES * 2 * width, STAGES * TERMS]
        self.flat = aligned_zeros(sum(sizes))
        rows, self.biases, outputs, terms = np.split(self.flat, np.cumsum(sizes)[:-1])
        self.rows = rows.reshape(ROWS, width)
        self.outputs = outputs.reshape(STAGES, 2, width)
        self.terms = terms.reshape(STAGES, TERMS)
        dice = np.random.default_rng(seed)
        self.rows[:] = dice.uniform(-0.05, 0.05, self.rows.shape)
        self.biases[:] = 0.2
        self.outputs[:] = np.outer([1, -1], dice.uniform(-0.2, 0.2, width))
        self.terms[:] = np.divide(_WORTHS, SCALE)

    def score(self, spots: bytes | bytearray, colour: int) -> float:
        """In centipawns, for `colour`, which is to move."""
        squares = np.flatnonzero(np.frombuffer(spots, np.uint8))
        men = np.frombuffer(spots, np.uint8)[squares] & 15
        stage = network.stage_of(len(men))
        counts = np.bincount(men ^ 8 * colour, minlength=16)
        total = self.terms[stage] @ [1, *(counts[1:TERMS] - counts[9 : 8 + TERMS])]
        for view, side in enumerate((colour, colour ^ 1)):
            turn = 56 * side | (7 if squares[men == 8 * side + KING][0] & 4 else 0)
            sums = self.biases + self.rows[_ROW_OF[men ^ 8 * side, squares ^ turn]].sum(0)
            total += np.clip(sums, 0, CEILING) ** 2 @ self.outputs[stage, view]
        return float(total * SCALE)

    def gradient(self, samples: Any, chosen: Any, slopes: Any) -> float:
        """Sets `slopes` to the gradient of the chosen samples' summed loss, which it returns."""
        numbers = f"-DCEILING={CEILING}f -DSCALE={SCALE}f -DPLAIN_SHARE={PLAIN_SHARE}f"
        function = library(_SOURCE, f"-ffast-math -DWIDTH={self.width} {numbers}").gradient
        function.restype = ctypes.c_double
        slopes[:] = 0
        arrays = map(address, (self.flat, slopes, samples, chosen))
        return float(function(*arrays, len(chosen), address(_ROW_OF)))

    def loss(self, samples: Any) -> float:
        slopes = aligned_zeros(len(self.flat))
        return self.gradient(samples, np.arange(len(samples)), slopes) / len(samples)

    def quantised(self) -> bytes:
        outputs = np.rint(self.outputs * SCALE).astype(np.int64)
        biases = np.rint(self.biases * ONE) + network.BIAS_ZERO
        if not fits(outputs, biases):
            raise ValueError("these weights could overflow the kernel's sums")
        # The kernel keeps the sums of the even units first, and then those of the odd ones.
        paired = np.arange(self.width).reshape(-1, 2).T.ravel()
        parts = [
            np.rint(self.terms * SCALE).astype("<i4"),
            biases[paired].astype("<u2"),
            outputs[:, :, paired].astype("<i2"),
            (np.rint(self.rows * ONE) + network.WEIGHT_ZERO).astype("u1"),
        ]
        words = array("i", [network.FORMAT, self.width, 0])
        words.frombytes(b"".join(part.tobytes() for part in parts))
        words[network.HEADER - 1] = network.checksum(0, words, network.HEADER, len(words))
        return words.tobytes()


def kernel_scores(contents: bytes, width: int, boards: Iterable[bytearray]) -> Iterator[int]:
    """What the kernel makes of each board with a file's weights, and White to move."""
    state, file = entries.new_state(), io.BytesIO(contents)
    for block in range(BLOCKS):
        file.readinto(entries.new_block(state, block, network.block_bytes(state, width, block)))
    if not network.adopt(state, width):
        raise ValueError("the kernel refuses these weights")
    state.frames[0].taken = SPECIAL
    for spots in boards:
        state.position.spots[:] = spots
        entries.derive(state.position)
        network.update(state, state.frames[0])
        yield network.output(state)


def rounding_error(model: Model, boards: Sequence[bytearray]) -> float:
    """The mean difference, in centipawns, between the model's scores and the kernel's."""
    rounded = np.fromiter(kernel_scores(model.quantised(), model.width, boards), float)
    return float(np.abs(rounded - [model.score(spots, 0) for spots in boards]).mean())


def fits(outputs: Any, biases: Any) -> bool:
    """Whether every sum stays in its bits, even with 32 men and each unit at its worst."""
    worst = max(np.maximum(sign * outputs, 0).sum(-1).max() for sign in (1, -1))
    lanes = biases.min() >= 0 and biases.max() + 32 * 255 < 1 << 15
    return bool(lanes and worst * network.CEILING**2 < 1 << 31)


def aligned_zeros(count: int) -> Any:
    """Rows that straddle the processor's cache lines train more slowly."""
    spare = np.zeros(count + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + count]
