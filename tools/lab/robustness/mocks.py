"""Stand-ins for a board's console and flash. They run on MicroPython too."""

import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO


class MemoryStorage:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def size(self, name: str) -> int | None:
        return len(self.files[name]) if name in self.files else None

    def open(self, name: str) -> "BinaryIO":
        return io.BytesIO(self.files[name])

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        self.files[name] = b"".join(list(pieces))

    def writing(self, name: str, pieces: "Iterable[bytes]") -> "Iterator[None]":
        self.write(name, pieces)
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
        return [name.split("/")[1] for name in self.files if name.startswith(folder + "/")]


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
