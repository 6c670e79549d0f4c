"""Puts the modules in one file, as every install has them.

A file each would waste most of its 4 KB block of flash, and be slower to copy and to find.

`modules.pack` is the index's length in four bytes, the index, and the modules. An entry is 0xFF,
the CRC-32 of a path such as `/play/game.mpy`, and three bytes of offset, 0 for a folder. All are
big-endian. `firmware/unpack.py` reads it.
"""

import zlib
from pathlib import PurePosixPath

from .files import beside_package, board_files, compile_module, texts
from .flatten import ON_THE_PATH
from .names import with_root

_INIT = "glowpawn/__init__.mpy"
_MOUNT = "/gp"  # as in unpack.py
_ENTRY_BYTES = 8


def opener() -> str:
    """The source of a packed package's `__init__`."""
    unpack = beside_package("unpack.py").read_text(encoding="utf-8")
    return texts()["glowpawn.__init__"] + unpack + ON_THE_PATH


def installed_files(architecture: str | None, debug: bool = False) -> dict[str, bytes]:
    """Each file of an install, by its path on the board."""
    return packed(board_files(architecture, debug))


def packed(files: dict[str, bytes]) -> dict[str, bytes]:
    files = with_root(files, _MOUNT)
    modules = {
        name.removeprefix("glowpawn"): contents
        for name, contents in files.items()
        if name.endswith(".mpy") and name != _INIT
    }
    offsets = dict.fromkeys(sorted({str(PurePosixPath(path).parent) for path in modules}), 0)
    offset = 4 + _ENTRY_BYTES * (len(offsets) + len(modules))
    for path, contents in modules.items():
        offsets[path] = offset
        offset += len(contents)
    index = b"".join(
        b"\xff" + zlib.crc32(path.encode()).to_bytes(4, "big") + at.to_bytes(3, "big")
        for path, at in offsets.items()
    )
    return {name: contents for name, contents in files.items() if not name.endswith(".mpy")} | {
        _INIT: compile_module(opener(), "-s", "glowpawn"),
        "glowpawn/modules.pack": len(index).to_bytes(4, "big") + index + b"".join(modules.values()),
    }
