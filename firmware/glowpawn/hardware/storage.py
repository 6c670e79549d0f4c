"""Files in the board's flash, or in a desktop folder that stands in for it."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

# Windows will not rename over a file, and MicroPython has no `replace`.
_replace = getattr(os, "replace", os.rename)


class Storage:
    """A file is written beside its name and then renamed, so it is wholly old or wholly new.

    `with storage:` keeps other windows from writing meanwhile, where the folder is `shared`.
    """

    shared = False

    def __init__(self, folder: str) -> None:
        self.folder = folder.rstrip("/") + "/"

    def __enter__(self) -> None:
        """A board's flash has one user."""

    def __exit__(self, *_: object) -> None:
        pass

    def free(self) -> int | None:
        """Bytes, or None where no game may ever be dropped for want of them."""
        status = os.statvfs(self.folder)
        return status[0] * status[3]

    def size(self, name: str) -> int | None:
        try:
            return os.stat(self.folder + name)[6]
        except OSError:
            return None

    def open(self, name: str) -> "BinaryIO":
        return open(self.folder + name, "rb")

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        with self:
            self.draft(name, pieces)
            self.rename(name + ".tmp", name)

    def draft(self, name: str, pieces: "Iterable[bytes]") -> None:
        """Writes NAME.tmp. A file that the pieces are read from is closed before it is replaced."""
        path = self.folder + name + ".tmp"
        try:
            with open(path, "wb") as file:
                for piece in pieces:
                    file.write(piece)
        except (OSError, MemoryError):
            if self.size(name + ".tmp") is not None:
                os.remove(path)
            raise

    def appending(self, name: str, first: bytes, pieces: "Iterable[bytes]") -> "Iterator[None]":
        """Adds to a file, pausing after each piece. An error may leave a part of them in it."""
        with open(self.folder + name, "ab") as file:
            file.write(first)
            for piece in pieces:
                file.write(piece)
                yield

    def set_aside(self, name: str) -> str:
        """Renames a file to a name that is free, and returns that."""
        number = 1
        while self.size(f"{name}.kept{number}") is not None:
            number += 1
        kept = f"{name}.kept{number}"
        self.rename(name, kept)
        return kept

    def rename(self, name: str, new_name: str) -> None:
        _replace(self.folder + name, self.folder + new_name)

    def remove(self, name: str) -> None:
        os.remove(self.folder + name)

    def names(self, folder: str) -> list[str]:
        return [] if folder and self.size(folder) is None else os.listdir(self.folder + folder)
