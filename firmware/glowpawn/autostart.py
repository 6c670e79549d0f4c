"""Importing this finishes an install made with mip: it makes the board start Glowpawn.

mip would overwrite a main.py without asking, so package.json leaves ours in the package.
"""

import os

from .hardware.storage import Storage
from .portable import resource

_OURS = b"# Glowpawn's main.py"


def _install() -> None:
    storage = Storage(os.getcwd())
    if storage.size("main.py") is not None:
        with storage.open("main.py") as file:
            ours = file.read(len(_OURS)) == _OURS
        if not ours:
            print("The board had a main.py of its own. It is kept as", storage.set_aside("main.py"))
    with open(resource("main.py"), "rb") as file:
        storage.write("main.py", [file.read()])
    print("Glowpawn will start when the board is reset.")


if resource("main.py").endswith("lib/glowpawn/main.py"):
    _install()
else:
    print("A compiled Glowpawn is in the way of mip's: update it with glowpawn flash.")
