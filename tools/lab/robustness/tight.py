"""Runs Glowpawn in less and less memory, and checks that it never fails without saying so."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from glowpawn_host.build.files import write_tree
from glowpawn_host.build.pack import installed_files

from ..chips.emulated import PROMPT, Chip, power_on

# Each line, and what shows that it ran.
_SCRIPT = (
    ("new two", "White to move"),
    ("e4", "Last move: 1. e4"),
    ("resign", "1-0 resignation"),
    ("help", "resume"),
    ("new white", "White to move"),
    ("d4", "Last move: 1. d4"),
    ("pgn", "1. d4"),
    ("set level 1", "level 1"),
    ("isready", "readyok"),
)
# What shows that a line ran if the move before it was refused.
_AFTER = {"resign": ("e4", " resignation"), "pgn": ("d4", '[Result "')}
_CANNOT_START = re.compile(
    r"error: there is too little (free or executable )?memory(:| for Glowpawn)"
)
_STOPS = "error: there is too little memory to go on"


def verdict(printed: str) -> str:
    """`played`, `refused` (something, by name), `stopped` or `no start`. Else it raises."""
    if "Traceback" in printed or "MemoryError" in printed or "damaged" in printed:
        raise RuntimeError(printed[-1500:])
    if _CANNOT_START.search(printed):
        return "no start"
    rest, refused = printed.partition(_STOPS)[0], False  # that line may name a command
    for line, sign in _SCRIPT:
        if line in _AFTER and f"too little memory for '{_AFTER[line][0]}'" in printed:
            sign = _AFTER[line][1]
        refusals = [f"too little memory for '{line}'", "error: it is ", "error: the game is over"]
        found = [(rest.find(text), text) for text in (sign, *refusals) if text in rest]
        if not found:
            if _STOPS in printed:
                return "stopped"
            raise RuntimeError(f"{line} was dropped:\n{rest[:1500]}")
        at, text = min(found)
        if text != sign:
            refused = True
        rest = rest[at + len(text) :]
    return "refused" if refused or "error" in printed else "played"


def sweep(micropython: str, sizes_kb: Iterable[int]) -> Iterator[tuple[int, str]]:
    """Runs the script twice in each heap, so that the second start finds the first one's files."""
    lines = "".join(line + "\n" for line, _ in _SCRIPT)
    with tempfile.TemporaryDirectory() as folder:
        write_tree(installed_files("x64"), Path(folder, "board"))
        for size in sizes_kb:
            for _ in range(2):
                done = subprocess.run(
                    [micropython, "-X", f"heapsize={size}K", f"{folder}/board/main.py"],
                    input=lines,
                    env=os.environ | {"GLOWPAWN_HOME": f"{folder}/{size}"},
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    text=True,
                    timeout=60,
                )
                try:
                    yield size, verdict(done.stdout)
                except RuntimeError as error:
                    raise RuntimeError(f"with {size} KB: {error}") from None


def sweep_pico(held_kb: Iterable[int]) -> Iterator[tuple[int, str]]:
    """The same on the emulated Pico, with boot.py holding memory back, and a change of mode."""
    for held in held_kb:
        boot = f"held = [bytearray(1008) for _ in range({held})]".encode()
        with power_on("pico", extra={"boot.py": boot}) as chip:
            for _ in range(2):
                yield held, verdict(_run_script(chip))
                chip.power_cycle()


def _run_script(chip: Chip) -> str:
    either = PROMPT + "|>>> "
    printed = chip.expect(either)
    if not printed.endswith(">>> "):
        chip.send("uci\r")
        printed += chip.expect("uciok|Type a move.*|>>> ")
        if printed.endswith("uciok"):  # else it was refused, and `quit` would end the firmware
            chip.send("quit\r")
            printed += chip.expect("Type a move.*|>>> ")
        printed += chip.run(0.2)
    for line, _ in _SCRIPT:
        if ">>> " not in printed:
            chip.send(line + "\r")
            printed += chip.expect(either, 60)
    return printed
