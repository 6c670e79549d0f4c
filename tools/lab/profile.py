"""Shows where a node's cycles go, by sampling the emulated Pico's program counter."""

from bisect import bisect_right
from collections import Counter

from glowpawn_host.build import board_files

from .emulator import NO_IMAGE, Pico, image

_FUNCTIONS = {
    "rules.movegen": ("attacker", "generate"),
    "rules.makemove": ("make", "unmake"),
    "engine.terms": ("positional",),
    "engine.endings": ("ending",),
    "engine.evaluate": ("evaluate",),
    "engine.exchange": ("exchange",),
    "engine.ordering": ("next_move", "reward"),
    "engine.alphabeta": ("_search",),
}
_RUNTIME = "MicroPython itself: calls, globals, the loop"
_CODE_POINTER = 12  # its offset in a function object
_PERIOD_NS = 19_997
_CYCLES_A_NS = 0.125


def main() -> None:
    uf2 = image()
    if uf2 is None:
        raise SystemExit("error: " + NO_IMAGE)
    files = board_files("armv6m")
    files["main.py"] = (
        "import sys\nfrom glowpawn.engine import bench, search\n"
        f"for module, names in {_FUNCTIONS!r}.items():\n"
        "    for name in names:\n"
        "        print(name, id(getattr(sys.modules['glowpawn.' + module], name)))\n"
        "engine = search.Search()\nengine.table.allocate()\ninput('ready')\n"
        "print(sum(nodes for nodes, _ in bench.run(engine)), 'nodes')\n"
    ).encode()
    pico = Pico(uf2, files)
    listed = [line.split() for line in pico.expect("ready").splitlines()[:-1]]
    starts = sorted((pico.chip.read_uint32(int(at) + _CODE_POINTER), name) for name, at in listed)
    addresses = [address for address, _ in starts]
    samples: Counter[str] = Counter()

    def sample() -> None:
        index = bisect_right(addresses, pico.chip.core.pc + 1) - 1
        samples[starts[index][1] if index >= 0 else _RUNTIME] += 1
        alarm.schedule(_PERIOD_NS)

    alarm = pico.chip.clock.create_alarm(sample)
    alarm.schedule(_PERIOD_NS)
    pico.send("\r")
    nodes = int(pico.expect(r"\d+ nodes", 60_000).split()[-2])
    for name, count in [*samples.most_common(), ("total", samples.total())]:
        cycles = count * _PERIOD_NS * _CYCLES_A_NS / nodes
        print(f"{cycles:7.0f} cycles a node  {count / samples.total():4.0%}  {name}")


if __name__ == "__main__":
    main()
