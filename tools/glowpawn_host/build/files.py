"""Compiles the firmware into a file a module. `pack.py` then joins those."""

import ast
import pickle
import re
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from . import names
from .compiler import compile_module, on_its_own_lines
from .imports import imported
from .shrink import Plan, Shrunk, shrink
from .sources import ON_DEMAND, PACKAGE, beside_package, digest, path_of, sources, texts
from .trees import module_of

ARCHITECTURES = ("armv6m", "xtensawin", "rv32imc", "x64")
MPY_VERSION = (6, 3)  # what mpy-cross 1.29 writes: MicroPython 1.23 and later read it
_KEPT_IN = Path(__file__).with_name("__pycache__")
_INDEX = "glowpawn/index.txt"
_REFERENCE = re.compile(r"(glowpawn(?:\.\w+)+):(\w+)")  # how the index names a function or a class
_PUBLIC = re.compile(
    r"glowpawn\.(rules\.(board|spot|fen|san|outcome|errors)|engine\.search|play\.plugins)"
)
_IN_PLACE = ("glowpawn", "glowpawn.autostart", "glowpawn.names")
_START = ("glowpawn.app", "main")  # which main.py imports
_NOT_IN_PLAY = re.compile(
    r"glowpawn\.(kernel(?!\.scores|\.spot)|autostart|released|hardware\.desktop)"
)
_ON_THE_PATH = '__import__("sys").path.insert(0, __path__ + "/m")'  # for a build that is not packed


class Build(NamedTuple):
    files: dict[str, bytes]  # the compiled modules and the index, by path
    shrunk: Shrunk


def board_files(architecture: str | None, debug: bool = False) -> dict[str, bytes]:
    """Each file's path on the board, and its contents. With None, there is no machine code.

    With `debug`, the modules keep their names and line numbers.
    """
    copied = [p for p in sources() if p.suffix in (".bin", ".txt") or p.stem == architecture]
    files = {"main.py": beside_package("main.py").read_bytes()}
    return files | {path_of(path): path.read_bytes() for path in copied} | build(debug).files


@cache
def build(debug: bool = False) -> Build:
    """This takes seconds, so the last result is kept beside this file."""
    kept, key = _KEPT_IN / ("debug.pickle" if debug else "build.pickle"), digest()
    with suppress(OSError, EOFError, pickle.UnpicklingError), kept.open("rb") as file:
        if pickle.load(file) == key:
            return Build(*pickle.load(file))
    result = _build(debug)
    with suppress(OSError):
        _KEPT_IN.mkdir(exist_ok=True)
        kept.write_bytes(pickle.dumps(key) + pickle.dumps(tuple(result)))
    return result


def _build(debug: bool) -> Build:
    modules, index = texts(), (PACKAGE.parent / _INDEX).read_text(encoding="utf-8")
    paths = {module_of(path): path for path in modules if path.endswith(".py")}
    listed = ON_DEMAND.read_text(encoding="utf-8")
    plan = Plan(
        public=list(filter(_PUBLIC.fullmatch, paths)),
        in_place=_IN_PLACE,
        foreign=[name for name in paths if name.startswith("glowpawn.kernel")],
        on_demand=re.sub("#.*", "", listed).split(),
        references=[_START, *_REFERENCE.findall(index)],
    )
    shrunk = shrink(modules, plan, debug)
    if debug:
        files = {
            path[:-2] + "mpy": compile_module(on_its_own_lines(shrunk.trees[name]), "-s", path)
            for name, path in paths.items()
        }
    else:
        files = _compiled(shrunk, paths)
    index = _REFERENCE.sub(lambda found: ":".join(shrunk.built(found[1], found[2])), index)
    return Build(files | {_INDEX: index.encode()}, shrunk)


def _compiled(shrunk: Shrunk, paths: dict[str, str]) -> dict[str, bytes]:
    titles = {module: shrunk.built(module)[0] for module in shrunk.trees}
    shrunk.trees["glowpawn"].body += ast.parse(_ON_THE_PATH).body
    playing, resident = in_play(shrunk), [titles[_START[0]]]
    for title in resident:
        sources = {source for source, _ in imported(playing[title]).values()}
        resident += sorted(sources.intersection(playing).difference(resident))
    chosen = names.chosen(playing, resident)
    files = {}
    for module, title in titles.items():
        path = paths[module][:-2] + "mpy" if title == module else f"glowpawn/m/{title}.mpy"
        files[path] = names.compiled(shrunk.trees[module], title, set(chosen))
    for module, exports in (shrunk.exports | {_START[0]: [_START[1]]}).items():
        text = shrunk.stand_in(module, exports)
        files[paths[module][:-2] + "mpy"] = compile_module(text, "-O3", "-s", module)
    return files | {"glowpawn/names.mpy": names.holding(chosen)}


def in_play(shrunk: Shrunk) -> dict[str, ast.Module]:
    """The modules that a board with machine code may load while it plays, by their names there."""
    trees = ((name, tree) for name, tree in shrunk.trees.items() if not _NOT_IN_PLAY.match(name))
    return {shrunk.built(name)[0]: tree for name, tree in trees if tree.body}


def write_tree(files: dict[str, bytes], folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)
