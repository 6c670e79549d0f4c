"""One interface to the four emulated chips. Every duration is in seconds of the chip's own time.

    with power_on("esp32", level="3") as chip:
        chip.expect(PROMPT)
        print(chip.command("e4"), chip.seconds, chip.leds)

docs/testing.md says what the emulators need, and what they do not model.
"""

import codecs
import importlib.util
import json
import os
import re
import select
import shutil
import sys
import threading
import time
import tty
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from unittest import mock

from glowpawn_host.board.uf2 import LAYOUTS, files_in, filesystem, read_image
from glowpawn_host.build.pack import installed_files

from . import slow_pico as emulator

ARCHITECTURES = {"pico": "armv6m", "esp32": "xtensawin", "s3": "xtensawin", "c3": "rv32imc"}
CHIPS = tuple(ARCHITECTURES)
PROMPT = r"\n> "

_EMULATORS = Path(os.environ.get("EMULATORS") or Path(__file__).resolve().parents[4] / "shared")
_FAST_PICO, _ESP32 = _EMULATORS / "pico" / "fastpico.py", _EMULATORS / "esp32" / "esp32emu.py"
_PICO = LAYOUTS["pico"]
_ESP32_FLASH, _ESP32_DISK = 4 << 20, 2 << 20  # the flash's size, and where its files start
_AnyChip = TypeVar("_AnyChip", bound="Chip")
_STEP_S = 0.005  # between looks at a condition or a serial port
_LONGEST_PAUSE_S = 0.05  # of a serial port's writer, that the chip is made to sit through too


class Unavailable(Exception):
    """An emulator, an image or a tool is missing. The message says which."""


class Chip(ABC):
    """A chip that has just been switched on. Its time passes only while a method runs it."""

    def __init__(self) -> None:
        self._output = bytearray()

    @property
    @abstractmethod
    def seconds(self) -> float:
        """Chip time since it was made, across power cycles."""

    @property
    @abstractmethod
    def leds(self) -> list[tuple[int, ...]]:
        """The last frame on the LED pin: (red, green, blue) for each LED of a WS2812 strip."""

    @abstractmethod
    def set_pin(self, pin: int, level: int) -> None:
        """Holds an input low or high."""

    @abstractmethod
    def files(self) -> dict[str, bytes]:
        """What is in the flash now, by path."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _send(self, data: bytes) -> None: ...

    @abstractmethod
    def _advance(self, seconds: float) -> bytes:
        """Runs for at most about this long, and returns what was printed."""

    @abstractmethod
    def _restart(self) -> None: ...

    def __enter__(self: _AnyChip) -> _AnyChip:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, text: str | bytes) -> None:
        """Queues console input. Enter is a carriage return."""
        self._send(text.encode() if isinstance(text, str) else text)

    def run(self, seconds: float) -> str:
        """Runs for so long, and takes all the output."""
        end = self.seconds + seconds
        while end - self.seconds > 1e-6:
            self._output += self._advance(end - self.seconds)
        return self._take(len(self._output))

    def run_until(self, condition: Callable[[], object], seconds: float = 30) -> None:
        end = self.seconds + seconds
        while not condition():
            if self.seconds > end:
                printed = self._output[-1500:].decode(errors="replace")
                raise TimeoutError(f"not within {seconds:g} s; it printed:\n{printed}")
            self._output += self._advance(_STEP_S)

    def expect(self, pattern: str, seconds: float = 30) -> str:
        """Runs until the output matches, and takes it up to there.

        The pattern sees CRLF at the end of a line; the text that is returned has LF.
        """
        search = re.compile(pattern.encode()).search
        self.run_until(lambda: search(self._output), seconds)
        found = search(self._output)
        return self._take(found.end() if found else 0)

    def command(self, line: str, seconds: float = 30) -> str:
        """Types a line at the prompt, and returns what comes between its echo and the next."""
        self.send(line + "\r")
        return self.expect(PROMPT, seconds).partition("\n")[2].removesuffix("> ").rstrip("\n")

    def power_cycle(self) -> None:
        """Cuts the power at this instant. Only the flash is kept."""
        self._restart()
        self._output.clear()

    def _take(self, count: int) -> str:
        text = self._output[:count].decode(errors="replace")
        del self._output[:count]
        return text.replace("\r\n", "\n")

    @contextmanager
    def serial_port(self) -> Iterator[str]:
        """Runs in the background with its console on a pseudo-terminal, whose path it yields.

        Until this ends, `leds` and `seconds` are all that may be used.
        """
        master, slave = os.openpty()
        tty.setraw(slave)
        os.set_blocking(master, False)
        stop = threading.Event()
        thread = threading.Thread(target=self._relay, args=(master, stop), daemon=True)
        thread.start()
        try:
            yield os.ttyname(slave)
        finally:
            stop.set()
            thread.join()
            os.close(master)
            os.close(slave)

    def _relay(self, master: int, stop: threading.Event) -> None:
        # A writer paces itself by the wall clock so as not to overrun a UART. The chip may be far
        # slower than that clock, so the writer's pauses are repeated in chip time.
        arriving: deque[tuple[float, bytes]] = deque()
        heard_at, due, spare = time.monotonic(), 0.0, 0.0
        while arriving or not stop.is_set():
            if select.select([master], [], [], max(spare, 0))[0]:
                pause = min(time.monotonic() - heard_at, _LONGEST_PAUSE_S)
                heard_at, due = time.monotonic(), max(due + pause, self.seconds)
                arriving.append((due if arriving or spare < 0 else 0, os.read(master, 4096)))
            while arriving and arriving[0][0] <= self.seconds:
                self.send(arriving.popleft()[1])
            started, chip_started = time.monotonic(), self.seconds
            printed = self._advance(_STEP_S)
            if printed:  # the writer may be answering this, in which case it has not paused
                heard_at, due = time.monotonic(), due if arriving else 0.0
            self._output += printed
            if self._output and select.select([], [master], [], 0)[1]:
                del self._output[: os.write(master, self._output)]
            spare = self.seconds - chip_started - (time.monotonic() - started)


class _Esp32(Chip):
    def __init__(self, name: str, files: Mapping[str, bytes]) -> None:
        super().__init__()
        module = _load(_ESP32)
        try:
            self.board = module.Board(name, extra=files)
        except module.SetupError as error:
            raise Unavailable(str(error)) from None

    @property
    def seconds(self) -> float:
        return float(self.board.seconds)

    @property
    def leds(self) -> list[tuple[int, ...]]:
        wire = self.board.leds
        return [(wire[at + 1], wire[at], wire[at + 2]) for at in range(0, len(wire) - 2, 3)]

    def set_pin(self, pin: int, level: int) -> None:
        self.board.set_pin(pin, level)

    def files(self) -> dict[str, bytes]:
        return files_in(self.board._soc.read("flash", _ESP32_FLASH)[_ESP32_DISK:])

    def close(self) -> None:
        """The emulator is in this process, and goes with this object."""

    def _send(self, data: bytes) -> None:
        self.board.send(data)

    def _advance(self, seconds: float) -> bytes:
        return bytes(self.board.run_bytes(min(seconds, _STEP_S)))

    def _restart(self) -> None:
        self.board.power_cycle()


class FastPico(Chip):
    hooks: tuple[str, ...] = ("pico_reset.js",)  # scripts that node loads first

    def __init__(self, uf2: Path, files: Mapping[str, bytes] | None) -> None:
        super().__init__()
        flash = bytearray(read_image(uf2)[0].ljust(_PICO.flash, b"\xff"))
        if files is not None:
            flash[_PICO.start :] = filesystem(files, _PICO.storage)
        module = _load(_FAST_PICO)
        with self._with_hooks(), mock.patch.object(module, "_flash", return_value=flash):
            self._pico = module.Pico(Path(), emulator.LED_PIN)
        self._image = Path(self._pico._image)
        self._reset_marker = self._image.with_suffix(".reset")
        self._earlier = 0.0  # seconds before the last restart
        self._typed = ""
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")  # it takes only text

    def _with_hooks(self) -> Any:
        paths = [json.dumps(str(Path(__file__).with_name(name))) for name in self.hooks]
        return mock.patch.dict(os.environ, NODE_OPTIONS=" ".join("--require " + p for p in paths))

    @property
    def seconds(self) -> float:
        return self._earlier + float(self._pico.seconds)

    @property
    def leds(self) -> list[tuple[int, ...]]:
        return [(led[1], led[0], led[2]) for led in self._pico.pixels if len(led) == 3]

    def set_pin(self, pin: int, level: int) -> None:
        raise Unavailable("the fast Pico has no input pins: use power_on('pico', pins=True)")

    def files(self) -> dict[str, bytes]:
        self._pico._ask(save=str(self._image))
        return files_in(self._image.read_bytes()[_PICO.start :])

    def close(self) -> None:
        if self._pico._node.returncode is None:
            self._pico.close()

    def _send(self, data: bytes) -> None:
        self._typed += self._decoder.decode(data)

    def _advance(self, seconds: float) -> bytes:
        typed, self._typed = self._typed, ""
        reply = self._pico._ask(typed, min(seconds, 0.1), until=r"[\s\S]+")
        if self._reset_marker.exists():
            self._restart()
        return str(reply["text"]).encode("latin-1")

    def _restart(self) -> None:
        self._earlier, self._typed = self.seconds, ""
        with self._with_hooks():
            self._pico.power_cycle()
        self._reset_marker.unlink(missing_ok=True)


class SlowPico(Chip):
    """The Pico whose pins are modelled. `gpio` has them, for a test that plays a circuit."""

    def __init__(self, uf2: Path, files: Mapping[str, bytes] | None) -> None:
        super().__init__()
        self._pico = emulator.Pico(uf2, None if files is None else dict(files))
        self.gpio = self._pico.chip.gpio

    @property
    def seconds(self) -> float:
        return self._pico.ms / 1000

    @property
    def leds(self) -> list[tuple[int, ...]]:
        return [tuple(led) for led in self._pico.leds.pixels]

    def set_pin(self, pin: int, level: int) -> None:
        self.gpio[pin].set_input_value(bool(level))

    def files(self) -> dict[str, bytes]:
        return self._pico.files()

    def close(self) -> None:
        """The emulator is in this process, and goes with this object."""

    def _send(self, data: bytes) -> None:
        self._pico.send(data)

    def _advance(self, seconds: float) -> bytes:
        self._pico.step()
        printed = bytes(self._pico.output)
        self._pico.output.clear()
        return printed

    def _restart(self) -> None:
        self._pico.power_cycle()


@cache
def _load(path: Path) -> Any:
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if not (path.is_file() and spec and spec.loader):
        raise Unavailable(f"there is no {path}: set EMULATORS to the emulators' folder")
    module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except ImportError as error:
        raise Unavailable(f"{path.name} cannot start: {error}") from None
    return module


def has_fast_pico() -> bool:
    folders = os.environ.get("NODE_PATH", "").split(os.pathsep)
    has_library = any(Path(folder, "rp2040js").is_dir() for folder in folders)
    return bool(_FAST_PICO.is_file() and has_library and shutil.which("node"))


def settings_file(**settings: str) -> dict[str, bytes]:
    stored = {"format": 1, "settings": settings}
    return {"glowpawn-settings.json": json.dumps(stored).encode()}


def power_on(
    name: str,
    files: Mapping[str, bytes] | None = None,
    *,
    extra: Mapping[str, bytes] | None = None,
    pins: bool = False,
    **settings: str,
) -> Chip:
    """A chip whose flash holds `files` (by default, Glowpawn), `extra` and these settings.

    Ask for `pins` only to use `set_pin`, since that makes a Pico four times slower.
    """
    if files is None:
        files = installed_files(ARCHITECTURES[name])
    files = {**files, **(extra or {}), **(settings_file(**settings) if settings else {})}
    if name != "pico":
        return _Esp32(name, files)
    return _pico(pico_image(), files, pins)


def power_on_uf2(uf2: Path) -> Chip:
    """A Pico whose flash holds this image and nothing else."""
    return _pico(uf2, None, pins=False)


def pico_image() -> Path:
    uf2 = emulator.image()
    if uf2 is None:
        raise Unavailable(emulator.NO_IMAGE)
    return uf2


def _pico(uf2: Path, files: Mapping[str, bytes] | None, pins: bool) -> Chip:
    return FastPico(uf2, files) if has_fast_pico() and not pins else SlowPico(uf2, files)


def main(name: str) -> None:
    """Serves a chip with Glowpawn on a pseudo-terminal, until Ctrl-C."""
    with ExitStack() as stack:
        print(stack.enter_context(stack.enter_context(power_on(name)).serial_port()), flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in CHIPS:
        sys.exit(f"usage: python -m lab.chips.emulated {'|'.join(CHIPS)}")
    try:
        main(sys.argv[1])
    except Unavailable as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        pass
