"""Rewrites the imports for a board, where modules have other names and some load on demand.

So the source has every import at its top, and a board holds only the code that it is running.
"""

import ast
from collections import Counter
from collections.abc import Callable, Collection
from importlib.util import resolve_name

from .. import HostError
from .trees import Editor, Member, at_load, bound, read


def parse(path: str, text: str) -> tuple[ast.Module, set[Member]]:
    """A module in which each `from` is absolute and imports one name; and the imports to leave.

    Those are the ones marked `# kept`, and the ones that are there only for their effect.
    """
    tree, lines, left = ast.parse(text, path), text.split("\n"), set()
    used, changes = set(read(ast.walk(tree)).values()), dict[ast.AST, object]()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            package = path.rpartition("/")[0].replace("/", ".")
            source = resolve_name("." * node.level + (node.module or ""), package)
            changes[node] = [
                ast.copy_location(ast.ImportFrom(source, [x], 0), node) for x in node.names
            ]
            marked = "# kept" in "".join(lines[node.lineno - 1 : node.end_lineno])
            left |= {(source, x.name) for x in node.names if marked or used.isdisjoint(bound([x]))}
    Editor(changes).visit(tree)
    return tree, left


def imported(tree: ast.AST) -> dict[ast.ImportFrom, Member]:
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    return {node: (node.module or "", node.names[0].name) for node in imports}


def _fetch(module: str, name: str) -> str:
    # A fourth argument makes `__import__` return a dotted name's last module, not its first.
    call = f"__import__({module!r}, 0, 0, 1)" if "." in module else f"__import__({module!r})"
    return f"{call}.{name}" if name else call


def link(
    tree: ast.Module,
    left: Collection[Member],
    passed_on: Collection[str],
    on_demand: Collection[str],
    built: Callable[[str, str], Member],
) -> None:
    """Drops idle imports, moves on-demand ones to each use, and points all at their new names.

    Others take the `passed_on` variables from this module. `built` gives "" for a whole module.
    """
    uses, imports = read(ast.walk(tree)), imported(tree)
    methods = {x for owner in tree.body if isinstance(owner, ast.ClassDef) for x in at_load(owner)}
    counts = Counter(bound(set(ast.walk(tree)) - methods))
    local = {node: next(bound(node.names)) for node in imports}
    wanted = {*passed_on, *read(at_load(tree)).values()}
    staying = {node for node in imports if imports[node] in left or local[node] in wanted}
    late = set(on_demand) - {built(*imports[node])[0] for node in staying}
    changes, statements = dict[ast.AST, object](), dict[tuple[int, str], ast.ImportFrom]()
    for node, member in imports.items():
        module, name = built(*member)
        found = [use for use in uses if uses[use] == local[node]]
        if module in late and counts[local[node]] > 1:
            raise HostError(
                f"{'.'.join(member)} is loaded on demand, so a module that imports it "
                "must not give its name to another variable"
            )
        if module in late or not (found or node in staying):
            changes |= {use: ast.parse(_fetch(module, name), mode="eval").body for use in found}
            changes[node] = None
        elif name:  # the names of one statement go together again, which is quicker
            first = statements.setdefault((node.lineno, module), node)
            changes[node] = node if first is node else None
            node.module, node.names = module, []
            first.names.append(ast.alias(name, local[node]))
        else:
            whole = ast.parse(f"{local[node]} = {_fetch(module, name)}").body[0]
            changes[node] = ast.copy_location(whole, node)
    Editor(changes).visit(tree)
