"""An emulated Pico, driven in its own time: every duration here is the chip's, not the host's."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from rp2040py.boards import BoardSpec
from rp2040py.device.base_device import BaseDevice, ResetCause
from rp2040py.execute_batch import execute_batch
from rp2040py.external.ws2812 import Ws2812

from glowpawn_host.board.uf2 import FLASH_START, LAYOUTS, files_in, filesystem

LED_PIN = 4
_LAYOUT = LAYOUTS["pico"]
_DEFAULT_IMAGE = Path(__file__).resolve().parents[3] / "build" / "pico.uf2"
NO_IMAGE = "no Pico image: set PICO_UF2, or run make pico-image"


def image() -> Path | None:
    path = Path(os.environ.get("PICO_UF2") or _DEFAULT_IMAGE)
    return path if path.is_file() else None


class Pico:
    """`files` go straight into its flash. `leds.pixels` is the last frame on the LED pin."""

    def __init__(self, uf2: Path, files: dict[str, bytes] | None = None) -> None:
        self._device = BaseDevice(board=BoardSpec(image=uf2))
        self.chip = self._device.mcu
        if files is not None:
            self.chip.flash[_LAYOUT.start : _LAYOUT.flash] = filesystem(files, _LAYOUT.storage)
        self.leds = Ws2812(LED_PIN)
        self.leds.attach(self.chip)
        self.output = bytearray()
        self._input = bytearray()
        self._device.cdc.on_serial_data = self.output.extend
        # The host here offers an empty packet whenever it has nothing to send. A real one does
        # not, and each costs the chip an interrupt, so a read waits until there is data.
        usb = self.chip.usb_ctrl
        self._answer_read = usb.on_endpoint_read
        self._waiting_read: tuple[int, int] | None = None
        usb.on_endpoint_read = self._on_read
        self.chip.core.pc = FLASH_START

    def _on_read(self, endpoint: int, size: int) -> None:
        if endpoint and not self._device.cdc.tx_fifo.item_count:
            self._waiting_read = (endpoint, size)
        elif self._answer_read:
            self._answer_read(endpoint, size)

    @property
    def ms(self) -> float:
        return float(self.chip.clock.nanos) / 1e6

    def send(self, text: str | bytes) -> None:
        self._input += text.encode() if isinstance(text, str) else text

    def step(self) -> None:
        """Runs for a few of the host's milliseconds, and at most one of the chip's."""
        cdc, simulator = self._device.cdc, self._device.simulator
        if self._input and cdc.dtr:
            while self._input and not cdc.tx_fifo.full:
                cdc.send_serial_byte(self._input.pop(0))
        if self._waiting_read and cdc.dtr and cdc.tx_fifo.item_count:
            waiting, self._waiting_read = self._waiting_read, None
            self._on_read(*waiting)
        alarm = self.chip.clock.create_alarm(simulator.stop)
        alarm.schedule(1e6)
        simulator.stopped = False
        execute_batch(simulator, 1)
        alarm.cancel()

    def run(self, ms: float) -> None:
        end = self.ms + ms
        while self.ms < end:
            self.step()

    def run_until(self, condition: Callable[[], object], ms: float) -> None:
        end = self.ms + ms
        while not condition():
            if self.ms > end:
                raise TimeoutError(
                    f"not within {ms:g} ms; it printed {bytes(self.output[-1500:])!r}"
                )
            self.step()

    def expect(self, pattern: str, ms: float = 10_000) -> str:
        """Runs until the output matches, and takes the output up to there."""
        compiled = re.compile(pattern.encode())
        self.run_until(lambda: compiled.search(self.output), ms)
        found = compiled.search(self.output)
        end = found.end() if found else 0
        text = self.output[:end].decode(errors="replace")
        del self.output[:end]
        return text.replace("\r\n", "\n")

    def power_cycle(self) -> None:
        self._device.hard_reset(cause=ResetCause.POWER_ON)
        self._waiting_read = None
        self.output.clear()

    def files(self) -> dict[str, bytes]:
        return files_in(self.chip.flash[_LAYOUT.start : _LAYOUT.flash])
