"""Puts the firmware on a board, so that an install cut off at any point does no harm."""

import ast
import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from tqdm import tqdm

from glowpawn.hardware.storage import Storage
from glowpawn.released import is_ours

from .. import HostError
from ..build.files import MPY_VERSION
from ..build.pack import installed_files
from ..build.sources import beside_package
from .ports import GET_MICROPYTHON, connect, enter_repl, reset

Say = Callable[[str], None]
Progress = Callable[[int, int], None]  # bytes copied, and bytes in all

# MicroPython prefers __init__.py to __init__.mpy, so while this exists the package will not start.
GUARD = "glowpawn/__init__.py"
_DRAFT = "glowpawn.tmp"
_TOUCHED = ("main.py", _DRAFT, "glowpawn", "lib/glowpawn")  # the last is where mip installs
# By the number in sys.implementation._mpy. Any Thumb chip loads armv6m.
_ARCHITECTURES = {2: "x64", 10: "xtensawin", 11: "rv32imc"} | dict.fromkeys(range(4, 9), "armv6m")
_SLOW = (
    "This MicroPython cannot load Glowpawn's machine code, so the engine will be very slow.\n"
    "It is made for the RP2040, RP2350, ESP32, S3 and C3; a RISC-V chip needs 1.24 or later."
)

# A line for each file: all of them at once do not fit in a heap that copying has fragmented.
_SURVEY = """
import binascii, hashlib, os
def survey(path):
    try:
        folder = os.stat(path)[0] & 0x4000
    except OSError:
        return
    if folder:
        print((path, None))
        for name in os.listdir(path):
            survey(path + '/' + name)
    else:
        digest = hashlib.sha256()
        with open(path, 'rb') as file:
            while chunk := file.read(512):
                digest.update(chunk)
        print((path, binascii.hexlify(digest.digest()).decode()))
"""


@dataclass
class Identity:
    name: str
    version: tuple[int, ...]
    machine: str
    mpy: int

    def __str__(self) -> str:
        return f"{self.name} {'.'.join(map(str, self.version))} on {self.machine}"

    def architecture(self) -> str | None:
        """Whose machine code it loads, or None. Raises HostError if it cannot run Glowpawn."""
        if self.name != "micropython":
            raise HostError(f"the board runs {self.name}, not MicroPython. {GET_MICROPYTHON}")
        if self.version < (1, 23):
            raise HostError(f"{self} is too old: 1.23 or later is needed. {GET_MICROPYTHON}")
        bytecode, machine_code = MPY_VERSION
        if self.mpy & 255 != bytecode:
            raise HostError(
                f"{self} does not read the .mpy format that this Glowpawn's compiler writes: "
                "update Glowpawn, or use MicroPython 1.28"
            )
        if self.mpy >> 8 & 3 != machine_code:
            return None
        return _ARCHITECTURES.get(self.mpy >> 10 & 15)


def identify(transport: Any) -> Identity:
    transport.exec("import sys; it = sys.implementation")
    fields = "it.name, it.version[:3], getattr(it, '_machine', '?'), getattr(it, '_mpy', 0)"
    return Identity(*transport.eval(f"({fields})"))


def survey(transport: Any, roots: tuple[str, ...] = _TOUCHED) -> dict[str, str | None]:
    """The SHA-256 of each file, by default those that an install may touch; None for a folder."""
    transport.exec(_SURVEY)
    printed = transport.exec(f"for path in {roots!r}: survey(path)")
    return dict(ast.literal_eval(line.decode()) for line in printed.splitlines())


def differences(files: dict[str, bytes], found: dict[str, str | None]) -> list[str]:
    return [name for name in files if found.get(name) != hashlib.sha256(files[name]).hexdigest()]


def put(transport: Any, name: str, contents: bytes, progress: Progress | None = None) -> None:
    """Writes a file whole or not at all."""
    transport.fs_writefile(_DRAFT, contents, progress_callback=progress)
    transport.exec(f"os.rename({_DRAFT!r}, {name!r})")


class _OverTheCable(Storage):
    """As much of a board's storage as `set_aside` needs."""

    def __init__(self, transport: Any) -> None:
        self._transport = transport

    def size(self, name: str) -> int | None:
        return self._transport.fs_stat(name).st_size if self._transport.fs_exists(name) else None

    def rename(self, name: str, new_name: str) -> None:
        """This leaves the old name too, so that a board is never without its main.py."""
        put(self._transport, new_name, bytes(self._transport.fs_readfile(name)))


def _back_up_main(transport: Any, ours: bytes, say: Say) -> None:
    if not is_ours(bytes(transport.fs_readfile("main.py")), ours):
        kept = _OverTheCable(transport).set_aside("main.py")
        say(f"The board's main.py was its own, or had been edited. It is kept as {kept}.")


def synchronise(
    transport: Any, files: dict[str, bytes], say: Say = print, progress: Progress | None = None
) -> int:
    """Makes the board's copy equal to `files`, and returns how many had to be written."""
    found = survey(transport)
    changed = differences(files, found)
    folders = sorted({str(each) for name in files for each in PurePosixPath(name).parents} - {"."})
    stale = [name for name in found if name not in (*files, *folders, GUARD, _DRAFT)]
    if not changed and not stale and GUARD not in found:
        return 0
    if "main.py" in changed:  # first, since it is what explains a package that will not start
        if "main.py" in found:
            _back_up_main(transport, files["main.py"], say)
        put(transport, "main.py", files["main.py"])
    if "glowpawn" not in found:
        transport.fs_mkdir("glowpawn")
    put(transport, GUARD, beside_package("unfinished.py").read_bytes())
    # A Pico W has no room for the old modules beside the new.
    stale += [name for name in changed if name in found and name != "main.py"]
    for name in sorted(stale, reverse=True):
        (transport.fs_rmfile if found[name] else transport.fs_rmdir)(name)
    for folder in folders[1:]:
        if folder not in found:
            transport.fs_mkdir(folder)
    total = sum(len(files[name]) for name in changed)
    with tqdm(total=total, unit="B", unit_scale=True, desc="Copying") as bar:
        copied = 0

        def advance(written: int, _: int) -> None:
            if bar.update(copied + written - bar.n) and progress:  # a few times a second
                progress(copied + written, total)

        for name in changed:
            put(transport, name, files[name], advance)
            copied += len(files[name])
        if progress:
            progress(total, total)
    if wrong := differences(files, survey(transport)):
        raise HostError(f"{wrong[0]} did not arrive intact: run glowpawn flash again")
    transport.fs_rmfile(GUARD)
    return len(changed)


def install(
    port: str | None, debug: bool = False, say: Say = print, progress: Progress | None = None
) -> None:
    with connect(port) as transport:
        enter_repl(transport)
        identity = identify(transport)
        architecture = identity.architecture()
        say(f"Found {identity}. Compiling for {architecture or 'any chip'}.")
        if architecture is None:
            say(_SLOW)
        written = synchronise(transport, installed_files(architecture, debug), say, progress)
        say(f"Wrote and verified {written} files." if written else "Already up to date.")
        reset(transport)


def flash(port: str | None, debug: bool = False) -> None:
    install(port, debug)
    print("The board is restarting. To play, run: glowpawn console")
