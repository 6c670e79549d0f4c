"""Shows where a node's cycles go, by sampling the emulated Pico's program counter."""

import argparse
import re
from collections import Counter

from glowpawn_host.build.files import board_files
from translator import glue, outputs, targets

from .slow_pico import NO_IMAGE, Pico, image

_RUNTIME = "MicroPython: the loop, and starting each search"
_CODE_POINTER = 12  # its offset in a function object
_PERIOD_NS = 9_973
_CYCLES_A_NS = 0.125
_NODES = 2000
_MAIN = f"""
from glowpawn.engine import bench, search
from glowpawn.native import armv6m
from glowpawn.rules.fen import parse_fen
engine = search.Search()
engine.make_ready()
boards = [parse_fen(fen) for fen, _ in bench.POSITIONS[:4]]
input('ready %d.' % id(armv6m.call))
for board in boards:
    engine.start(board, search.Limits(nodes={_NODES}))
    while not engine.step(search.SLICE):
        pass
print('finished')
"""


def _sample() -> Counter[int]:
    """How often the program counter stood at each offset from the start of the kernel."""
    uf2 = image()
    if uf2 is None:
        raise SystemExit("error: " + NO_IMAGE)
    pico = Pico(uf2, board_files("armv6m", debug=True) | {"main.py": _MAIN.encode()})
    function = int(pico.expect(r"ready \d+\.").split()[-1][:-1])
    start = pico.chip.read_uint32(function + _CODE_POINTER) & ~1
    samples: Counter[int] = Counter()

    def sample() -> None:
        samples[pico.chip.core.pc - start] += 1
        alarm.schedule(_PERIOD_NS)

    alarm = pico.chip.clock.create_alarm(sample)
    alarm.schedule(_PERIOD_NS)
    pico.send("\r")
    pico.expect("finished", 60_000)
    return samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--functions", action="store_true", help="by function, not by module")
    by_function = parser.parse_args().functions
    samples = _sample()
    source, entries = outputs.translate()
    size = len((outputs.FOLDER / "armv6m.mpy").read_bytes())
    inside = [offset for offset in samples if 0 <= offset < size]
    stacks = targets.inlined_at(source + glue.for_micropython(entries), "armv6m", inside)
    totals = Counter({_RUNTIME: samples.total() - sum(samples[offset] for offset in inside)})
    for offset, stack in zip(inside, stacks, strict=True):
        # The smallest helpers count towards whoever called them.
        names = [name for name in stack if not re.match("py_|spot_|geometry_", name)] or stack
        module, _, function = names[0].partition("__")
        totals[f"{module}.{function}" if by_function else module] += samples[offset]
    for name, count in [*totals.most_common(), ("total", totals.total())]:
        cycles = count * _PERIOD_NS * _CYCLES_A_NS / (4 * _NODES)
        print(f"{cycles:7.0f} cycles a node  {count / totals.total():4.0%}  {name}")


if __name__ == "__main__":
    main()
