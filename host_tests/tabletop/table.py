"""A whole board: the real display, buzzer and expander drivers on models of their parts."""

import chess

from glowpawn.hardware.chip import Chip as RealChip
from lab.chips.parts import Expander, Panel
from rig import Chip

BITS = {"u": 1, "d": 2, "l": 4, "r": 8, "s": 16}
DISPLAY, BUZZER = "set display ssd1306 0,1", "set buzzer 15"
BUTTONS, SENSORS = "set buttons five 5,6,7,8,9", "set sensors mcp23017 0,1"


class WiredChip(Chip):
    def __init__(self):
        super().__init__()
        real = RealChip()
        real._machine = self.MACHINE
        self.display, self.buzzer, self.sensors = real.display, real.buzzer, real.sensors


class Table:
    def __init__(self, boot, bench):
        self.bench, self.panel = bench, Panel()
        self.occupied = chess.Board().occupied
        bench.devices[0x3C] = self.panel
        for at in range(4):
            bench.devices[0x20 + at] = Expander(lambda at=at: self.occupied >> 16 * at)
        self.rig = boot(chip=WiredChip())
        self.session, self.game = self.rig.session, self.rig.game
        self.say("set seed 1", "set level 0", "new two")

    def say(self, *lines):
        said = self.rig.say(*lines)
        self.rig.wait(350)
        return said

    def rows(self):
        return self.panel.text()

    def shown(self):
        return " ".join(" ".join(self.rows()).split())

    def press(self, keys, ms=60):
        for key in keys:
            self.rig.chip.held = BITS[key]
            self.rig.wait(ms)
            self.rig.chip.held = 0
            self.rig.wait(90)

    def choose(self, *labels):
        """Opens the menu if need be, and selects each label in turn."""
        if not self.session.part("menu"):
            self.press("s", 900)
        for label in labels:
            menu = self.session.part("menu")
            at = [entry[0].startswith(label) for entry in menu.entries].index(True)
            self.press("d" * ((at - menu.chosen) % len(menu.entries)))
            assert label in self.shown()
            self.press("s")

    def do(self, steps, rest=800):
        """`-e2` lifts, `+e4` puts down, and a number waits that many milliseconds."""
        for step in [*steps.split(), str(rest)]:
            if not step.isdigit():
                bit = 1 << chess.parse_square(step[1:])
                self.occupied = self.occupied | bit if step[0] == "+" else self.occupied & ~bit
            self.rig.wait(int(step) if step.isdigit() else 220)
        return self.rig.recent(8)

    def warnings(self):
        return [line for line in self.rig.take().splitlines() if line.startswith("warning")]
