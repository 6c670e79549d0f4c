"""Borrows a real board for the tests, and gives back its owner's files.

Whatever the tests may touch is first copied to this computer, and that copy is deleted only once
the board has it all again. `python -m lab.chips.borrow PORT` finishes a return that was cut off.
"""

import json
import signal
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from glowpawn_host import HostError
from glowpawn_host.board import bridge
from glowpawn_host.board.install import differences, identify, put, survey
from glowpawn_host.board.ports import connect, enter_repl, reset
from glowpawn_host.build.pack import installed_files

from .emulated import PROMPT, Chip, Unavailable, settings_file

BACKUPS = Path(__file__).resolve().parents[3] / "build" / "board-backups"
_SETTINGS = "glowpawn-settings.json"
_RETURN_S = 20  # for a USB port to come back after a reset
_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@contextmanager
def _repl(port: str) -> Iterator[Any]:
    with ExitStack() as stack:
        transport = _reconnect(stack, port)
        enter_repl(transport)
        yield transport


def _reconnect(stack: ExitStack, port: str) -> Any:
    deadline = time.monotonic() + _RETURN_S
    while time.monotonic() < deadline:
        with suppress(HostError):
            return stack.enter_context(connect(port))
        time.sleep(0.5)
    return stack.enter_context(connect(port))


def _survey(transport: Any) -> dict[str, str | None]:
    """All that Glowpawn and its installer write. Other files are neither copied nor touched."""
    transport.exec("import os")
    names = transport.eval("os.listdir()")
    ours = [name for name in names if name.startswith(("glowpawn", "main.py"))]
    return survey(transport, (*ours, "lib/glowpawn"))


def _backup_of(transport: Any) -> Path:
    transport.exec("import machine")
    return BACKUPS / f"{bytes(transport.eval('machine.unique_id()')).hex()}.zip"


def _back_up(transport: Any) -> dict[str, bytes]:
    path = _backup_of(transport)
    if path.exists():
        raise HostError(
            f"{path} holds this board's files from a test that was cut off. "
            "Give them back with make restore-board, or move that file away"
        )
    found = _survey(transport)
    # Reading is slow, so what is the same as in this checkout is taken from there.
    files = installed_files(identify(transport).architecture())
    for name in differences(files, found):
        del files[name]
    files |= {n: bytes(transport.fs_readfile(n)) for n in found if found[n] and n not in files}
    if wrong := differences(files, found):
        raise HostError(f"{wrong[0]} could not be copied intact, so the board is left alone")
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(draft := path.with_suffix(".part"), "w") as archive:
        for name in found:
            archive.writestr(name if name in files else name + "/", files.get(name, b""))
    draft.replace(path)
    return files


def give_back(port: str) -> None:
    with _repl(port) as transport:
        path = _backup_of(transport)
        if not path.exists():
            reset(transport)
            raise HostError(f"there is no copy of this board's files in {BACKUPS}")
        with zipfile.ZipFile(path) as archive:
            folders = [name[:-1] for name in archive.namelist() if name.endswith("/")]
            files = {n: archive.read(n) for n in archive.namelist() if not n.endswith("/")}
        found = _survey(transport)
        for name in sorted(found.keys() - files.keys() - set(folders), reverse=True):
            (transport.fs_rmfile if found[name] else transport.fs_rmdir)(name)
        for folder in sorted(set(folders) - found.keys()):
            transport.fs_mkdir(folder)
        for name in differences(files, found):
            put(transport, name, files[name])
        if wrong := differences(files, _survey(transport)):
            raise HostError(f"{wrong[0]} did not arrive intact: run make restore-board")
        path.unlink()
        reset(transport)


def _led_settings(stored: bytes) -> dict[str, str]:
    """The owner's LED wiring and limits, so that the tests drive no other pin, and no harder."""
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        settings = json.loads(stored)["settings"]
        return {k: v for k, v in settings.items() if k.startswith(("led_", "power", "brightness"))}
    return {}


@contextmanager
def _handling_stops(handler: Any) -> Iterator[None]:
    before = {each: signal.signal(each, handler) for each in _STOPS}
    try:
        yield
    finally:
        for each, old in before.items():
            signal.signal(each, old)


@contextmanager
def borrowed(port: str) -> Iterator[None]:
    """Meanwhile the board has none of its owner's games, and of the settings only the LEDs'."""
    with _handling_stops(signal.default_int_handler), ExitStack() as afterwards:
        with _repl(port) as transport:
            files = _back_up(transport)
            afterwards.callback(_give_back_undisturbed, port)
            for name in files:
                if name.startswith("glowpawn-") and len(PurePosixPath(name).parts) == 1:
                    transport.fs_rmfile(name)
            wiring = settings_file(**_led_settings(files.get(_SETTINGS, b"")))
            put(transport, _SETTINGS, wiring[_SETTINGS])
        yield


def _give_back_undisturbed(port: str) -> None:
    with _handling_stops(signal.SIG_IGN):
        with suppress(OSError):  # the terminal may be gone
            print("\nGiving the board its files back. If this fails, run make restore-board.")
        give_back(port)


class RealBoard(Chip):
    """A board on a serial port, with an emulated chip's interface as far as a cable allows."""

    def __init__(self, port: str) -> None:
        super().__init__()
        self._port, self._began, self._open = port, time.monotonic(), ExitStack()
        self._connect()

    def _connect(self) -> None:
        self._transport = _reconnect(self._open, self._port)
        self._transport.serial.timeout = 0.01

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    @property
    def leds(self) -> list[tuple[int, ...]]:
        raise Unavailable("a real board's LEDs cannot be read")

    def set_pin(self, pin: int, level: int) -> None:
        raise Unavailable("a real board's pins cannot be driven")

    def files(self) -> dict[str, bytes]:
        raise Unavailable("a real board's files cannot be read while it plays")

    def close(self) -> None:
        self._open.close()

    def _send(self, data: bytes) -> None:
        bridge.send_paced(self._transport.serial, data)

    def _advance(self, seconds: float) -> bytes:
        serial = self._transport.serial
        return bytes(serial.read(serial.in_waiting or 1))

    def _restart(self) -> None:
        self.close()
        with _repl(self._port) as transport:
            reset(transport)
        time.sleep(2)  # until the old port has gone
        self._connect()


def wait_for_prompt(chip: Chip, seconds: float = 120) -> None:
    """After a reset. A real board may have printed its greeting before its port was open."""
    if not isinstance(chip, RealBoard):
        chip.expect(PROMPT, seconds)
        return
    with suppress(TimeoutError):
        chip.expect(PROMPT, 5)
    chip.send("\risready\r")
    chip.expect("readyok\r" + PROMPT, seconds)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: make restore-board PORT=...")
    try:
        give_back(sys.argv[1])
    except HostError as error:
        sys.exit(f"error: {error}")
    print("The board has its files back.")
