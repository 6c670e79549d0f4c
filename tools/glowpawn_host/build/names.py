"""Decides which strings a board keeps as names, and fills `glowpawn/names.mpy`, which says why.

MicroPython makes a name of every short string. Here a string is one only if that saves memory and
a slot is free, so new code takes slots from strings and the tables of names need not grow.
MicroPython's docs on .mpy files give the format.
"""

import ast
import io
import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping

from .compiler import compile_module, text_of

# Six tables hold 1,260 names, and a seventh takes 9 KB. The names that are in a board's ROM take
# no slot, and theirs are left for plug-ins.
SLOTS = 1200
_WORTH = 3  # a name costs about as much as a string does that is loaded a third of the time
_LONGEST = 10  # bytes: the compiler makes a name of any string that is no longer
_PADDING = "\x01not a name\x01"
_PADDED = re.compile(b"\x05(.)" + _PADDING.encode(), re.DOTALL)  # a constant's kind and length
_HEADER_BYTES = 4
# Indexing a string makes a name of the character, so a board comes to have all of these.
_CHARACTERS = [chr(code) for code in range(32, 127)]


def _short_strings(tree: ast.AST) -> dict[ast.Constant, str]:
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    strings = {node: node.value for node in constants if isinstance(node.value, str)}
    return {node: text for node, text in strings.items() if 0 < len(text.encode()) <= _LONGEST}


def compiled(tree: ast.Module, title: str, names: Container[str]) -> bytes:
    """Strings that are not among `names` are padded, to be too long for names, and cut back."""
    strings = {node: text for node, text in _short_strings(tree).items() if text not in names}
    for node, text in strings.items():
        node.value = _PADDING + text
    source = text_of(tree)
    for node, text in strings.items():
        node.value = text
    # A board has the module's name in memory anyway, so as the file's name it is free.
    module = compile_module(source, "-O3", "-s", title)
    return _PADDED.sub(lambda found: bytes((5, found[1][0] - len(_PADDING))), module)


def needed(trees: Mapping[str, ast.Module]) -> list[str]:
    """The names that these modules cannot do without, the commonest last, as it is found first."""
    modules = (compiled(tree, title, ()) for title, tree in trees.items())
    uses = Counter(name for module in modules for name in _table(module))
    return sorted({*uses, *_CHARACTERS}, key=lambda name: (uses[name], name))


def chosen(trees: Mapping[str, ast.Module], resident: Collection[str]) -> list[str]:
    """All that is to be a name: the needed ones, and the strings that gain most by being one."""
    names, uses = needed(trees), Counter[str]()
    for title, tree in trees.items():
        strings = sorted(set(_short_strings(tree).values()).difference(names))
        uses.update(dict.fromkeys(strings, _WORTH if title in resident else 1))
    best = uses.most_common(max(SLOTS - len(names), 0))
    return [text for text, count in best if count >= _WORTH] + names


def _read_number(stream: io.BytesIO) -> int:
    number = 0
    while (byte := stream.read(1)[0]) & 0x80:
        number = (number | byte & 0x7F) << 7
    return number | byte


def _table(module: bytes) -> list[str]:
    """A compiled module's names, apart from the few that the format itself knows."""
    stream = io.BytesIO(module[_HEADER_BYTES:])
    count, _ = _read_number(stream), _read_number(stream)
    heads = (_read_number(stream) for _ in range(count))
    return [stream.read(head // 2 + 1)[:-1].decode() for head in heads if not head & 1]


def holding(names: Iterable[str]) -> bytes:
    """A compiled module that only mentions these. The compiler makes a name of each."""
    words = (name if len(name) > _LONGEST and name.isidentifier() else repr(name) for name in names)
    return compile_module(f"lambda: [{', '.join(words)}]", "-O3", "-s", "")
