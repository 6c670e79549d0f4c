"""Moves modules out of their packages, into one folder, under names like `_17`.

A board keeps three names for each module of a package: `glowpawn.play.game`, `game` and its path.
`_17` is in the pool of short names already, which leaves only a short path.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from importlib.util import resolve_name

from .. import HostError
from .trim import Trees

FOLDER = "m"
REFERENCE = re.compile(r"(glowpawn(?:\.\w+)+):(\w+)")  # how the index names a function or a class
ON_THE_PATH = f'\n__import__("sys").path.insert(0, __path__ + "/{FOLDER}")\n'  # ends __init__.py


class _Imports(ast.NodeTransformer):
    def __init__(self, module: str, moved: Mapping[str, str]) -> None:
        self._module, self._moved = module, moved

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Iterator[ast.stmt]:
        package = self._module.rpartition(".")[0]
        source = resolve_name("." * node.level + (node.module or ""), package)
        members = []
        for each in node.names:
            if number := self._moved.get(f"{source}.{each.name}"):
                yield ast.Import([ast.alias(number, each.asname or each.name)])
            else:
                members.append(each)
        if members:
            yield ast.ImportFrom(self._moved.get(source, source), members, 0)


def redirect_loads(trees: Trees, moved: Mapping[str, str]) -> None:
    """Edits the trees. `loader.load` is given a name outright, or one from the index."""
    for module, node in ((name, node) for name in trees for node in ast.walk(trees[name])):
        top = module.partition(".")[0]
        match node:
            case ast.Call(func=ast.Name(id="load"), args=[ast.Constant(value=str(name)) as text]):
                text.value = moved.get(f"{top}.{name}", name)
            case ast.Call(func=ast.Name(id="load"), args=[ast.BinOp() | ast.Call()]):
                raise HostError(
                    f"{module}, line {node.lineno}: the build moves modules, so it cannot follow "
                    "a name that is put together: write each one out"
                )


def redirect_imports(trees: Trees, moved: Mapping[str, str]) -> None:
    """Edits the trees, once nothing else needs to follow their imports."""
    for module, tree in trees.items():
        _Imports(module, moved).visit(tree)


def redirect_index(index: str, moved: Mapping[str, str], short: Mapping[str, str]) -> str:
    return REFERENCE.sub(lambda m: f"{moved.get(m[1], m[1])}:{short.get(m[2], m[2])}", index)
