"""Measures the firmware on the emulated Pico, in the chip's own time; and the desktop's forms."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor

from glowpawn.engine.bench import POSITIONS
from glowpawn.engine.levels import TOP
from glowpawn_host.build.pack import installed_files

from ..engine.players import MAIN, PICO_SECOND, glowpawn_command
from .emulated import CHIPS, PROMPT, Chip, Unavailable, power_on
from .wired import FIXED_SEARCH

Figures = Iterator[str]
MIDDLEGAME = POSITIONS[2][0]
_REAL_NODES = 30_000

_ALLOCATION = """
import gc
from glowpawn.engine import bench, search
from glowpawn.rules.fen import parse_fen
def allocated(engine, fen):
    engine.start(parse_fen(fen), search.Limits(nodes=600))
    gc.collect()
    gc.disable()
    before = gc.mem_alloc()
    while not engine.step(search.SLICE):
        pass
    after = gc.mem_alloc()
    gc.enable()
    return after - before
engine = search.Search()
engine.table.wanted_kb = 32
print(sum([allocated(engine, fen) for fen, _ in bench.POSITIONS]), 'allocated')
"""

_LIGHTS = """
from glowpawn.app import App, Storage
from glowpawn.hardware.chip import Chip
from glowpawn.hardware.serial import SerialPort
app = App(SerialPort(), Storage('/'), Chip())
app.session.cursor.point(0)
app.tabletop.lend({dark})
app.run()
"""


def _pico(main: str = "", **settings: str) -> Chip:
    if main:  # it may use names that the usual build shortens
        files = installed_files("armv6m", debug=True) | {"main.py": main.encode()}
        return power_on("pico", files, extra=None, pins=False, **settings)
    pico = power_on("pico", None, extra=None, pins=False, **settings)
    pico.expect(PROMPT)
    return pico


def _number(pattern: str, text: str) -> int:
    found = re.search(pattern, text)
    if not found:
        raise SystemExit(f"error: the Pico printed no {pattern!r}:\n{text}")
    return int(found[1])


def _timed(pico: Chip, keys: str, pattern: str) -> float:
    """Milliseconds from typing to the answer."""
    pico.run(0.001)
    started = pico.seconds
    pico.send(keys)
    pico.expect(pattern, 60)
    return 1000 * (pico.seconds - started)


def speed() -> Figures:
    pico = _pico()
    yield f"reset to prompt: {pico.seconds:.2f} s"
    yield f"bench: {pico.command('bench').splitlines()[-1]}"
    _timed(pico, "uci\r", "uciok")
    for network in ("large", "small"):
        pico.send(f"setoption name Network value {network}\r")
        times = []
        for fen, _ in POSITIONS[:4]:  # the openings and middlegames
            _timed(pico, f"ucinewgame\rposition fen {fen}\risready\r", "readyok")
            times.append(_timed(pico, f"go nodes {_REAL_NODES}\r", "bestmove"))
        each = ", ".join(f"{1000 * _REAL_NODES / ms:.0f}" for ms in times)
        rate = 1000 * _REAL_NODES * len(times) / sum(times)
        yield f"from go to bestmove, {network}: {rate:.0f} nodes/s ({each})"


def memory() -> Figures:
    allocated = _number(r"(\d+) allocated", _pico(_ALLOCATION).expect(">>> ", 60))
    yield f"allocated while searching: {allocated} bytes"
    for name in CHIPS:
        with power_on(name, book="off") as chip:
            chip.expect(PROMPT)
            chip.command("e4")
            said = chip.command("mem")
        table, free = _number(r"table: (\d+)", said), _number(r"(\d+) free", said)
        yield f"{name} after a move: {table} bytes of hash table + {free} free = {table + free}"
    for coach in ("off", "on"):  # Here the search makes the table, among the code that begins it.
        with power_on("pico", level="10", coach=coach) as chip:
            chip.expect(PROMPT)
            for move in ("a3", "h3"):
                chip.command(move)
            table = _number(r"table: (\d+)", chip.command("mem"))
        yield f"pico at level 10, coach {coach}: {table} bytes of hash table"
    yield f"search state: {_number(r'state: ([0-9]+)', said)} bytes"


def desktop() -> Figures:
    for name, command, form, nodes in (
        ("fastest runtime", glowpawn_command(), "", 1_000_000),
        ("CPython, wasm", [sys.executable, str(MAIN)], "", 1_000_000),
        ("CPython, source", [sys.executable, str(MAIN)], "source", 10_000),
    ):
        with tempfile.TemporaryDirectory() as home:
            said = subprocess.check_output(
                command,
                input=f"uci\nposition fen {MIDDLEGAME}\ngo nodes {nodes}\n",
                env=os.environ | {"GLOWPAWN_HOME": home, "GLOWPAWN_KERNEL": form},
                text=True,
            )
        yield f"{name}: {re.findall(r'nps ([0-9]+)', said)[-1]} nodes/s"


def uci() -> Figures:
    pico = _pico()
    _timed(pico, "uci\r", "uciok")
    _timed(pico, f"ucinewgame\rposition fen {MIDDLEGAME}\risready\r", "readyok")
    ready, stop = [], []
    for pause in (5, 40, 130, 270):
        pico.send("go infinite\r")
        pico.run(pause / 1000)
        ready.append(_timed(pico, "isready\r", "readyok"))
        pico.run(pause / 1000)
        stop.append(_timed(pico, "stop\r", "bestmove"))
    yield f"isready while searching: {max(ready):.0f} ms at worst"
    yield f"stop: {max(stop):.0f} ms at worst"


def keys() -> Figures:
    pico = _pico(level="10", book="off")
    _timed(pico, "screen\r", "Esc goes back")
    _timed(pico, "\r\r", "x resign")
    pico.run(0.4)
    waits: dict[str, list[float]] = {"at rest": [], "while it thinks": []}
    for key in " ww ":
        waits["at rest"].append(_timed(pico, key, "\x1b"))
        pico.run(0.15)
    for count, key in enumerate("wasd" * 4):
        waits["while it thinks"].append(_timed(pico, key, r"H\[..\]"))
        pico.run(0.03 + 0.007 * count)
    for when, times in waits.items():
        yield f"a key {when}: {max(times):.0f} ms at worst"


def typing() -> Figures:
    """From typing a line to the end of its answer, with the hash table in memory."""
    pico = _pico(seed="1")
    pico.command("new two")
    pico.command("mem")
    for name, moves in (
        ("in SAN", "e4 e5 Nf3 Nc6 Bc4 Nf6 O-O Nxe4 Re1 d5 Bxd5 Qxd5 Nc3 Qa5 Nxe4 Be6"),
        ("as squares", "e4g5 e8c8 g5e6 f7e6 e1e5 c6e5"),
        ("loosely", "qe2 ne5c6 D3 QB6"),
    ):
        times = []
        for move in moves.split():
            times.append(_timed(pico, move + "\r", " to move"))
            pico.expect(PROMPT)
        mean = sum(times) / len(times)
        yield f"a move typed {name}: {mean:.0f} ms on average, {max(times):.0f} at worst"
    times = []
    for _ in range(4):
        times.append(_timed(pico, "puzzle\r", r" or done\."))
        pico.expect(PROMPT)
        pico.command("done")
    yield f"a puzzle opens: {max(times):.0f} ms at worst"


def lights() -> Figures:
    """The same thought with a blinking cursor on the lights, and with no refresh at all."""
    times = []
    for dark in (False, True):
        main = FIXED_SEARCH.decode() % (5 * PICO_SECOND) + _LIGHTS.format(dark=dark)
        pico = _pico(main, level="10", book="off")
        pico.expect(PROMPT)
        pico.command("fen " + MIDDLEGAME)
        times.append(_timed(pico, "go\r", "plays"))
    yield f"lights: {1 - times[1] / times[0]:.1%} of a move of {5 * PICO_SECOND} nodes"


def levels() -> Figures:
    pico = _pico(book="off", seed="1")
    for level in range(TOP + 1):
        pico.command(f"set level {level}")
        pico.command("fen " + MIDDLEGAME)
        taken = _timed(pico, "go\r", "plays")
        yield f"level {level}: {taken:.0f} ms for a middlegame move"
        pico.expect(PROMPT)


PARTS: dict[str, Callable[[], Figures]] = {
    part.__name__: part for part in (speed, memory, uci, keys, typing, lights, levels, desktop)
}


def _measure(name: str) -> str:
    try:
        return "\n".join(PARTS[name]())
    except Unavailable as error:
        return f"{name} was not measured: {error}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--jobs", type=int, help="parts at a time; by default one a core")
    args = parser.parse_args()
    names = args.parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with ProcessPoolExecutor(args.jobs) as pool:
        for figures in pool.map(_measure, names):
            print(figures, flush=True)


if __name__ == "__main__":
    main()
