"""Makes text fit: within a width, as a list or a bar, and harmless to a terminal."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence


def filled(words: "Iterable[str]", width: int) -> "Iterator[str]":
    """The words in lines of at most `width`. One that is wider than that is cut."""
    line = ""
    for word in words:
        if line and len(line) + len(word) >= width:
            yield line
            line = ""
        line += " " + word if line else word
        while len(line) > width:
            yield line[:width]
            line = line[width:]
    if line:
        yield line


def wrap(text: str, width: int) -> list[str]:
    """Text that fits keeps its spaces, so that a graph or a table stays in shape."""
    if len(text) <= width:
        return [text] if text else []
    return list(filled(text.split(), max(1, width)))


def either(words: "Sequence[str]") -> str:
    """Such as `a, b or c`."""
    return " or ".join([", ".join(words[:-1])] * (len(words) > 1) + list(words[-1:]))


def bar(done: int, total: int, width: int) -> str:
    full = width * done // total
    return "#" * full + "." * (width - full)


def harmless(text: str) -> str:
    """With a space for each character that a terminal might obey."""
    return "".join([" " if _is_control(ord(char)) else char for char in text])


def _is_control(code: int) -> bool:
    return (
        code < 0x20
        or 0x7F <= code < 0xA0
        or 0x2028 <= code <= 0x202E  # line separators and changes of writing direction
        or 0x2066 <= code <= 0x2069
        or 0xD800 <= code < 0xE000
    )
