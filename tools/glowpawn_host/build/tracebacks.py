"""Turns a traceback from a compiled install back into the source's names and lines.

The board knows only each frame's module and function. The lines are those of that function which
could have led to the next frame, or raised the error; failing that, all of the function's.
"""

import ast
import re

from .files import build
from .sources import texts
from .trees import module_of

_FRAME = re.compile(r'File "(glowpawn[\w.]*|_\d+)"(?:, line \d+)?, in (\S+)')
_NAMELESS = {
    "<lambda>": ast.Lambda,
    "<listcomp>": ast.ListComp,
    "<genexpr>": ast.GeneratorExp,
    "<dictcomp>": ast.DictComp,
    "<setcomp>": ast.SetComp,
}


def explain(traceback: str) -> str:
    """Only the release that the board runs can do this. Other lines are left as they are."""
    shrunk, sources = build().shrunk, texts()
    paths = {module_of(path): path for path in sources}
    modules = {new: old for old, new in shrunk.places.items()}
    lines, following = [], ""
    for line in reversed(traceback.splitlines()):  # a frame's line is known by what follows it
        found = _FRAME.search(line)
        module = modules.get(found[1], found[1]) if found else ""
        if found and module in paths:
            tree = ast.parse(sources[paths[module]])
            real = {new: old for (home, old), new in shrunk.names.items() if home == module}
            function = real.get(found[2], found[2])
            where = _where(tree, function, following)
            line = line.replace(found[0], f'File "{paths[module]}", {where}, in {function}')
        lines.append(following := line)
    return "\n".join(reversed(lines))


def _is(node: ast.AST, function: str) -> bool:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name == function
    return type(node) is (ast.Module if function == "<module>" else _NAMELESS.get(function))


def _leads_to(node: ast.AST, following: str) -> bool:
    """Whether this could be the step to `following`: the next frame, or the error."""
    frame = re.search(r'File "(.*?)".*, in (\S+)', following)
    if not frame:
        raised = ast.unparse(node).removeprefix("raise ") if isinstance(node, ast.Raise) else ""
        return bool(raised) and raised.partition("(")[0] == following.partition(":")[0].strip()
    if frame[2] == "<module>":
        imports = isinstance(node, ast.Import | ast.ImportFrom)
        return imports and module_of(frame[1]).rpartition(".")[2] in re.findall(
            r"\w+", ast.unparse(node)
        )
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).rpartition(".")[2] == frame[2]
    return type(node) is _NAMELESS.get(frame[2])


def _where(tree: ast.Module, function: str, following: str) -> str:
    scopes = [node for node in ast.walk(tree) if _is(node, function)]
    steps = [node for scope in scopes for node in ast.walk(scope) if _leads_to(node, following)]
    if numbers := sorted({getattr(node, "lineno", 0) for node in steps}):
        return "line " + " or ".join(map(str, numbers))
    spans = [f"{n.lineno}-{n.end_lineno}" for n in scopes if isinstance(n, ast.stmt | ast.expr)]
    return "lines " + " or ".join(spans) if spans else "line ?"
