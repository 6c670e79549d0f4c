"""Fills `glowpawn/names.mpy`, which says why. The format is MicroPython's docs on .mpy files."""

import io
import re
from collections.abc import Collection

_MODULE = "glowpawn/names.mpy"
_HEADER_BYTES = 4
_NOT_IN_PLAY = re.compile(r"glowpawn/(kernel/(?!scores)|autostart|[\w/]+/__init__)")


def _read_number(stream: io.BytesIO) -> int:
    number = 0
    while (byte := stream.read(1)[0]) & 0x80:
        number = (number | byte & 0x7F) << 7
    return number | byte


def _number(number: int, more: int = 0) -> bytes:
    return (_number(number >> 7, 0x80) if number >> 7 else b"") + bytes((number & 0x7F | more,))


def _entry(name: bytes) -> bytes:
    return _number(len(name) << 1) + name + b"\0"


def _split(module: bytes) -> tuple[list[bytes], int, bytes]:
    """The entries of a module's table of names, its count of constants, and the rest of it."""
    stream = io.BytesIO(module[_HEADER_BYTES:])
    count, constants = _read_number(stream), _read_number(stream)
    entries = []
    for _ in range(count):
        head = _read_number(stream)  # an odd one stands for a name that every board has
        entries.append(_number(head) + stream.read(0 if head & 1 else head // 2 + 1))
    return entries, constants, stream.read()


def _joined(files: dict[str, bytes], entries: Collection[bytes]) -> dict[str, bytes]:
    _, constants, code = _split(files[_MODULE])
    table = _number(len(entries)) + _number(constants) + b"".join(entries)
    return files | {_MODULE: files[_MODULE][:_HEADER_BYTES] + table + code}


def with_names(files: dict[str, bytes]) -> dict[str, bytes]:
    """A board's files, whose `names.mpy` has no more than its own names yet."""
    entries = dict.fromkeys(_split(files[_MODULE])[0])
    for path, contents in files.items():
        if path.endswith(".mpy") and not _NOT_IN_PLAY.match(path):
            made = path, path.removesuffix(".mpy").rpartition("/")[2]  # by importing it
            entries |= dict.fromkeys([*_split(contents)[0], *(_entry(n.encode()) for n in made)])
    return _joined(files, entries)


def with_root(files: dict[str, bytes], root: str) -> dict[str, bytes]:
    """For a package whose modules are found under this path."""
    paths = {path: root + path.removeprefix("glowpawn") for path in files}
    moved = {_entry(old.encode()): _entry(new.encode()) for old, new in paths.items()}
    return _joined(files, [moved.get(entry, entry) for entry in _split(files[_MODULE])[0]])
