"""Finds the names that only the firmware itself uses, so that the build may shorten them."""

import ast
import builtins
import io
from array import array
from collections.abc import Collection, Iterator
from types import GeneratorType

from .trim import Function, Trees

# What these modules return is of the built-in types, whose members are all known here.
_PLAIN = {"array", "binascii", "gc", "json", "math", "random", "struct", "time"}
_TYPES = (str, bytes, bytearray, memoryview, list, dict, set, int, float, range, property, array)
_BUILT_IN = {
    name
    for each in (builtins, *_TYPES, GeneratorType, io.FileIO, OSError, StopIteration)
    for name in dir(each)
} | {"self", "const"}


def on_self(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def whole_words(nodes: Collection[ast.AST]) -> set[str]:
    """The keywords of calls, and the strings that could stand for a keyword or an attribute."""
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
    texts |= {node.arg for node in nodes if isinstance(node, ast.keyword)}
    return {text for text in texts if isinstance(text, str) and text.isidentifier()}


def _defined(tree: ast.AST) -> Iterator[str]:
    """What a module or a class has as members, apart from those that it imports."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, Function):
            yield node.name
            attributes = (each for each in ast.walk(node) if isinstance(each, ast.Attribute))
            yield from (each.attr for each in attributes if isinstance(each.ctx, ast.Store))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.ClassDef):
            yield node.name
            yield from _defined(node)
        elif not isinstance(node, ast.Lambda | ast.comprehension):
            yield from _defined(node)


def _outside_imports(tree: ast.Module) -> Iterator[tuple[str, ast.alias]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((each.name, each) for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from ((node.module or "", each) for each in node.names)


def _fixed(tree: ast.Module, near_pins: bool) -> Iterator[str]:
    """The names that this module may use on something that is not the firmware's own."""
    imports = list(_outside_imports(tree))
    outsiders = {each.asname or each.name for _, each in imports}
    yield from outsiders | {each.name for _, each in imports}
    has_strangers = near_pins or any(module not in _PLAIN for module, _ in imports)
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and not on_self(node.value):
            # What is stored from outside may land in an object of any class.
            stored = not isinstance(node.ctx, ast.Load)
            if has_strangers or stored or ast.unparse(node).partition(".")[0] in outsiders:
                yield node.attr
        elif isinstance(node, ast.ClassDef):
            bases = {ast.unparse(base).partition(".")[0] for base in node.bases}
            if bases & outsiders:
                yield from _defined(node)
            if any(base.endswith(("Error", "Exception")) for base in bases):
                yield node.name  # a traceback shows it


def inner_names(trees: Trees, inner: Collection[str]) -> set[str]:
    """Those that nothing but the package's own code sees, if only it uses the `inner` modules."""
    found: set[str] = set()
    fixed = _BUILT_IN | {part for module in trees for part in module.split(".")}
    # Drivers hand pins to one another, so any of them may call a pin's methods.
    drivers = {
        module.rpartition(".")[0]
        for module, tree in trees.items()
        if any(name == "machine" for name, _ in _outside_imports(tree))
    }
    for module, tree in trees.items():
        fixed |= whole_words(list(ast.walk(tree)))
        fixed.update(_fixed(tree, module.rpartition(".")[0] in drivers))
        found.update(_defined(tree))
        if module not in inner:
            arguments = [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
            aliases = [node for node in ast.walk(tree) if isinstance(node, ast.alias)]
            fixed.update(each.name for each in aliases if each.name == each.asname)  # passed on
            fixed.update(arguments, (name for name in _defined(tree) if name[0] != "_"))
    return {name for name in found - fixed if name[:2] != "__"} if inner else set()
