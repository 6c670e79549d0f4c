"""Reads help.txt, whose text stays in flash."""

from ..portable import resource
from ..rules.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def page(name: str) -> "Iterator[str]":
    found = inside = False
    with open(resource("console/help.txt")) as file:
        for line in file:
            if line.startswith("#"):
                inside = line[1:].strip() == name
                found = found or inside
            elif inside:
                yield line.rstrip()
    if not found:
        raise InputError("help takes nothing, or settings")
