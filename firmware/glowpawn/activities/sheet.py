"""Reads a text file of `Key: value` lines: lessons, a repertoire or the famous games."""

from ..portable import const, decode, quoted, resource, whole_number
from ..rules.errors import InputError
from ..text import harmless

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..play.session import Session

_CHUNK = const(512)  # bytes: a board reads a line at a time far more slowly
_LONGEST = const(600)
_BUILT_IN = "activities/"


class Sheet:
    """Use it in `with`. Its entries are a line's number, its key in small letters, and its value.

    A path in `activities/` is one of the package's files, and any other is a stored one.
    While `only` is set, lines that begin with none of its letters are passed over, which is fast.
    """

    def __init__(self, session: "Session", path: str, only: bytes = b"") -> None:
        self.path, self.only = path, only
        self._storage = session.storage

    def __enter__(self) -> "Sheet":
        path = self.path
        try:
            built_in = path.startswith(_BUILT_IN)
            self._file = open(resource(path), "rb") if built_in else self._storage.open(path)
        except OSError as error:
            raise self.fault(0, f"it cannot be read: storage error {error.errno}") from None
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def fault(self, line: int, cause: object) -> InputError:
        where = f", line {line}" if line else ""
        return InputError(f"{quoted(self.path, 60)[1:-1]}{where}: {cause}")

    def __iter__(self) -> "Iterator[tuple[int, str, str]]":
        number, rest, chunk = 0, b"", b" "
        while chunk:
            chunk = self._file.read(_CHUNK)
            text = rest + (chunk or b"\n")
            if b"\0" in text:
                raise self.fault(0, "it is not plain text: save it as UTF-8")
            split = text[-1:] == b"\r"  # Its line feed may be in the next chunk.
            lines = text[: len(text) - split].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            *whole, rest = lines.split(b"\n")
            rest += b"\r" * split
            for line in whole:
                number += 1
                line = line.lstrip(b"\xef\xbb\xbf \t")
                first = line[:1].lower()
                if first not in b"#" and (not self.only or first in self.only):
                    yield self._entry(number, line)
            if len(rest) > _LONGEST:
                self._entry(number + 1, rest)

    def _entry(self, number: int, line: bytes) -> tuple[int, str, str]:
        if len(line) > _LONGEST:
            raise self.fault(number, f"a line is at most {_LONGEST} bytes")
        text = decode(line)
        if min(line) < 32 or max(line) > 126:
            text = harmless(text.replace("\xa0", " "))
        key = text.replace(":", " ").replace("=", " ").partition(" ")[0].lower()
        value = text[len(key) :].lstrip(" :=").rstrip()
        if key == "format" and whole_number(value) != 1:
            raise self.fault(number, "this release reads only format 1")
        return number, key, value


def heading(value: str) -> tuple[str, str]:
    """The name and the title in `knight, The knight`. With no title, the name is that too."""
    name = value.replace(",", " ").replace(";", " ").partition(" ")[0]
    return name.lower(), value[len(name) :].lstrip(" ,;-") or name


def listed(value: str) -> list[str]:
    """The words of a list of squares, men or moves, without any move numbers."""
    words = value.replace(",", " ").replace(";", " ").replace(" /", "/").replace("/ ", "/").split()
    words = [word.rpartition(".")[2] if word[0].isdigit() else word for word in words]
    return [word for word in words if word]
