"""Moves the imports of the modules in `on_demand.txt` to the places where their names are used.

So the source has every import at its top, and a board holds only the code that it is running.
"""

import ast
import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

from .. import HostError
from .scopes import bound, global_nodes, own_nodes
from .trim import Editor, Trees, source_of

LIST = Path(__file__).with_suffix(".txt")


def listed() -> list[str]:
    return re.sub("#.*", "", LIST.read_text(encoding="utf-8")).split()


class _Deferred(Editor):
    def __init__(self, changes: Mapping[ast.AST, ast.AST | None]) -> None:
        self._changes = changes

    def visit(self, node: ast.AST) -> ast.AST | None:
        if node in self._changes:
            return self._changes[node]
        self.generic_visit(node)
        return None if isinstance(node, ast.ImportFrom) and not node.names else node


def _fetch(module: str, name: str | None) -> ast.expr:
    # A fourth argument makes `__import__` return a dotted name's last module, not its first.
    call = f"__import__({module!r}, 0, 0, 1)" if "." in module else f"__import__({module!r})"
    return ast.parse(call + (f".{name}" if name else ""), mode="eval").body


def defer(
    trees: Trees, texts: Mapping[str, str], on_demand: Collection[str], moved: Mapping[str, str]
) -> None:
    """Edits the trees, which have been trimmed. `moved` has the modules' names on a board."""
    if unknown := [name for name in on_demand if not {name, name + ".__init__"} & set(trees)]:
        raise HostError(f"{LIST.name} lists {unknown[0]}, and there is no such module")
    passed_on = {
        (source_of(module, node), alias.name)
        for module, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    for module, tree in trees.items():
        uses, lines = list(global_nodes(tree)), texts[module].splitlines()
        bindings = Counter(name for node, name, _ in uses if bound(node))
        at_load = {name for node, name, loading in uses if loading and not bound(node)}
        in_classes = (own_nodes(node) for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
        at_load |= {
            n.id for nodes in in_classes for n in nodes if isinstance(n, ast.Name) and not bound(n)
        }
        wanted: dict[ast.alias, tuple[str, str | None]] = {}
        held = set()
        for node in own_nodes(tree):
            if not isinstance(node, ast.ImportFrom):
                continue
            source = source_of(module, node)
            marked = "# kept" in lines[node.lineno - 1] + lines[(node.end_lineno or 1) - 1]
            for alias in node.names:
                whole, name = f"{source}.{alias.name}", alias.asname or alias.name
                is_module = bool({whole, whole + ".__init__"} & set(trees))
                wanted[alias] = (whole, None) if is_module else (source, alias.name)
                shared = (module.removesuffix(".__init__"), name) in passed_on
                if (
                    marked
                    or name in at_load
                    or bindings[name] > 1
                    or shared
                    or alias.asname == alias.name
                ):
                    held.add(wanted[alias][0])
        late = {
            bound(a): at for a, at in wanted.items() if at[0] in on_demand and at[0] not in held
        }
        changes: dict[ast.AST, ast.AST | None] = {}
        for node, name, _ in uses:
            if name in late:
                source, member = late[name]
                changes[node] = None if bound(node) else _fetch(moved.get(source, source), member)
        _Deferred(changes).visit(tree)
