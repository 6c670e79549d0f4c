"""Turns a traceback from a compiled install back into the source's names and lines.

The board knows only each frame's module and function. The lines are those of that function which
could have led to the next frame, or raised the error; failing that, all of the function's.
"""

import ast
import re

from .files import moved_modules, shrunk, texts
from .rename import SHORT
from .trim import Function

_FRAME = re.compile(r'File "(glowpawn[\w.]*)"(?:, line \d+)?, in (\S+)')
_NAMELESS = {
    "<lambda>": ast.Lambda,
    "<listcomp>": ast.ListComp,
    "<genexpr>": ast.GeneratorExp,
    "<dictcomp>": ast.DictComp,
    "<setcomp>": ast.SetComp,
}


def explain(traceback: str) -> str:
    """Only the release that the board runs can do this. Other lines are left as they are."""
    sources, short = texts(), shrunk()[1]
    files = {f'File "{new}"': f'File "{old}"' for old, new in moved_modules().items()}
    lines = re.sub(r'File "_\d+"', lambda file: files.get(file[0], file[0]), traceback).splitlines()
    frames: dict[int, tuple[str, ast.Module]] = {}
    real: dict[str, str] = {}
    for index, line in enumerate(lines):
        if found := _FRAME.search(line):
            module = found[1] if found[1] in sources else found[1] + ".__init__"
            real = {}
            if module in sources:
                words = re.findall(r"\w+", sources[module])
                real = {short[word]: word for word in words if word in short}
                frames[index] = module, ast.parse(sources[module])
        lines[index] = _restore(line, real)
    for index, (module, tree) in frames.items():
        found = _FRAME.search(lines[index])
        if found:
            where = _where(tree, found[2], "".join(lines[index + 1 : index + 2]))
            frame = f'File "{module.replace(".", "/")}.py", {where}, in {found[2]}'
            lines[index] = lines[index].replace(found[0], frame)
    return "\n".join(lines)


def _restore(line: str, real: dict[str, str]) -> str:
    return SHORT.sub(lambda name: real.get(name[0], name[0]), line)


def _is(node: ast.AST, function: str) -> bool:
    if isinstance(node, Function | ast.ClassDef):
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
        return imports and frame[1].rpartition(".")[2] in re.findall(r"\w+", ast.unparse(node))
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
