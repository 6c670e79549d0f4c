"""Writes the index of features, package.json, and the build that mip copies by that."""

import hashlib
import json
from pathlib import Path

import glowpawn_host
from glowpawn import VERSION
from glowpawn_host.board.install import GUARD
from glowpawn_host.build.files import ARCHITECTURES, PACKAGE, board_files, sources, write_tree
from glowpawn_host.build.on_demand import LIST
from glowpawn_host.build.pack import opener, packed

from . import index

PATH = PACKAGE.parents[1] / "package.json"
PACKED = PACKAGE.parent / "packed"
_BUILT = ("index.txt", "modules.pack")
_BUILDERS = (
    "files",
    "exposure",
    "flatten",
    "names",
    "on_demand",
    "pack",
    "scopes",
    "rename",
    "trim",
)


def _digest() -> str:
    """Of all that the build is made from. Its own bytes may differ with the compiler's release."""
    tools = [Path(glowpawn_host.__file__).with_name("build") / (name + ".py") for name in _BUILDERS]
    made_from = [path.read_bytes().replace(b"\r\n", b"\n") for path in [*sources(), *tools, LIST]]
    return hashlib.sha256(b"".join(made_from) + opener().encode()).hexdigest()


def manifest() -> str:
    """mip copies in order, so the package starts with the guard and ends by replacing it."""
    data = [path for path in sources() if path.suffix in (".bin", ".txt") and path != index.PATH]
    names = [path.relative_to(PACKAGE.parent).as_posix() for path in data]
    urls = [(GUARD, "firmware/unfinished.py"), ("glowpawn/main.py", "firmware/main.py")]
    urls += [(name, "firmware/" + name) for name in names]
    urls += [("glowpawn/" + name, "firmware/packed/" + name) for name in _BUILT]
    urls += [(GUARD, "firmware/packed/init.txt")]
    rows = ",\n".join("    " + json.dumps(url) for url in urls)
    head = f'"version": "{VERSION}",\n  "built_from": "{_digest()}"'
    return f'{{\n  {head},\n  "urls": [\n{rows}\n  ]\n}}\n'


def _pack_for_every_chip() -> dict[str, bytes]:
    """mip can neither compile nor choose a file by architecture."""
    builds = [board_files(architecture) for architecture in ARCHITECTURES]
    files = packed({name: data for build in reversed(builds) for name, data in build.items()})
    return {name: files["glowpawn/" + name] for name in _BUILT} | {"init.txt": opener().encode()}


if __name__ == "__main__":
    index.write()
    write_tree(_pack_for_every_chip(), PACKED)
    PATH.write_text(manifest())
