"""Counts each evaluation term in many positions, with the kernel's own code.

The evaluation is linear in its weights. With a few weights set to powers of 64 and the rest to
zero, its sum spells out those terms' counts, so the tuner cannot drift from the engine.
`_spell` is written in the kernel's subset, and runs compiled.
"""

import ctypes
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glowpawn.kernel import entries
from glowpawn.kernel.buffers import I32, U8
from glowpawn.kernel.position import derive
from glowpawn.kernel.state import STRUCTURES, State
from glowpawn.kernel.terms import positional
from glowpawn.native.hosted import STACK_BYTES, Hosted, shape
from translator import glue, targets
from translator.functions import Program
from translator.records import Records

_DIGITS = 5
_DIGIT_BITS = 6
_BOARD_BYTES = 65  # the spots, then the side to move
_BATCH = 10_000
_TABLES = entries.new_position().tables
_WEIGHTS = shape(_TABLES.weights)
FIRST = _WEIGHTS.passer.offset // 4  # the terms before this are not `positional`'s
COUNT = ctypes.sizeof(_WEIGHTS) // 4
_GROUPS = -(-(COUNT - FIRST) // _DIGITS)


def _spell(state: State, weights: I32, boards: U8, count: int, sums: I32) -> None:
    for board in range(count):
        for square in range(64):
            state.position.spots[square] = boards[_BOARD_BYTES * board + square]
        state.position.side = boards[_BOARD_BYTES * board + 64]
        derive(state.position)
        for group in range(_GROUPS):
            first = FIRST + _DIGITS * group
            for index in range(first, min(first + _DIGITS, COUNT)):
                weights[index] = 1 << _DIGIT_BITS * (index - first)
            state.structure_keys[state.position.pawn_key & STRUCTURES - 1] = -1
            total = positional(state)
            sums[_GROUPS * board + group] = total
            for index in range(first, min(first + _DIGITS, COUNT)):
                weights[index] = 0


def count_terms(boards: NDArray[np.uint8]) -> NDArray[np.int8]:
    """For each board: White's count of each term from FIRST on, less Black's."""
    program = Program(Records(entries.new_state()))
    exports = glue.for_wasm({"spell": program.add(_spell)})  # type: ignore[arg-type]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "wasm").write_bytes(targets.wasm(program.text() + exports))
        kernel = Hosted(Path(folder, "wasm"))
    state, inputs = kernel.new_state(), kernel.new_table(0)
    outputs = inputs + _BOARD_BYTES * _BATCH
    weights = STACK_BYTES + shape(_TABLES).weights.offset
    ctypes.memset(kernel.base + weights, 0, 4 * COUNT)
    shifts = _DIGIT_BITS * np.arange(_DIGITS)
    middle = 1 << _DIGIT_BITS - 1
    found = []
    for start in range(0, len(boards), _BATCH):
        batch = boards[start : start + _BATCH]
        ctypes.memmove(kernel.base + inputs, batch.tobytes(), batch.size)
        kernel.spell(state, weights, inputs, len(batch), outputs)
        raw = ctypes.string_at(kernel.base + outputs, 4 * _GROUPS * len(batch))
        sums = np.frombuffer(raw, "<i4")[:, None] + (middle << shifts).sum()
        digits = (sums >> shifts & 2 * middle - 1) - middle
        found.append(digits.astype(np.int8).reshape(len(batch), -1)[:, : COUNT - FIRST])
    return np.concatenate(found)
