"""Runs mpy-cross."""

import ast
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import mpy_cross

from .. import HostError

_UNPACKING = re.compile(r"(?m)^( *)\(?([\w.]+(?:, [\w.]+)+)\)? = (\(.*\))$")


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


def text_of(tree: ast.Module) -> str:
    """`unparse` writes `a, b = (c, d)`, for which MicroPython would allocate a tuple."""

    def bare(found: re.Match[str]) -> str:
        is_tuple = isinstance(ast.parse(found[3], mode="eval").body, ast.Tuple)
        return f"{found[1]}{found[2]} = {found[3][1:-1]}" if is_tuple else found[0]

    return _UNPACKING.sub(bare, ast.unparse(tree))


def on_its_own_lines(tree: ast.Module) -> str:
    """A module's text, with each statement on the line that it has in the source."""
    text = text_of(tree)
    old, new = (
        [n for n in ast.walk(t) if isinstance(n, ast.stmt)] for t in (tree, ast.parse(text))
    )
    places = {now.lineno: before.lineno for before, now in zip(old, new, strict=True)}
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line:
            lines += [""] * (places.get(number, 0) - 1 - len(lines)) + [line]
    return "\n".join(lines) + "\n"
