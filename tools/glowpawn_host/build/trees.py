"""Small tools for syntax trees."""

import ast
from collections.abc import Iterable, Iterator, Mapping

Trees = dict[str, ast.Module]  # by dotted name. A package's name stands for its `__init__.py`.
Member = tuple[str, str]  # a module, and one of its variables


def module_of(path: str) -> str:
    return path.rpartition(".")[0].replace("/", ".").removesuffix(".__init__")


def bound(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Each name to which one of these nodes gives a value, or which it deletes."""
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.arg(arg=name):
                yield name
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.ExceptHandler(name=str(name)):
                yield name
            case ast.alias():
                yield node.asname or node.name.partition(".")[0]


def read(nodes: Iterable[ast.AST]) -> dict[ast.AST, str]:
    return {n: n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def at_load(node: ast.AST) -> Iterator[ast.AST]:
    """What runs when a module or a class is made, which is all but the insides of functions."""
    parts = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        defaults = filter(None, [*node.args.defaults, *node.args.kw_defaults])
        parts = [*defaults, *getattr(node, "decorator_list", ())]
    for part in parts:
        yield part
        yield from at_load(part)


class Editor(ast.NodeTransformer):
    """Puts other nodes, or nothing, in place of the given ones."""

    def __init__(self, changes: Mapping[ast.AST, object]) -> None:
        self._changes = changes

    def visit(self, node: ast.AST) -> object:
        new = self._changes[node] if node in self._changes else super().visit(node)
        if getattr(node, "body", None) == [] and not isinstance(node, ast.Module):
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        return new
