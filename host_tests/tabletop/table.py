"""A whole board: the real display, buzzer and expander drivers on models of their parts."""

import chess

from lab.chips.parts import Expander, Panel
from rig import Chip, part

BITS = {"u": 1, "d": 2, "l": 4, "r": 8, "s": 16}
DISPLAY, BUZZER = "set display ssd1306 0,1", "set buzzer 15"
BUTTONS, SENSORS = "set buttons five 5,6,7,8,9", "set sensors mcp23017 0,1"


class WiredChip(Chip):
    def __init__(self, bench):
        super().__init__()
        real = bench.chip()
        real._machine = self.MACHINE
        self.display, self.buzzer, self.sensors = real.display, real.buzzer, real.sensors


class Table:
    def __init__(self, boot, bench):
        self.bench, self.panel = bench, Panel()
        self.occupied = chess.Board().occupied
        bench.devices[0x3C] = self.panel
        for at in range(4):
            bench.devices[0x20 + at] = Expander(lambda at=at: self.occupied >> 16 * at)
        self.rig = boot(chip=WiredChip(bench))
        self.session = self.rig.session
        self.say("set seed 1", "set level 0", "new two")

    @property
    def game(self):
        return self.rig.game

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
        if not part(self.session, "menu"):
            self.press("s", 900)
        for label in labels:
            menu = part(self.session, "menu").menu
            at = [entry[0].startswith(label) for entry in menu.entries].index(True)
            self.press("d" * ((at - menu.chosen) % len(menu.entries)))
            assert label in self.shown()
            self.press("s")

    def spare(self, *labels):
        """Chooses each label in turn with a spare piece, and takes that off the board.

        Returns the labels that were last on offer.
        """
        at = "h6"
        self.do("+h6")
        menu = part(self.session, "menu")
        for label in labels:
            while not (found := [each for each in menu.labels() if each.startswith(label)]):
                assert "More" in menu.labels(), f"there is no {label}"
                at = self._move_spare(at, menu, "More")
            at = self._move_spare(at, menu, found[0])
        self.do("-" + at)
        return menu.labels()

    def _move_spare(self, at, menu, label):
        square = menu._squares[menu.labels().index(label)] ^ 63 * self.game.flipped
        self.do(f"-{at} +{chess.SQUARE_NAMES[square]}")
        return chess.SQUARE_NAMES[square]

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
