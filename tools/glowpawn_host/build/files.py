"""Compiles the firmware into a file a module. `pack.py` then joins those."""

import ast
import hashlib
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import mpy_cross

import glowpawn

from .. import HostError
from .flatten import (
    FOLDER,
    ON_THE_PATH,
    REFERENCE,
    redirect_imports,
    redirect_index,
    redirect_loads,
)
from .names import with_names
from .on_demand import defer, listed
from .rename import rename
from .trim import trim

PACKAGE = Path(glowpawn.__file__).parent
ARCHITECTURES = ("armv6m", "xtensawin", "rv32imc", "x64")
MPY_VERSION = (6, 3)  # what mpy-cross 1.29 writes: MicroPython 1.23 and later read it
_DATA = (".bin", ".txt")
_HERE = Path(__file__).parent
_LAST_RESULT = _HERE / "__pycache__" / "shrunk.json"
_HOST_ONLY = re.compile(r"glowpawn\.(native\.hosted|declare|[\w.]+\.feature)")
# The modules that a user's code, main.py or the machine code relies on. They keep their names.
_OUTER = re.compile(
    r"glowpawn\.(__init__|app|rules\.(board|spot|fen|san|outcome|errors)|engine\.search"
    r"|play\.plugins|kernel\.entries|native\.\w+)"
)
_FOUND_BY_PLACE = re.compile(r"glowpawn\.(autostart|names|portable|kernel\.\w+|[\w.]+\.__init__)")


def beside_package(name: str) -> Path:
    """A file of firmware/ that is outside the package. A wheel carries these in `beside/`."""
    in_wheel = _HERE / "beside" / name
    return in_wheel if in_wheel.exists() else PACKAGE.parent / name


def sources() -> list[Path]:
    """Every file of the package that a board may need, whatever its chip."""
    kinds = (".py", ".mpy", *_DATA)
    paths = (path for path in PACKAGE.rglob("*") if path.suffix in kinds)
    return sorted(path for path in paths if not _HOST_ONLY.fullmatch(_module(path)))


def texts() -> dict[str, str]:
    """Each module's source, by its dotted name."""
    paths = (path for path in sources() if path.suffix == ".py")
    return {_module(path): path.read_text(encoding="utf-8") for path in paths}


def _inner() -> list[str]:
    modules = (_module(path) for path in sources() if path.suffix == ".py")
    return [name for name in modules if not _OUTER.fullmatch(name)]


def moved_modules() -> dict[str, str]:
    """The name that each module has on a board, if it is not its own."""
    free = [name for name in _inner() if not _FOUND_BY_PLACE.fullmatch(name)]
    return {name: f"_{number}" for number, name in enumerate(free)}


def _module(path: Path) -> str:
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)


def shrink(
    modules: dict[str, str],
    data: str = "",
    inner: Collection[str] = (),
    moved: Mapping[str, str] | None = None,
    on_demand: Collection[str] = (),
) -> tuple[dict[str, str], dict[str, str]]:
    """Source that does the same in less heap, and the short name of each that was changed.

    `data` is any other text from which the modules might take a name. Only these modules use
    the `inner` ones among them. `moved` has the top-level name that some of those are to have.
    """
    trees = {name: ast.parse(text, name) for name, text in modules.items()}
    words = set(re.findall(r"\w+", REFERENCE.sub("", data)))
    trim(trees, words | {name for _, name in REFERENCE.findall(data)})
    redirect_loads(trees, moved or {})
    defer(trees, modules, on_demand, moved or {})
    short = rename(trees, words, inner)
    redirect_imports(trees, moved or {})
    return {name: ast.unparse(ast.fix_missing_locations(t)) for name, t in trees.items()}, short


@cache
def shrunk() -> tuple[dict[str, str], dict[str, str]]:
    """The firmware, shrunk. That takes seconds, so the last result is kept beside this file."""
    modules = texts()
    data = " ".join(p.read_text(encoding="utf-8") for p in sources() if p.suffix == ".txt")
    tools = [path.read_text(encoding="utf-8") for path in sorted(_HERE.glob("*.py"))]
    key = hashlib.sha256(repr((modules, data, tools, listed())).encode()).hexdigest()
    with suppress(OSError, ValueError, KeyError):
        small, short = json.loads(_LAST_RESULT.read_text())[key]
        return small, short
    result = shrink(modules, data, _inner(), moved_modules(), listed())
    with suppress(OSError):  # a copy that is half written is not JSON, and so is never used
        _LAST_RESULT.write_text(json.dumps({key: result}))
    return result


@cache
def _for_debugging() -> dict[str, str]:
    """The modules with their own names, and each statement on its line in the source."""
    modules = texts()
    trees = {name: ast.parse(text, name) for name, text in modules.items()}
    trim(trees, set(re.findall(r"\w+", (PACKAGE / "index.txt").read_text(encoding="utf-8"))))
    defer(trees, modules, listed(), {})
    return {name: _on_its_own_lines(tree) for name, tree in trees.items()}


def _on_its_own_lines(tree: ast.Module) -> str:
    text = ast.unparse(ast.fix_missing_locations(tree))
    old, new = (
        [n for n in ast.walk(t) if isinstance(n, ast.stmt)] for t in (tree, ast.parse(text))
    )
    places = {now.lineno: before.lineno for before, now in zip(old, new, strict=True)}
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line:
            lines += [""] * (places.get(number, 0) - 1 - len(lines)) + [line]
    return "\n".join(lines) + "\n"


def board_files(architecture: str | None, debug: bool = False) -> dict[str, bytes]:
    """Each file's path on the board, and its contents. With None, there is no machine code.

    With `debug`, the modules keep their names and line numbers.
    """
    modules, moved = (_for_debugging(), {}) if debug else (shrunk()[0], moved_modules())
    short = {} if debug else shrunk()[1]
    files = {"main.py": beside_package("main.py").read_bytes()}
    for source in sources():
        name, module = source.relative_to(PACKAGE.parent).as_posix(), _module(source)
        if source.suffix == ".py":
            # A board has the module's name in memory anyway, so as the file's name it is free.
            title = moved.get(module, module.removesuffix(".__init__"))
            flags = ["-s", name] if debug else ["-O3", "-s", title]
            path = f"glowpawn/{FOLDER}/{title}" if module in moved else name.removesuffix(".py")
            text = modules[module] + (ON_THE_PATH if module == "glowpawn.__init__" else "")
            files[path + ".mpy"] = compile_module(text, *flags)
        elif name == "glowpawn/index.txt":
            files[name] = redirect_index(source.read_text(encoding="utf-8"), moved, short).encode()
        elif source.suffix in _DATA or source.stem == architecture:
            files[name] = source.read_bytes()
    return files if debug else with_names(files)


@cache
def compile_module(text: str, *flags: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "in.py"), Path(scratch, "out.mpy")
        source.write_text(text, encoding="utf-8")
        compiler = mpy_cross.run(*flags, "-o", str(output), str(source), stderr=subprocess.PIPE)
        complaint = compiler.communicate()[1].decode()
        if compiler.returncode:
            raise HostError(f"mpy-cross {' '.join(flags)} failed:\n{complaint}")
        return output.read_bytes()


def write_tree(files: dict[str, bytes], folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)
