"""Reads what the features declare from index.txt, so that a look-up loads none of their code.

`declare.py` gives the fields of each kind of row, and `make index` writes the file.
"""

from .portable import const, resource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_CHUNK = const(768)  # bytes: a board reads a line at a time far more slowly


def rows(kind: str, start: str = "") -> "Generator[list[str], None, None]":
    """The fields of each row of this kind whose first field begins so."""
    wanted, text = f"\n{kind}\t{start}".encode(), b""
    with open(resource("index.txt"), "rb") as file:
        while chunk := file.read(_CHUNK):
            text += chunk
            whole = text.rfind(b"\n")
            at = text.find(wanted, 0, whole)
            while at >= 0:
                end = text.find(b"\n", at + 1)
                yield text[at + 1 : end].decode().rstrip("\r").split("\t")[1:]
                at = text.find(wanted, end, whole)
            text = text[whole:]


def row(kind: str, name: str, ending: str = "\t") -> list[str]:
    """The fields of the row with this name, or none. With no `ending`, its name may go on."""
    if "\t" not in name:
        found = rows(kind, name + ending)
        for fields in found:
            found.close()
            return fields
    return []
