"""Importing this finishes an install made with mip: it makes the board start Glowpawn.

mip would overwrite a main.py without asking, so package.json leaves ours in the package.
"""

import json
import os

from . import __file__ as _init
from .hardware.storage import Storage
from .released import is_ours

_LONGEST_MAIN = 8192  # bytes: more than any of ours, and little enough to read whole
_HOME = _init.rpartition("/")[0]


def _remove_stale(folder: str, wanted: list[str]) -> None:
    """mip deletes nothing, and an earlier release's files would fill the flash."""
    for name in os.listdir(folder):
        path = folder + "/" + name
        if os.stat(path)[0] & 0x4000:
            _remove_stale(path, wanted)
            if not os.listdir(path):
                os.rmdir(path)
        elif "glowpawn" + path[len(_HOME) :] not in wanted:
            os.remove(path)


def _install() -> None:
    storage = Storage(os.getcwd())
    with open(_HOME + "/main.py", "rb") as file:
        ours = file.read()
    size = storage.size("main.py")
    if size is not None:
        with storage.open("main.py") as file:
            unedited = size <= _LONGEST_MAIN and is_ours(file.read(), ours)
        if not unedited:
            kept = storage.set_aside("main.py")
            print("The board's main.py was its own, or had been edited. It is kept as", kept)
    storage.write("main.py", [ours])
    print("Glowpawn will start when the board is reset.")


if _HOME.endswith("lib/glowpawn"):
    if "package.json" in os.listdir(_HOME):
        with open(_HOME + "/package.json") as _file:
            _remove_stale(_HOME, [name for name, _ in json.load(_file)["urls"]])
    _install()
else:
    print("A compiled Glowpawn is in the way of mip's: update it with glowpawn flash.")
