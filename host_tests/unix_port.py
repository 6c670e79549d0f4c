"""Runs a few lines beside built files, on MicroPython's unix port."""

import re
import subprocess

from rig import program

# The most names that a chip makes beyond the build's list: those of its own start-up, of main.py
# and of the pack, and those that only the unix port has in its ROM.
AT_THE_START = 40


def run(folder, source):
    done = subprocess.run(
        [program("micropython"), "-c", source], cwd=folder, capture_output=True, text=True
    )
    return done.stdout + done.stderr


def count_after(folder, source):
    """How many names are in the heap once `source` has run."""
    printed = run(folder, source + "\nimport micropython; micropython.qstr_info()")
    assert printed.startswith("qstr pool"), printed
    return int(re.search(r"n_qstr=(\d+)", printed)[1])
