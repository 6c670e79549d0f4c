"""Reads what the features declare from index.txt, so that a look-up loads none of their code.

`declare.py` gives the fields of each kind of row, and `make index` writes the file.
"""

from .portable import const, resource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

CHUNK = const(1024)  # bytes, and more than any row: a board reads a line at a time far more slowly


def rows(kind: str, start: str = "") -> "Generator[list[str], None, None]":
    """The fields of each row of this kind whose first field begins so."""
    wanted, text, start_at = f"\n{kind}\t{start}".encode(), bytearray(CHUNK), 0
    with open(resource("index.txt"), "rb") as file:
        while (whole := text.rfind(b"\n", 0, file.readinto(text))) > 0:
            at = text.find(wanted, 0, whole)
            while at >= 0:
                end = text.find(b"\n", at + 1)
                yield text[at + len(kind) + 2 : end].rstrip(b"\r").decode().split("\t")
                at = text.find(wanted, end, whole)
            start_at += whole
            file.seek(start_at)


def row(kind: str, name: str, ending: str = "\t") -> list[str]:
    """The fields of the row with this name, or none. With no `ending`, its name may go on."""
    if "\t" not in name:
        found = rows(kind, name + ending)
        for fields in found:
            found.close()
            return fields
    return []
