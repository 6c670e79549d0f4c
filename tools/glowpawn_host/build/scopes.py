"""Tells a module's own variables from the local ones that are spelled alike."""

import ast
from collections.abc import Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_Scope = Function | ast.Lambda | ast.ClassDef | _Comprehension


def bound(node: ast.AST) -> str | None:
    """The name to which this one node gives a value, or which it deletes."""
    match node:
        case ast.Name(ctx=ast.Store() | ast.Del()):
            return node.id
        case ast.arg():
            return node.arg
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
    return node.name if isinstance(node, Function | ast.ClassDef | ast.ExceptHandler) else None


def _outer_parts(scope: ast.AST) -> list[ast.AST]:
    """What is written in a scope's head but evaluated outside it."""
    if isinstance(scope, _Comprehension):
        return [scope.generators[0].iter]
    parts = [*getattr(scope, "decorator_list", ()), *getattr(scope, "bases", ())]
    if isinstance(scope, Function | ast.Lambda):
        parts += [*scope.args.defaults, *filter(None, scope.args.kw_defaults)]
    return parts


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run in this very scope. Inner scopes are given, but not their insides."""
    outside, waiting = _outer_parts(scope), list(ast.iter_child_nodes(scope))
    for node in waiting:
        if node not in outside:
            yield node
            waiting += (
                _outer_parts(node) if isinstance(node, _Scope) else ast.iter_child_nodes(node)
            )


def global_nodes(
    scope: ast.AST, hidden: frozenset[str] = frozenset(), loading: bool = True
) -> Iterator[tuple[ast.AST, str, bool]]:
    """Each node that reads or binds a module's variable; its name; whether it runs on import."""
    nodes = list(own_nodes(scope))
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    local = set() if isinstance(scope, ast.Module) else set(filter(None, map(bound, nodes)))
    here = (hidden | local) - declared
    for node in nodes:
        name = node.id if isinstance(node, ast.Name) else bound(node)
        if name and name not in here:
            yield node, name, loading
        if isinstance(node, _Scope):
            inner = hidden if isinstance(scope, ast.ClassDef) else here
            deferred = isinstance(node, Function | ast.Lambda)
            yield from global_nodes(node, inner, loading and not deferred)
