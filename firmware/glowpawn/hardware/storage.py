"""Files in the board's flash, or in a desktop folder that stands in for it."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

# Windows will not rename over a file, and MicroPython has no `replace`.
_replace = getattr(os, "replace", os.rename)


class Storage:
    """A file is written beside its name and then renamed, so it is wholly old or wholly new."""

    def __init__(self, folder: str) -> None:
        self._prefix = folder.rstrip("/") + "/"

    def size(self, name: str) -> int | None:
        try:
            return os.stat(self._prefix + name)[6]
        except OSError:
            return None

    def open(self, name: str) -> "BinaryIO":
        return open(self._prefix + name, "rb")

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        for _ in self.writing(name, pieces):
            pass

    def writing(self, name: str, pieces: "Iterable[bytes]") -> "Iterator[None]":
        """Writes a file, pausing after each piece."""
        draft = self._prefix + name + ".tmp"
        try:
            with open(draft, "wb") as file:
                for piece in pieces:
                    file.write(piece)
                    yield
            _replace(draft, self._prefix + name)
        except OSError:
            if self.size(name + ".tmp") is not None:
                os.remove(draft)
            raise

    def set_aside(self, name: str) -> str:
        """Renames a file to a name that is free, and returns that."""
        number = 1
        while self.size(f"{name}.kept{number}") is not None:
            number += 1
        kept = f"{name}.kept{number}"
        os.rename(self._prefix + name, self._prefix + kept)
        return kept
