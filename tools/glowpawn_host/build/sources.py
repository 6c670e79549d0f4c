"""Finds what the build is made from."""

import hashlib
import re
from pathlib import Path

import glowpawn

PACKAGE = Path(glowpawn.__file__).parent
_HERE = Path(__file__).parent
ON_DEMAND = _HERE / "on_demand.txt"
_HOST_ONLY = re.compile(r"glowpawn/(native/hosted|declare|.+/feature)\.py")


def beside_package(name: str) -> Path:
    """A file of firmware/ that is outside the package. A wheel carries these in `beside/`."""
    in_wheel = _HERE / "beside" / name
    return in_wheel if in_wheel.exists() else PACKAGE.parent / name


def path_of(source: Path) -> str:
    return source.relative_to(PACKAGE.parent).as_posix()


def sources() -> list[Path]:
    """Every file of the package that the build for some chip is made from."""
    kinds = (".py", ".pyi", ".mpy", ".bin", ".txt")
    paths = (path for path in PACKAGE.rglob("*") if path.suffix in kinds)
    return sorted((path for path in paths if not _HOST_ONLY.fullmatch(path_of(path))), key=path_of)


def texts() -> dict[str, str]:
    """The source of each module and each stub, by its path."""
    return {path_of(p): p.read_text(encoding="utf-8") for p in sources() if p.suffix[:3] == ".py"}


def digest() -> str:
    """Of all that the modules are built from."""
    tools = [*sorted(_HERE.glob("*.py"), key=str), ON_DEMAND, beside_package("unpack.py")]
    made_from = (path.read_bytes().replace(b"\r\n", b"\n") for path in sources() + tools)
    return hashlib.sha256(b"".join(made_from)).hexdigest()
