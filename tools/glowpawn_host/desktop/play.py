"""Runs the firmware on this computer: on MicroPython if it is here and fast, else on CPython."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

from ..build.sources import PACKAGE, beside_package

_HEAP = "heapsize=40M"  # room for the largest hash table
# It is worth taking only if the machine code loads there, which on Apple silicon it does not.
_PROBE = "from glowpawn.native import SLOW; print(SLOW or 'fast')"


def _environment() -> dict[str, str]:
    size = shutil.get_terminal_size()
    return os.environ | {
        "MICROPYPATH": f".frozen:{PACKAGE.parent}",
        "LINES": str(size.lines),
        "COLUMNS": str(size.columns),
    }


def micropython() -> str | None:
    path = shutil.which("micropython")
    if path:
        with suppress(OSError):
            probe = subprocess.run(
                [path, "-c", _PROBE],
                env=_environment(),
                capture_output=True,
                stdin=subprocess.DEVNULL,
            )
            return path if probe.stdout.strip() == b"fast" else None
    return None


def run(flags: list[str], cpython: bool) -> None:
    if sys.platform == "win32":
        from glowpawn.app import run_on_desktop

        from .windows import ThreadedPort

        with ThreadedPort() as port, suppress(KeyboardInterrupt):
            run_on_desktop(port, flags)
    elif path := None if cpython else micropython():
        os.execve(path, [path, "-X", _HEAP, str(beside_package("main.py")), *flags], _environment())
    else:
        from glowpawn.app import main

        main(flags)
