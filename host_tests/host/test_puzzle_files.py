"""`glowpawn puzzles` reads a file as people download, save and pipe it."""

import bz2
import csv
import gzip
import importlib
import io
import lzma
import os
import subprocess
import sys

import pytest

from glowpawn_host import HostError
from glowpawn_host.board.puzzles import convert

HEADER = [
    "PuzzleId",
    "FEN",
    "Moves",
    "Rating",
    "RatingDeviation",
    "Popularity",
    "NbPlays",
    "Themes",
]
FEN = "6k1/p4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 1"
ROWS = [[f"p{n}", FEN, "a7a6 d1d8", 900 + n, 75, 90, 9, "backRankMate fork"] for n in range(400)]


def table(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def zstd(data):
    name = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    return importlib.import_module(name).compress(data)


def rated(form):
    return [HEADER, *([*row[:3], form(row[3]), *row[4:]] for row in ROWS)]


CLEAN = table()
SKIPPABLE_FRAME = b"\x50\x2a\x4d\x18\x04\0\0\0\0\0\0\0"
FORMS = {
    "an unclosed quote": lambda: CLEAN.replace(b"p6,", b'p6,"'),
    "two unclosed quotes": lambda: CLEAN.replace(b"p6,", b'"p6,').replace(b"p90,", b'p90,"'),
    "semicolons": lambda: table(delimiter=";"),
    "tabs": lambda: table(delimiter="\t"),
    "tabs and no header": lambda: table(ROWS, delimiter="\t"),
    "all quoted": lambda: table(delimiter=";", quoting=csv.QUOTE_ALL),
    "carriage returns": lambda: table(lineterminator="\r"),
    "UTF-16": lambda: table(delimiter="\t").decode().encode("utf-16"),
    "thousands": lambda: table(rated("{:,}".format)),
    "decimal commas": lambda: table(rated("{},00".format), delimiter=";"),
    "zst": lambda: zstd(CLEAN),
    "zst in frames": lambda: SKIPPABLE_FRAME + zstd(CLEAN[:999]) + zstd(CLEAN[999:]),
    "gz": lambda: gzip.compress(CLEAN),
    "bz2": lambda: bz2.compress(CLEAN),
    "xz": lambda: lzma.compress(CLEAN),
}


def converted(folder, contents):
    (folder / "puzzles").write_bytes(contents)
    return convert(folder / "puzzles")


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return converted(tmp_path_factory.mktemp("clean"), CLEAN)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_packs_as_the_clean_file_does(clean, tmp_path, capsys, form):
    assert converted(tmp_path, FORMS[form]()) == clean
    assert capsys.readouterr().out == "Packed 400 puzzles.\n"


@pytest.mark.parametrize(("name", "pack"), [("-", zstd), ("/dev/stdin", bytes)])
def test_a_pipe_loses_no_row(clean, tmp_path, name, pack):
    printed = subprocess.check_output(
        [sys.executable, "-m", "glowpawn_host", "puzzles", "--here", name],
        input=pack(CLEAN),
        env=os.environ | {"GLOWPAWN_HOME": str(tmp_path)},
    )
    assert printed.startswith(b"Packed 400 puzzles.")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [clean]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (lambda: zstd(CLEAN)[:-20], "cannot read .* to its end"),
        (lambda: gzip.compress(CLEAN)[:-20], "cannot read .* to its end"),
        (lambda: b"PK\3\4" + CLEAN, "save it as CSV"),
        (lambda: b"x" * 20_000, "a line has over 10000 characters"),
        (lambda: table(rated("{}.5".format)), "line 2: '900.5' is not a rating"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(tmp_path, contents, cause):
    with pytest.raises(HostError, match=cause):
        converted(tmp_path, contents())
