"""Compiles the firmware into exactly the files that go on a board."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

import glowpawn

from . import HostError

PACKAGE = Path(glowpawn.__file__).parent
ARCHITECTURES = ("armv6m", "xtensawin", "rv32imc", "x64")
MPY_VERSION = (6, 3)  # what mpy-cross 1.29 writes: MicroPython 1.23 and later read it
_DATA = (".bin", ".txt")


def beside_package(name: str) -> Path:
    """A file of firmware/ that is outside the package. A wheel carries these in `board/`."""
    in_wheel = Path(__file__).with_name("board") / name
    return in_wheel if in_wheel.exists() else PACKAGE.parent / name


def sources() -> list[Path]:
    return sorted(path for path in PACKAGE.rglob("*") if path.suffix in (".py", *_DATA))


def board_files(architecture: str) -> dict[str, bytes]:
    """Each file's path on the board, and its contents."""
    files = {"main.py": beside_package("main.py").read_bytes()}
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "out.mpy")
        for source in sources():
            name = source.relative_to(PACKAGE.parent).as_posix()
            if source.suffix in _DATA:
                files[name] = source.read_bytes()
                continue
            arguments = [f"-march={architecture}", "-s", source.name, "-o", output, source]
            compiler = mpy_cross.run(*map(str, arguments), stderr=subprocess.PIPE)
            complaint = compiler.communicate()[1].decode()
            if compiler.returncode:
                raise HostError(f"mpy-cross cannot compile {name} for {architecture}:\n{complaint}")
            files[name.removesuffix(".py") + ".mpy"] = output.read_bytes()
    return files


def write_tree(files: dict[str, bytes], folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)


if __name__ == "__main__":
    for each in ARCHITECTURES:
        write_tree(board_files(each), Path("build", each))
