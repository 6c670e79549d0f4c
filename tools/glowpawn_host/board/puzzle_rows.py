"""Reads the rows of a Lichess puzzle file, as it is downloaded or as a spreadsheet saves it."""

import csv
import importlib
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from .. import HostError

_LONGEST_LINE = 10_000  # characters; Lichess's rows have about 200
_SEPARATORS = ",;\t|"
_FEN = re.compile(r"(\w+/){7}\w+ [wb]\b")
_COLUMNS = ("fen", "moves", "rating", "ratingdeviation", "popularity", "nbplays", "themes")
_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
# How a compressed file starts, and the module that opens it. They are imported by name, because
# a Python may be built without any of them.
_UNPACKERS = {
    b"\x28\xb5\x2f\xfd": _ZSTD,
    b"\x50\x2a\x4d\x18": _ZSTD,  # a skippable frame, with which pzstd begins
    b"\x1f\x8b": "gzip",
    b"BZh": "bz2",
    b"\xfd7zXZ": "lzma",
}
_ZIP = b"PK\3\4"


@dataclass
class Row:
    """`fen` is the position before the opponent's move, which is the first of `moves`."""

    line: int
    fen: str
    moves: str
    rating: str
    themes: str


def lines_of(path: Path) -> Iterator[str]:
    """Reads the file once from start to end, so it may be a pipe. `-` is standard input."""
    with ExitStack() as stack:
        piped = str(path) == "-"
        file = stack.enter_context(open(0 if piped else path, "rb", closefd=not piped))
        start = file.peek(8)
        if start.startswith(_ZIP):
            raise HostError(f"{path} is a zip file or a workbook: unpack it, or save it as CSV")
        try:
            for magic, module in _UNPACKERS.items():
                if start.startswith(magic):
                    file = stack.enter_context(importlib.import_module(module).open(file))
            text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
            while (line := text.readline(_LONGEST_LINE + 1)) and len(line) <= _LONGEST_LINE:
                yield line
        except Exception as error:  # each unpacker has errors of its own
            raise HostError(f"cannot read {path} to its end: {error}") from None
        if line:
            raise HostError(f"{path} is not a CSV file: a line has over {_LONGEST_LINE} characters")


def rows(lines: Iterable[str]) -> Iterator[Row]:
    """Columns go by the header; without one they are in Lichess's order, from the FEN on.

    A row is one line, so a stray quotation mark cannot swallow the rows after it.
    """
    separator, header = "", list[str]()
    for number, line in enumerate(lines, 1):
        separator = separator or _separator(line)
        cells = _cells(line, separator or ",")
        if not any(cells):
            continue
        if "fen" in line.lower() and "fen" in (names := [cell.lower() for cell in cells]):
            header = names
            continue
        if header:
            named = dict(zip(header, cells, strict=False))
        else:
            first = next((at for at, cell in enumerate(cells) if _FEN.match(cell)), len(cells))
            named = dict(zip(_COLUMNS, cells[first:], strict=False))
        yield Row(number, *(named.get(name, "") for name in ("fen", "moves", "rating", "themes")))


def _cells(line: str, separator: str) -> list[str]:
    if line.count('"') % 2:
        line = line.replace('"', "")
    cells = next(csv.reader([line.replace("\0", "")], delimiter=separator, skipinitialspace=True))
    return [" ".join(cell.split()) for cell in cells]


def _separator(line: str) -> str:
    """The separator of a header or a puzzle's row. It is empty for any other line."""
    splits = {each: _cells(line, each) for each in _SEPARATORS}
    best = max(splits, key=lambda each: len(splits[each]))
    return best if any(cell.lower() == "fen" or _FEN.match(cell) for cell in splits[best]) else ""
