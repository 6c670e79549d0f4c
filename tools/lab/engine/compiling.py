"""Compiles C for this very computer, and loads it."""

import ctypes
import hashlib
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from translator.targets import LLVM

_FLAGS = "-std=c23 -O3 -march=native -fwrapv -fPIC -shared -w"
_KEPT = Path(__file__).resolve().parents[3] / "build" / "libraries"


def compiler() -> str | None:
    return shutil.which(f"clang-{LLVM}")


@cache
def library(source: str, flags: str = "") -> ctypes.CDLL:
    path = _KEPT / f"{hashlib.sha256((_FLAGS + flags + source).encode()).hexdigest()[:16]}.so"
    if not path.exists():
        program = compiler()
        if program is None:
            raise SystemExit(f"error: clang-{LLVM} is needed: apt install clang-{LLVM}")
        _KEPT.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_KEPT) as folder:
            made = Path(folder, path.name)
            command = [program, *f"{_FLAGS} {flags}".split(), "-xc", "-", "-lm", "-o", str(made)]
            subprocess.run(command, input=source, text=True, check=True)
            os.replace(made, path)  # whole or not at all, since another process may want it too
    return ctypes.CDLL(str(path))
