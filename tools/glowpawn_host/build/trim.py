"""Takes out docstrings, annotations, `TYPE_CHECKING` blocks and the names of integer constants."""

import ast
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from .trees import Editor, Trees, at_load, bound, read

_SMALL_INT = 1 << 30  # from here on, an integer is an object on a board
_ARITHMETIC = {"__builtins__": {"const": int}}


class Untyped(Editor):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if ast.unparse(node.test) == "TYPE_CHECKING" else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if ast.unparse(node.targets[0]) == "__all__" else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value is None:  # it still makes the name a local
            node.annotation = ast.Constant(0)
            return node
        return self.generic_visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        # This is how MicroPython reads an f-string, and it cannot read all that `unparse` writes.
        arguments: list[ast.expr] = []
        method = ast.Attribute(ast.Constant(_template(node, arguments)), "format", ast.Load())
        return self.generic_visit(ast.Call(method, arguments, []))


def _template(text: ast.JoinedStr, arguments: list[ast.expr]) -> str:
    """The format string of an f-string. Its expressions are added to `arguments`."""
    template = ""
    for part in text.values:
        if isinstance(part, ast.FormattedValue):
            arguments.append(part.value)
            template += "{" if part.conversion < 0 else "{!" + chr(part.conversion)
            if isinstance(part.format_spec, ast.JoinedStr):
                template += ":" + _template(part.format_spec, arguments)
            template += "}"
        elif isinstance(part, ast.Constant):
            template += str(part.value).replace("{", "{{").replace("}", "}}")
    return template


def fold_constants(trees: Trees, exposed: Collection[str]) -> dict[str, dict[str, int]]:
    """Writes out each capitalised name that stands for one small integer, and returns these.

    The `exposed` modules keep the constants that they define or pass on.
    """
    attributes = (n for t in trees.values() for n in ast.walk(t) if isinstance(n, ast.Attribute))
    stored = {node.attr for node in attributes if not isinstance(node.ctx, ast.Load)}
    found: dict[str, dict[str, int]] = {}

    def fold(module: str) -> dict[str, int]:
        if module in found or module not in trees:
            return found.get(module, {})
        tree, values = trees[module], found.setdefault(module, {})
        counts, changes = Counter(bound(ast.walk(tree))), dict[ast.AST, object]()
        for node in [*(n for n in at_load(tree) if isinstance(n, ast.ImportFrom)), *tree.body]:
            name, value, stays = "", None, module in exposed
            match node:
                case ast.ImportFrom(module=str(source), names=[alias]):
                    name, value = alias.asname or alias.name, fold(source).get(alias.name)
                    stays &= bool(alias.asname)
                case ast.Assign(targets=[ast.Name(id=name)]) if name.isupper():
                    with suppress(NameError, TypeError, ValueError):  # it is not plain arithmetic
                        value = eval(ast.unparse(node.value), _ARITHMETIC, values)
            fixed = counts[name] == 1 and name not in stored
            if fixed and isinstance(value, int) and abs(value) < _SMALL_INT:
                values[name] = value
                definition = ast.copy_location(ast.parse(f"{name} = {value}").body[0], node)
                changes[node] = definition if stays else None
        for use, name in read(ast.walk(tree)).items():
            if name in values:  # parsing keeps a minus sign apart, as `unparse` needs it
                changes[use] = ast.parse(str(values[name]), mode="eval").body
        Editor(changes).visit(tree)
        return values

    return {module: fold(module) for module in trees}
