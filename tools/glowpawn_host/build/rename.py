"""Gives private variables, attributes and arguments short names from one small pool.

MicroPython stores each distinct name once and never frees it, so `_0` serves a name in every
module for the price of one. Within a module a spelling is changed wherever it stands.
"""

import ast
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from itertools import count

from .trees import at_load, bound, read

_FIELDS = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name", ast.ClassDef: "name"}


def _first_free(taken: Container[str | None]) -> str:
    return next(name for name in map("_{}".format, count()) if name not in taken)


def members(tree: ast.AST) -> set[str]:
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    return {name for each in classes for name in bound(at_load(each))}


def share(private: set[str], meetings: Iterable[set[str]]) -> dict[str, str]:
    """A short name for each attribute. Two share one unless they are in the same meeting."""
    neighbours: dict[str, set[str]] = defaultdict(set)
    for meeting in meetings:
        for name in meeting & private:
            neighbours[name] |= meeting
    short: dict[str, str] = {}
    for name in sorted(private, key=lambda name: (-len(neighbours[name]), name)):
        short[name] = _first_free({short.get(other) for other in neighbours[name]})
    return short


def rename(tree: ast.Module, attributes: Mapping[str, str], kept: Container[str]) -> dict[str, str]:
    """Edits a module, and returns the new spelling of each of its variables."""
    short = {name: attributes.get(name, name) for name in members(tree)}
    for name in bound(at_load(tree)):
        if name not in short and name not in kept and name[:2] != "__":
            short[name] = _first_free(short.values())
    _respell([tree], short)
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            node.attr = attributes.get(node.attr, node.attr)
    return short


def rename_arguments(tree: ast.Module, keywords: Iterable[str]) -> None:
    for function in (n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.Lambda)):
        inside = list(ast.walk(function))
        declared = {name for node in inside if isinstance(node, ast.Global) for name in node.names}
        kept, new = {*keywords, *declared, *members(function)}, dict[str, str]()
        for name in (each.arg for each in function.args.args if each.arg not in kept):
            new[name] = _first_free({*bound(inside), *read(inside).values(), *new.values()})
        body = function.body if isinstance(function.body, list) else [function.body]
        _respell([*function.args.args, *body], new)


def _respell(trees: Iterable[ast.AST], new: Mapping[str, str]) -> None:
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.alias):
            node.asname = new.get(node.asname or node.name, node.asname)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]
        elif field := "name" if isinstance(node, ast.ExceptHandler) else _FIELDS.get(type(node)):
            setattr(node, field, new.get(getattr(node, field), getattr(node, field)))
