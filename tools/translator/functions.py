"""Python functions as C ones. Only what the entries can reach is translated."""

import ast
import inspect
import textwrap
from types import FunctionType
from typing import TypeGuard

from .expressions import PRELUDE, WRITES, Expressions, Signature, Value
from .records import BOOL, BUFFERS, INT, NOTHING, Records, Type, buffer

_PLAIN_TYPES = {"int": INT, "bool": BOOL, "None": NOTHING}


class Program:
    def __init__(self, records: Records) -> None:
        self.records = records
        self._signatures: dict[FunctionType, Signature | None] = {}  # None while it is under way
        self._definitions: list[str] = []

    def add(self, function: FunctionType) -> Signature:
        signature = self._signatures.get(function)
        if signature is None:
            self._signatures[function] = None
            signature, definition = _Function(self, function).translate()
            self._signatures[function] = signature
            self._definitions.append(definition)
        return signature

    def callee(self, caller: Expressions, node: ast.Call, function: object) -> Signature:
        if not isinstance(function, FunctionType):
            caller.refuse(node, "this is not a function of the kernel")
        if self._signatures.get(function, True) is None:
            caller.refuse(node, "a chip's stack is too small for recursion")
        return self.add(function)

    def text(self) -> str:
        return "\n".join([PRELUDE, *self.records.definitions, *self._definitions]) + "\n"


class _Function(Expressions):
    def translate(self) -> tuple[Signature, str]:
        lines, first = inspect.getsourcelines(self.function)
        (node,) = ast.increment_lineno(ast.parse(textwrap.dedent("".join(lines))), first - 1).body
        if not isinstance(node, ast.FunctionDef) or node.decorator_list:
            self.refuse(node, "only a plain def is in the subset")
        given = node.args
        if given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs:
            self.refuse(node, "only plain arguments are in the subset")
        parameters = {each.arg: self._annotated(each, each.annotation) for each in given.args}
        self.variables.update(parameters)
        self._signature = signature = Signature(
            f"{self.function.__module__.rpartition('.')[2]}__{node.name}",
            list(parameters.values()),
            self.function.__defaults__ or (),
            self._annotated(node, node.returns),
        )
        body = self._block(node.body[ast.get_docstring(node) is not None :])
        if signature.result != NOTHING and not _returns(node.body):
            self.refuse(node, "this can end without returning a value")
        listed = ", ".join(kind.variable(name + "_") for name, kind in parameters.items())
        locals_ = "".join(
            f"{kind.variable(name + '_')} = 0;\n"
            for name, kind in self.variables.items()
            if name not in parameters
        )
        head = signature.result.variable(f"{signature.name}({listed or 'void'})")
        if self.function in self.function.__globals__.get("NOT_INLINED", ()):
            head = "__attribute__((noinline)) " + head
        return signature, f"static {head} {{\n{locals_}{body}}}"

    def _annotated(self, node: ast.AST, annotation: ast.expr | None) -> Type:
        name = ast.unparse(annotation) if annotation else ""
        if name in BUFFERS:
            return buffer(BUFFERS[name])
        if name in self.program.records.fields:
            return Type(name, record=True)
        if name not in _PLAIN_TYPES:
            self.refuse(node, "this needs a type of the subset")
        return _PLAIN_TYPES[name]

    def value(self, node: ast.expr) -> Value:
        value = super().value(node)
        self._signature.writes |= value.effect == WRITES
        return value

    def _block(self, statements: list[ast.stmt]) -> str:
        return "".join(self._statement(statement) + "\n" for statement in statements)

    def _statement(self, node: ast.stmt) -> str:  # noqa: RET503 - refuse() never returns
        match node:
            case ast.Assign(targets=[target]):
                return self._assign(node, target, node.value)
            case ast.AugAssign():
                if self.value(node.target).effect == WRITES:
                    self.refuse(node, "the target's call would be made twice")
                whole = ast.copy_location(ast.BinOp(node.target, node.op, node.value), node)
                return self._assign(node, node.target, whole)
            case ast.If():
                text = f"if ({self.condition(node.test).text}) {{\n{self._block(node.body)}}}"
                return text + (f" else {{\n{self._block(node.orelse)}}}" if node.orelse else "")
            case ast.While(orelse=[]):
                return f"while ({self.condition(node.test).text}) {{\n{self._block(node.body)}}}"
            case ast.For(target=ast.Name(), iter=ast.Call(func=ast.Name("range")), orelse=[]):
                return self._for(node)
            case ast.Return():
                value = self.value(node.value) if node.value else Value("", NOTHING)
                if not self._signature.result.accepts(value.type):
                    self.refuse(node, "this is not the type that the function returns")
                return f"return {value.text};"
            case ast.Expr(value=ast.Call()):
                return self.value(node.value).text + ";"
            case ast.Break() | ast.Continue():
                return ast.unparse(node) + ";"
            case ast.Pass():
                return ";"
        self.refuse(node, "this kind of statement is not in the subset")

    def _declare(self, name: str, kind: Type) -> None:
        self.variables.setdefault(name, INT if kind.number and kind != BOOL else kind)

    def _assign(self, node: ast.stmt, target: ast.expr, source: ast.expr) -> str:
        value = self.value(source)
        if isinstance(target, ast.Name) and value.type != NOTHING:
            self._declare(target.id, value.type)
        place = self.value(target)
        if not isinstance(target, ast.Name):
            if not place.type.number:
                self.refuse(node, "only a number can be stored")
            address = [self.value(part) for part in ast.iter_child_nodes(target) if _is_expr(part)]
            self.unordered(node, value, *address)
            self._signature.writes = True
        if not place.type.accepts(value.type):
            self.refuse(node, "a name keeps the type of its first value")
        return f"{place.text} = {value.text};"

    def _for(self, node: ast.For) -> str:
        assert isinstance(node.iter, ast.Call) and isinstance(node.target, ast.Name)
        bounds = [self.number(argument) for argument in node.iter.args]
        if len(bounds) == 1:
            bounds.insert(0, Value("0", INT))
        step = bounds[2].constant if len(bounds) == 3 else len(bounds) == 2
        self._declare(node.target.id, INT)
        if not step or node.iter.keywords or self.variables[node.target.id] != INT:
            self.refuse(node, "a range needs a constant step, and an integer to count with")
        # A counter of its own, since Python's loop takes no notice of changes to its variable.
        return (
            f"for (int32_t at = {bounds[0].text}, end = {bounds[1].text}; "
            f"at {'<' if step > 0 else '>'} end; at += {int(step)}) {{\n"
            f"{node.target.id}_ = at;\n{self._block(node.body)}}}"
        )


def _is_expr(node: ast.AST) -> TypeGuard[ast.expr]:
    return isinstance(node, ast.expr)


def _returns(block: list[ast.stmt]) -> bool:
    match block[-1] if block else None:
        case ast.Return():
            return True
        case ast.If(body=body, orelse=otherwise):
            return _returns(body) and _returns(otherwise)
        case ast.While(test=ast.Constant(True)) as loop:
            return not any(isinstance(node, ast.Break) for node in ast.walk(loop))
    return False
