"""Gives the firmware's own names short ones from a pool that all modules share.

MicroPython stores each distinct name once and never frees it, so `_0` serves a name in every
module for the price of one. A name has the same short one wherever it stands, and two names share
one only if they can never meet in a module or an object. A name stays as it is unless the source
shows every use of it.
"""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count

from .. import HostError
from .exposure import inner_names, on_self, whole_words
from .trim import Function, Trees, bindings, reaches_by_name, words_in_strings

_PRIVATE = re.compile(r"_[A-Za-z]\w*")
SHORT = re.compile(r"\b_\d+_?\b")  # `_0` in place of a name, `_0_` in place of an argument
_LOOK_UPS = ("getattr", "hasattr", "setattr", "delattr")
_FIELDS = {ast.Name: "id", ast.Attribute: "attr", ast.arg: "arg", ast.alias: "asname"}
_FIELDS |= dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef), "name")
_FIELDS[ast.ExceptHandler] = "name"


def _names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if type(node) in _FIELDS and (name := getattr(node, _FIELDS[type(node)])):
            yield name
        if isinstance(node, ast.alias):
            yield node.name


def _substitute(tree: ast.AST, new: dict[str, str], kinds: tuple[type, ...]) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.alias) and ast.alias in kinds:
            node.name = new.get(node.name, node.name)
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]
        elif isinstance(node, kinds) and getattr(node, field := _FIELDS[type(node)]) in new:
            setattr(node, field, new[getattr(node, field)])


def _members(classes: list[ast.ClassDef]) -> set[str]:
    """The names that these classes may put in themselves or their objects."""
    found: set[str] = set()
    for node in (node for owner in classes for node in owner.body):
        found.update(each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute))
        found.update([node.name] if isinstance(node, Function) else bindings(node))
    return found


class _Survey:
    """Finds `kept`, the private names that must stay, and `meetings`, the sets that must differ.

    `untouched` are the names, private or not, that the code may read or look up as it runs.
    """

    def __init__(self, trees: Trees, data_words: set[str]) -> None:
        self.kept = set(data_words)
        self.untouched: set[str] = set()
        self.meetings: list[set[str]] = []
        self._classes = defaultdict(list)
        nodes = {module: list(ast.walk(tree)) for module, tree in trees.items()}
        everything = [node for each in nodes.values() for node in each]
        for node in everything:
            if isinstance(node, ast.ClassDef):
                self._classes[node.name].append(node)
                self.kept.add(node.name)  # errors and `repr` show it
            elif isinstance(node, ast.alias):
                self.kept.update(node.name.split("."))
        self.keywords = whole_words(everything)  # what may name an argument in a call
        self.kept |= self.keywords | words_in_strings(everything)
        self._lineages = [self._lineage(each) for same in self._classes.values() for each in same]
        self.meetings += [_members(lineage) for lineage in self._lineages]
        for module, tree in trees.items():
            self._examine(module, tree, nodes[module])
        if any(_reads_a_functions_name(node) for node in everything):
            self.untouched.update(_functions_passed_on(everything))

    def _lineage(self, owner: ast.ClassDef) -> list[ast.ClassDef]:
        """A class, and every class that bears the name of one of its ancestors."""
        lineage, foreign = [owner], False
        for each in lineage:
            for base in map(ast.unparse, each.bases):
                parents = self._classes.get(base.rpartition(".")[2], [])
                lineage += [parent for parent in parents if parent not in lineage]
                foreign |= not parents and not hasattr(builtins, base)
        if foreign:  # a class that is not in sight may use any name, or be any of ours
            self.untouched |= _members(lineage)
        return lineage

    def _examine(self, module: str, tree: ast.Module, nodes: list[ast.AST]) -> None:
        names = set(_names(tree))
        if taken := sorted(filter(SHORT.fullmatch, names)):
            raise HostError(f"{module}: the build keeps names like {taken[0]} for itself")
        self.meetings.append(names)
        if reaches_by_name(tree):
            self.untouched |= names
        classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        in_a_class = {node for owner in classes for node in ast.walk(owner)}
        for node in nodes:
            if isinstance(node, ast.Attribute):
                if not (on_self(node.value) and node in in_a_class):
                    self.kept.add(node.attr)
            elif isinstance(node, Function) and not _PRIVATE.fullmatch(node.name):
                self.kept.update(bindings(node.args))
            elif isinstance(node, ast.Call) and _is_computed_look_up(node):
                self._keep_computed(module, node, nodes, classes)

    def _keep_computed(
        self, module: str, call: ast.Call, nodes: list[ast.AST], classes: list[ast.ClassDef]
    ) -> None:
        """`getattr(self, "_" + command)` can reach any name of that family that starts so."""
        if on_self(call.args[0]):
            related = [each for line in self._lineages if set(line) & set(classes) for each in line]
            starts = tuple(word for word in words_in_strings(nodes) if word.startswith("_"))
            self.untouched.update(name for name in _members(related) if name.startswith(starts))
        elif isinstance(call.args[1], ast.BinOp | ast.Call):
            raise HostError(
                f"{module}, line {call.lineno}: the build shortens names, so it cannot "
                "follow one that is put together for another object: write each one out"
            )


def _is_computed_look_up(call: ast.Call) -> bool:
    looks_up = isinstance(call.func, ast.Name) and call.func.id in _LOOK_UPS
    return looks_up and len(call.args) > 1 and not isinstance(call.args[1], ast.Constant)


def _reads_a_functions_name(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute) and node.attr == "__name__":
        return not ast.unparse(node.value).startswith("type(")
    return isinstance(node, ast.Call) and "'__name__'" in map(ast.unparse, node.args)


def _functions_passed_on(nodes: list[ast.AST]) -> set[str]:
    """Those that are decorated, or used otherwise than by calling them."""
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    values = {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in nodes
        if isinstance(node, ast.Name | ast.Attribute) and node not in called
    }
    functions = (node for node in nodes if isinstance(node, Function))
    return {each.name for each in functions if each.decorator_list or each.name in values}


def _shorten_arguments(tree: ast.Module, keywords: set[str], inner: bool) -> None:
    """Renames arguments that no call gives by name: a private function's, or any if `inner`."""
    blocks = [tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))]
    statements = [node for block in blocks for node in block]
    aliased = {ast.unparse(node.value) for node in statements if isinstance(node, ast.Assign)}
    for function in statements:
        if not isinstance(function, Function) or not (inner or _PRIVATE.fullmatch(function.name)):
            continue
        inside = [node for statement in function.body for node in ast.walk(statement)]
        if function.name in aliased or any(isinstance(n, ast.ClassDef) for n in inside):
            continue
        kept = keywords | {"self"}
        for node in inside:
            if isinstance(node, Function | ast.ExceptHandler | ast.alias):
                kept = kept | set(bindings(node))
            elif isinstance(node, ast.Global):
                kept = kept | set(node.names)
        given = function.args
        arguments = [a for a in given.posonlyargs + given.args if a.arg not in kept]
        new = {argument.arg: f"_{index}_" for index, argument in enumerate(arguments)}
        for node in [*arguments, *function.body]:
            _substitute(node, new, (ast.Name, ast.arg))


def rename(trees: Trees, data_words: set[str], inner: Collection[str] = ()) -> dict[str, str]:
    """Edits the trees, and returns the short name of each that it changed.

    No code but these trees' uses the `inner` modules, so their public names may change too.
    """
    survey, own = _Survey(trees, data_words), inner_names(trees, inner)
    neighbours: dict[str, set[str]] = defaultdict(set)
    for meeting in survey.meetings:
        private = set(filter(_PRIVATE.fullmatch, meeting)) - survey.kept
        names = (private | meeting & own) - survey.untouched
        for name in names:
            neighbours[name] |= names
    short: dict[str, str] = {}
    for name in sorted(neighbours, key=lambda name: (-len(neighbours[name]), name)):
        taken = {short.get(other) for other in neighbours[name]}
        short[name] = next(each for each in map("_{}".format, count()) if each not in taken)
    for module, tree in trees.items():
        if not reaches_by_name(tree):
            _shorten_arguments(tree, survey.keywords, module in inner)
        _substitute(tree, short, tuple(_FIELDS))
    return short
