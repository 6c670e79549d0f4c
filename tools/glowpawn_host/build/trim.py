"""Takes out of the firmware's syntax trees what would cost heap and change nothing.

That is docstrings, annotations, `TYPE_CHECKING` blocks, the names of integer constants, and the
imports that only these needed. Whatever another module or a user's program could reach stays.
"""

import ast
import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from importlib.util import resolve_name

from .scopes import own_nodes

Trees = dict[str, ast.Module]  # by dotted name; a package's is `glowpawn.rules.__init__`
Function = ast.FunctionDef | ast.AsyncFunctionDef

_SMALL_INT = 1 << 30  # from here on, an integer is an object on a board
_OPERATORS: dict[type, Callable[..., int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
}
_BY_NAME = {"globals", "locals", "eval", "exec", "__debug__"}


def bindings(tree: ast.AST) -> Iterator[str]:
    """Each name that is given a value or loses one, as often as that is written, in any scope."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, Function | ast.ClassDef | ast.ExceptHandler) and node.name:
            yield node.name


def words_in_strings(nodes: Iterable[ast.AST]) -> set[str]:
    """What `getattr` and its like could be asked for."""
    texts = (node.value for node in nodes if isinstance(node, ast.Constant))
    return {word for text in texts if isinstance(text, str) for word in re.findall(r"\w+", text)}


def reaches_by_name(tree: ast.Module) -> bool:
    """Whether a module can use its own variables in ways that the source does not show."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    in_own_scope = {call.func for call in calls if len(call.args) > 1}  # exec(text, scope)
    return any(
        node.id in _BY_NAME if isinstance(node, ast.Name) else getattr(node, "name", "") == "*"
        for node in ast.walk(tree)
        if node not in in_own_scope
    )


def source_of(module: str, node: ast.ImportFrom) -> str:
    """The absolute name of what `module` imports from."""
    return resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])


def _used(tree: ast.AST) -> set[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def _is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _definition(node: ast.AST) -> tuple[str, ast.expr] | None:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            return name, value
    return None


class Editor(ast.NodeTransformer):
    """Leaves `pass` in a block that has lost all its statements."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if getattr(node, "body", None) == []:
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        return node


class _Untyped(Editor):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if _is_name(node.test, "TYPE_CHECKING") else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value is None:  # it still makes the name a local
            node.annotation = ast.Constant(0)
            return node
        return self.generic_visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        for each in ast.walk(node.args):
            if isinstance(each, ast.arg):
                each.annotation = None
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        # This is how MicroPython reads an f-string, and it cannot read all that `unparse` writes.
        arguments: list[ast.expr] = []
        method = ast.Attribute(ast.Constant(_template(node, arguments)), "format", ast.Load())
        return self.generic_visit(ast.copy_location(ast.Call(method, arguments, []), node))

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        # The compiler's switch that drops line numbers drops assertions too.
        error = ast.Call(ast.Name("AssertionError", ast.Load()), [node.msg] if node.msg else [], [])
        failed = ast.UnaryOp(ast.Not(), node.test)
        return ast.copy_location(ast.If(failed, [ast.Raise(error)], []), node)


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


class _Folded(Editor):
    def __init__(self, values: dict[str, int]) -> None:
        self.values = values

    def visit_Name(self, node: ast.Name) -> ast.AST:
        value = self.values.get(node.id)
        if value is None or not isinstance(node.ctx, ast.Load):
            return node
        return ast.Constant(value) if value >= 0 else ast.UnaryOp(ast.USub(), ast.Constant(-value))


class _Package:
    def __init__(self, trees: Trees, data_words: set[str]) -> None:
        self.trees = trees
        self.used_at_first = {module: _used(tree) for module, tree in trees.items()}
        for tree in trees.values():
            _Untyped().visit(tree)
        nodes = [(module, node) for module, tree in trees.items() for node in ast.walk(tree)]
        attributes = [node for _, node in nodes if isinstance(node, ast.Attribute)]
        self.changed = {each.attr for each in attributes if not isinstance(each.ctx, ast.Load)}
        # Names that may be looked up in any module; and (module, name) for each import.
        self.reachable = data_words | words_in_strings(node for _, node in nodes)
        self.reachable |= {each.attr for each in attributes if not _is_name(each.value, "self")}
        self.imported = {
            (self.source(module, node), alias.name)
            for module, node in nodes
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        self._constants: dict[str, dict[str, int]] = {}

    def source(self, module: str, node: ast.ImportFrom) -> str:
        name = source_of(module, node)
        return name if name in self.trees else name + ".__init__"

    def constants(self, module: str) -> dict[str, int]:
        """The capitalised names that stand for one small integer throughout a module."""
        if module in self._constants:
            return self._constants[module]
        values = self._constants[module] = {}
        tree = self.trees.get(module)
        if tree is None or reaches_by_name(tree):
            return values
        counts = Counter(bindings(tree))
        nested = [node for node in own_nodes(tree) if isinstance(node, ast.ImportFrom)]
        for node in nested + tree.body:
            found: dict[str, int | None] = {}
            if definition := _definition(node):
                found = {definition[0]: _evaluate(definition[1], values)}
            elif isinstance(node, ast.ImportFrom):
                theirs = self.constants(self.source(module, node))
                found = {each.asname or each.name: theirs.get(each.name) for each in node.names}
            for name, value in found.items():
                fixed = name.isupper() and counts[name] == 1 and name not in self.changed
                if fixed and value is not None and abs(value) < _SMALL_INT:
                    values[name] = value
        return values

    def is_inert(self, module: str, seen: tuple[str, ...] = ()) -> bool:
        """Whether it is only constants and functions, so that not loading it changes nothing."""
        if module not in self.trees or module in seen:
            return False
        tree = self.trees[module]
        parent = module.removesuffix(".__init__").rpartition(".")[0] + ".__init__"
        needs = [parent] if parent in self.trees else []
        for node in tree.body:
            if isinstance(node, ast.ImportFrom):
                needs.append(self.source(module, node))
            elif definition := _definition(node):
                name, value = definition
                if name not in self.constants(module) and not isinstance(value, ast.Constant):
                    return False
            elif not isinstance(node, ast.Pass | Function) or getattr(node, "decorator_list", []):
                return False
        has_state = any(isinstance(node, ast.Global) for node in ast.walk(tree))
        return not has_state and all(self.is_inert(each, (*seen, module)) for each in needs)

    def trimmed(self, module: str) -> list[ast.stmt]:
        """The module's statements, less what is idle once its constants are folded."""
        tree, values = self.trees[module], self.constants(module)
        for node in tree.body:
            if isinstance(node, ast.Assign) and (found := _definition(node)) and found[0] in values:
                node.value = ast.Name(found[0], ast.Load())
        needed = _used(_Folded(values).visit(tree)) | self.reachable
        needed |= {name for source, name in self.imported if source == module}
        body = []
        for node in tree.body:
            name = (_definition(node) or [""])[0]
            private = name == "TYPE_CHECKING" or (name in values and name.startswith("_"))
            if isinstance(node, ast.ImportFrom):
                body += self._imports(module, node, needed)
            elif not private or name in needed:
                body.append(node)
        return body

    def _imports(self, module: str, node: ast.ImportFrom, needed: set[str]) -> list[ast.stmt]:
        local = [each.asname or each.name for each in node.names]
        passes_on = any(each.asname == each.name for each in node.names)
        if passes_on or not self.used_at_first[module].issuperset(local):
            return [node]  # it is there for other modules, or for its effect
        source = self.source(module, node)
        kept = [
            each
            for each, name in zip(node.names, local, strict=True)
            if name in needed or source.removesuffix("__init__") + each.name in self.trees
        ]
        if not kept and local != ["const"] and not self.is_inert(source):
            kept = node.names[:1]
        return (
            [ast.copy_location(ast.ImportFrom(node.module, kept, node.level), node)] if kept else []
        )


def _evaluate(node: ast.expr, values: dict[str, int]) -> int | None:
    match node:
        case ast.Constant(value=value) if type(value) is int:
            return value
        case ast.Name(id=name):
            return values.get(name)
        case ast.Call(func=ast.Name(id="const"), args=[argument]):
            return _evaluate(argument, values)
        case ast.UnaryOp(op=op, operand=operand):
            operands = [_evaluate(operand, values)]
            kind: type = type(op)
        case ast.BinOp(left=left, op=sign, right=right):
            operands, kind = [_evaluate(left, values), _evaluate(right, values)], type(sign)
        case _:
            return None
    return _OPERATORS[kind](*operands) if kind in _OPERATORS and None not in operands else None


def trim(trees: Trees, data_words: set[str]) -> None:
    """Edits the trees. `data_words` are those of the package's text files."""
    package = _Package(trees, data_words)
    for module in trees:
        package.constants(module)
    bodies = {name: package.trimmed(name) for name in trees if not reaches_by_name(trees[name])}
    for module, body in bodies.items():
        trees[module].body = body
