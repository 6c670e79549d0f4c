"""Stand-ins for a board's console and flash. They run on MicroPython too."""

import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO


class MemoryStorage:
    shared = False

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def __enter__(self) -> None:
        """It has one user."""

    def __exit__(self, *_: object) -> None:
        pass

    def free(self) -> int | None:
        return None

    def size(self, name: str) -> int | None:
        return len(self.files[name]) if name in self.files else None

    def open(self, name: str) -> "BinaryIO":
        return io.BytesIO(self.files[name])

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        self.files[name] = b"".join(list(pieces))

    def draft(self, name: str, pieces: "Iterable[bytes]") -> None:
        self.write(name + ".tmp", pieces)

    def appending(self, name: str, first: bytes, pieces: "Iterable[bytes]") -> "Iterator[None]":
        self.files[name] = self.files.get(name, b"") + first
        for piece in pieces:
            self.files[name] += piece
            yield

    def set_aside(self, name: str) -> str:
        self.files[name + ".kept1"] = self.files.pop(name)
        return name + ".kept1"

    def rename(self, name: str, new_name: str) -> None:
        self.files[new_name] = self.files[name]
        del self.files[name]

    def remove(self, name: str) -> None:
        del self.files[name]

    def names(self, folder: str) -> list[str]:
        prefix = folder and folder + "/"
        return [name[len(prefix) :] for name in self.files if name.startswith(prefix)]


class ScriptedPort:
    """Reads `incoming`, and adds what is written to `written`."""

    ring = 0

    def __init__(self, interactive: bool = False) -> None:
        self.interactive = interactive
        self.incoming = b""
        self.written: list[str] = []

    def receive(self, buffer: bytearray) -> int:
        chunk, self.incoming = self.incoming[: len(buffer)], self.incoming[len(buffer) :]
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def wait(self, ms: int) -> None:
        """No time need pass."""

    def write(self, text: str) -> None:
        self.written.append(text)

    def window(self) -> tuple[int, int] | None:
        return None

    def colours(self) -> str:
        return "256"
