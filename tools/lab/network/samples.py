"""Makes labelled positions, in files of a million that each follow from a seed."""

import ctypes
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from glowpawn.kernel.spot import OCCUPIED
from lab.engine.linked import Firmware

from . import teacher

SAMPLE = np.dtype([("occupied", "<u8"), ("men", "u1", 16), ("score", "<i2")])
PER_FILE = 1_000_000

_SOURCE = teacher.SOURCE + Path(__file__).with_name("selfplay.c").read_text()
_TABLE_KB = 16


def address(array: Any) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def spots_of(sample: Any) -> bytearray:
    spots = bytearray(64)
    squares = (square for square in range(64) if int(sample["occupied"]) >> square & 1)
    for index, square in enumerate(squares):
        spots[square] = OCCUPIED | int(sample["men"][index >> 1]) >> 4 * (index & 1) & 15
    return spots


class Maker:
    def __init__(self) -> None:
        firmware = Firmware(more=_SOURCE)
        self._library = firmware.kernel.library
        self._teacher = teacher.load(teacher.exported())
        self._engine = firmware.module("engine.search")
        self._start = firmware.module("rules.fen").parse_fen(
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
        )

    def make(self, seed: int, count: int) -> Any:
        search = self._engine.Search()
        search.table.wanted_kb = _TABLE_KB
        search.start(self._start, self._engine.Limits())
        samples = np.zeros(count, SAMPLE)
        self._library.play(
            ctypes.byref(search._state),
            ctypes.byref(self._start.position),
            address(self._teacher),
            ctypes.c_uint64(np.random.default_rng(seed).integers(1 << 63).item()),
            address(samples),
            count,
        )
        return samples


def files(folder: Path, seed: int, count: int) -> list[Path]:
    """Makes whichever of a seed's first `count` files are not yet there."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"positions-{seed}-{number}.bin" for number in range(count)]
    missing = [number for number, path in enumerate(paths) if not path.exists()]
    if missing:
        maker = Maker()
        done = count - len(missing)
        for number in tqdm(missing, "positions", count, unit="M", initial=done, disable=None):
            part = paths[number].with_suffix(".part")
            maker.make(seed << 16 | number, PER_FILE).tofile(part)
            part.replace(paths[number])
    return paths
