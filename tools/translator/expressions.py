"""Python expressions as C ones that mean the same."""

import ast
from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn, Protocol

from . import Refusal
from .records import BOOL, INT, Records, Type

if TYPE_CHECKING:
    from types import FunctionType

OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
}
_COMPARISONS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_SIGNS: dict[type, str] = {ast.USub: "-", ast.Invert: "~"}
_BUILTINS = {"min": 2, "max": 2, "abs": 1, "int": 1}  # with their number of arguments
PRELUDE = """#include <stddef.h>
#include <stdint.h>
static inline int32_t py_min(int32_t a, int32_t b) { return b < a ? b : a; }
static inline int32_t py_max(int32_t a, int32_t b) { return b > a ? b : a; }
static inline int32_t py_abs(int32_t a) { return a < 0 ? -a : a; }
static inline int32_t py_int(int32_t a) { return a; }"""

# What working out an expression does to memory.
_READS = 1
WRITES = 2


@dataclass
class Dial:
    """Stands in for a constant that is being tuned. `text` is the C that reads it."""

    text: str


@dataclass
class Value:
    """A record is a pointer to it, and a buffer a pointer to its first element."""

    text: str
    type: Type
    effect: int = 0
    constant: int | None = None


@dataclass
class Signature:
    name: str
    parameters: list[Type]
    defaults: tuple[object, ...]
    result: Type
    writes: bool = False


class Callees(Protocol):
    """The rest of the program, as an expression needs it."""

    records: Records

    def callee(self, caller: "Expressions", node: ast.Call, function: object) -> Signature: ...


class Expressions:
    def __init__(self, program: Callees, function: "FunctionType") -> None:
        self.program = program
        self.function = function
        self.variables: dict[str, Type] = {}

    def refuse(self, node: ast.AST, why: str) -> NoReturn:
        where = f"{self.function.__code__.co_filename}:{getattr(node, 'lineno', 0)}"
        raise Refusal(f"{where}: {why}: {ast.unparse(node).splitlines()[0]}")

    def unordered(self, node: ast.AST, *values: Value) -> int:
        """The joint effect of operands that C may work out in any order."""
        effects = sorted(value.effect for value in values)
        if len(effects) > 1 and effects[-1] == WRITES and effects[-2]:
            self.refuse(node, "C does not keep Python's order here, so give the call its own line")
        return max(effects, default=0)

    def value(self, node: ast.expr) -> Value:
        method = getattr(self, "_" + type(node).__name__.lower(), None)
        if method is None:
            self.refuse(node, "this kind of expression is not in the subset")
        result: Value = method(node)
        return result

    def number(self, node: ast.expr) -> Value:
        value = self.value(node)
        if not value.type.number:
            self.refuse(node, "a number is needed")
        return value

    def condition(self, node: ast.expr) -> Value:
        """Where only truth matters, `and` and `or` may join any numbers."""
        if not isinstance(node, ast.BoolOp):
            return self.number(node)
        parts = [self.condition(part) for part in node.values]
        joined = (" && " if isinstance(node.op, ast.And) else " || ").join(p.text for p in parts)
        return Value(f"({joined})", BOOL, max(part.effect for part in parts))

    def _literal(self, node: ast.expr, number: object) -> Value:
        if not isinstance(number, int) or not -(1 << 31) < number < 1 << 31:
            self.refuse(node, "a constant must be an integer of 32 bits")
        return Value(f"({int(number)})", BOOL if isinstance(number, bool) else INT, 0, number)

    def _constant(self, node: ast.Constant) -> Value:
        return self._literal(node, node.value)

    def _name(self, node: ast.Name) -> Value:
        if node.id in self.variables:
            return Value(node.id + "_", self.variables[node.id])
        if node.id in self.function.__code__.co_varnames:
            self.refuse(node, "this is read above its first assignment")
        found = self.function.__globals__.get(node.id)
        return Value(found.text, INT) if isinstance(found, Dial) else self._literal(node, found)

    def _place(self, text: str, kind: Type, effect: int, reference: bool = False) -> Value:
        effect = max(effect, _READS if kind.number or reference else 0)
        return Value(f"(&{text})" if kind.record and not reference else text, kind, effect)

    def _attribute(self, node: ast.Attribute) -> Value:
        record = self.value(node.value)
        field = self.program.records.fields.get(record.type.name, {}).get(node.attr)
        if field is None:
            self.refuse(node, "there is no such field")
        return self._place(f"{record.text}->{node.attr}_", field[0], record.effect, field[1])

    def _subscript(self, node: ast.Subscript) -> Value:
        whole, index = self.value(node.value), self.number(node.slice)
        if whole.type.element is None:
            self.refuse(node, "only a buffer has elements")
        if index.constant is not None and not 0 <= index.constant < (whole.type.length or 1 << 31):
            self.refuse(node, "the index is outside the buffer")
        effect = self.unordered(node, whole, index)
        return self._place(f"{whole.text}[{index.text}]", whole.type.element, effect)

    def _binop(self, node: ast.BinOp) -> Value:
        sign = OPERATORS.get(type(node.op))
        if sign is None:
            self.refuse(node, "a Cortex-M0+ has no such operation")
        left, right = self.number(node.left), self.number(node.right)
        effect = self.unordered(node, left, right)
        if sign in ("<<", ">>") and not 0 <= (right.constant or 0) < (31 if sign == "<<" else 32):
            self.refuse(node, "the shift is negative, or leaves 32 bits")
        if left.constant is not None and right.constant is not None:
            return self._literal(node, eval(f"{left.text} {sign} {right.text}"))
        if sign == "<<":  # C leaves a negative number's shift undefined, but not its product
            return Value(f"({left.text} * (1 << {right.text}))", INT, effect)
        return Value(f"({left.text} {sign} {right.text})", INT, effect)

    def _unaryop(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            operand = self.condition(node.operand)
            return Value(f"(!{operand.text})", BOOL, operand.effect)
        operand = self.number(node.operand)
        text = f"({_SIGNS.get(type(node.op), '+')}{operand.text})"
        if operand.constant is not None:
            return self._literal(node, eval(text))
        return Value(text, INT, operand.effect)

    def _boolop(self, node: ast.BoolOp) -> Value:
        if any(self.value(part).type != BOOL for part in node.values):
            self.refuse(node, "Python gives an operand here and C gives 0 or 1, so compare first")
        return self.condition(node)

    def _compare(self, node: ast.Compare) -> Value:
        if any(type(op) not in _COMPARISONS for op in node.ops):
            self.refuse(node, "this comparison is not in the subset")
        operands = [self.number(part) for part in (node.left, *node.comparators)]
        effect = self.unordered(node, *operands, *operands[1:-1])  # C repeats the middle ones
        tests = [
            f"{left.text} {_COMPARISONS[type(op)]} {right.text}"
            for left, op, right in zip(operands, node.ops, operands[1:], strict=False)
        ]
        return Value(f"({' && '.join(tests)})", BOOL, effect)

    def _ifexp(self, node: ast.IfExp) -> Value:
        test, yes, no = self.condition(node.test), self.number(node.body), self.number(node.orelse)
        kind = BOOL if yes.type == no.type == BOOL else INT
        effect = max(test.effect, yes.effect, no.effect)
        return Value(f"({test.text} ? {yes.text} : {no.text})", kind, effect)

    def _call(self, node: ast.Call) -> Value:
        if not isinstance(node.func, ast.Name) or node.keywords or node.func.id in self.variables:
            self.refuse(node, "call a function by its name, without keywords")
        name = node.func.id
        if name not in self.function.__globals__ and _BUILTINS.get(name) == len(node.args):
            numbers = [self.number(argument) for argument in node.args]
            listed = ", ".join(number.text for number in numbers)
            return Value(f"py_{name}({listed})", INT, self.unordered(node, *numbers))
        callee = self.program.callee(self, node, self.function.__globals__.get(name))
        given = [self.value(argument) for argument in node.args]
        missing = len(callee.parameters) - len(given)
        if 0 < missing <= len(callee.defaults):
            given += [self._literal(node, default) for default in callee.defaults[-missing:]]
        if len(given) != len(callee.parameters) or not all(
            wanted.accepts(got.type) for wanted, got in zip(callee.parameters, given, strict=True)
        ):
            self.refuse(node, "the arguments do not fit the function")
        reads = 0 if all(kind.number for kind in callee.parameters) else _READS
        effect = max(self.unordered(node, *given), WRITES if callee.writes else reads)
        return Value(f"{callee.name}({', '.join(v.text for v in given)})", callee.result, effect)
