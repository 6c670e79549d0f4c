"""Loads the network of Debian's Stockfish 15.1 for teacher.c. None of it is committed."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from lab.engine import stockfish

SOURCE = Path(__file__).with_suffix(".c").read_text()

_UNITS, _INPUTS, _STACKS = 1024, 32 * 704, 8
_FIRST_LAYER: list[Any] = [
    ("bias", "<i2", _UNITS),
    ("rows", "<i2", (_INPUTS, _UNITS)),
    ("direct", "<i4", (_INPUTS, _STACKS)),
]
_STACK_IN_FILE = [
    ("hash", "<u4"),
    ("first_bias", "<i4", 16),
    ("first", "i1", (16, _UNITS)),
    ("second_bias", "<i4", 32),
    ("second", "i1", (32, 32)),
    ("last_bias", "<i4"),
    ("last", "i1", 32),
]
_FILE = np.dtype([("hash", "<u4"), *_FIRST_LAYER, ("stacks", _STACK_IN_FILE, _STACKS)])
_STACK = [
    ("first_bias", "i4", 16),
    ("second_bias", "i4", 32),
    ("last_bias", "i4"),
    ("first", "i2", (16, _UNITS)),
    ("second", "i2", (32, 32)),
    ("last", "i2", 32),
]
_VIEW = [("spots", "u1", 64), ("direct", "i4", _STACKS), ("units", "i2", _UNITS)]
_TEACHER = np.dtype([*_FIRST_LAYER, ("stacks", _STACK, _STACKS), ("views", _VIEW, (2, 64))])


def exported() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([stockfish.command(), "export_net", "net"], cwd=folder, capture_output=True)
        path = Path(folder, "net")
        return path.read_bytes() if path.exists() else b""


def load(contents: bytes) -> Any:
    """The memory of a `Teacher`."""
    start = 12 + int.from_bytes(contents[8:12], "little")  # past the description
    if len(contents) != start + _FILE.itemsize:
        raise SystemExit("error: the labels need Stockfish 15.1, which is Debian 12's")
    found = np.frombuffer(contents, _FILE, 1, start)
    teacher = np.zeros(1, _TEACHER)
    for name, *_ in _FIRST_LAYER:
        teacher[name] = found[name]
    for name, *_ in _STACK:
        teacher["stacks"][name] = found["stacks"][name]
    return teacher
