"""Turns the firmware's source into source that does the same in less heap."""

import ast
import builtins
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from types import GeneratorType

from .. import HostError
from .imports import imported, link, parse
from .proof import Proof
from .rename import members, rename, rename_arguments, share
from .trees import Member, Trees, at_load, bound, module_of, read
from .trim import Untyped, fold_constants

_BY_NAME = {"globals", "locals", "eval"}
_BY_PLACE = {"__file__", "__name__", "__path__"}
_PYTHONS_OWN = {name for each in (builtins, dict, GeneratorType) for name in dir(each)}


@dataclass
class Plan:
    """What the source cannot show. Each field holds modules' dotted names, unless it says more."""

    public: Collection[str] = ()  # users import these
    in_place: Collection[str] = ()  # these are imported by a name that the build does not see
    foreign: Collection[str] = ()  # objects that other code makes stand in for these ones' objects
    on_demand: Collection[str] = ()
    references: Collection[Member] = ()  # what data files and main.py refer to


@dataclass
class Shrunk:
    trees: Trees  # by the name that each has in the source
    exports: dict[str, list[str]]  # of each public module
    places: dict[str, str] = field(default_factory=dict)  # a module's name on a board
    names: dict[Member, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    constants: dict[str, dict[str, int]] = field(default_factory=dict)

    def built(self, module: str, name: str = "") -> Member:
        """What a module's variable is called on a board. A module has "" for its variable."""
        if f"{module}.{name}" in self.trees:
            module, name = f"{module}.{name}", ""
        return self.places.get(module, module), self.names.get((module, name), name)

    def stand_in(self, module: str, exports: list[str]) -> str:
        """The source of a module that offers a moved one's names under their own spelling."""
        values = self.constants[module]
        return f"__import__({self.built(module)[0]!r})\n" + "\n".join(
            f"{name} = {values[name]}"
            if name in values
            else "from {} import {} as {}".format(*self.built(module, name), name)
            for name in exports
        )


def shrink(texts: Mapping[str, str], plan: Plan, debug: bool = False) -> Shrunk:
    """`texts` is by path, and may hold stubs. With `debug`, nothing is renamed or moved."""
    parsed = {module_of(path): parse(path, texts[path]) for path in texts if path.endswith(".py")}
    trees = {module: tree for module, (tree, _) in parsed.items()}
    if unknown := set(plan.on_demand) - set(trees):
        raise HostError(f"there is no module {min(unknown)} to load on demand")
    for tree in trees.values():
        Untyped({}).visit(tree)
    result = Shrunk(trees, {module: _exports(trees[module]) for module in plan.public})
    wanted = {*plan.references, *(x for tree in trees.values() for x in imported(tree).values())}
    wanted |= {(module, name) for module, names in result.exports.items() for name in names}
    words = {module: set(read(ast.walk(tree)).values()) for module, tree in trees.items()}
    # Any variable of an exposed module may be reached in a way that the source does not show.
    whole = {".".join(each).removesuffix(".*") for each in wanted} | set(plan.in_place)
    exposed = {module for module in trees if debug or module in whole or words[module] & _BY_NAME}
    result.constants = fold_constants(trees, exposed)
    if not debug:
        free = [x for x in trees if x not in plan.in_place and not words[x] & _BY_PLACE]
        # The lowest numbers are attributes' names too, so they go to modules that are ever loaded.
        free.sort(key=lambda module: module in plan.foreign or not trees[module].body)
        result.places = {module: f"_{number}" for number, module in enumerate(free)}
        keywords = _shorten(result, texts, plan, exposed)
    on_demand = [result.built(module)[0] for module in plan.on_demand]
    for module, tree in trees.items():
        passed_on = {result.built(*each)[1] for each in wanted if each[0] == module}
        left = parsed[module][1].union(imported(tree).values() if words[module] & _BY_NAME else ())
        link(tree, left, passed_on, on_demand, result.built)
        if not debug:
            rename_arguments(tree, keywords)
        ast.fix_missing_locations(tree)
    return result


def _exports(tree: ast.Module) -> list[str]:
    """The public names that a module defines, or passes on with `as`."""
    given = (node for node in at_load(tree) if getattr(node, "asname", True))
    names = set(bound(given)) - members(tree) | set(bound(tree.body))
    return sorted(name for name in names if name[0] != "_" and name != "TYPE_CHECKING")


def _shorten(result: Shrunk, texts: Mapping[str, str], plan: Plan, exposed: set[str]) -> set[str]:
    """Renames variables and attributes. Returns the names by which arguments may be given."""
    trees, public = result.trees, set(plan.public)
    for module, exports in result.exports.items():
        public |= {home for home, name in imported(trees[module]).values() if name in exports}
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    if taken := [name for name in bound(nodes) if re.fullmatch(r"_\d+", name)]:
        raise HostError(f"the build keeps names like {taken[0]} for itself")
    keywords = {"self", *(node.arg or "**" for node in nodes if isinstance(node, ast.keyword))}
    keywords |= {n.arg for x in public for n in ast.walk(trees[x]) if isinstance(n, ast.arg)}
    if "**" in keywords:  # then any string may name an argument
        keywords |= {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
    ours = {module: tree for module, tree in trees.items() if module not in plan.foreign}
    proof = Proof(texts, ours, public)
    kept = proof.kept | keywords | _PYTHONS_OWN
    kept.update(*(bound(at_load(trees[module])) for module in exposed))
    kept.update(bound(n for n in nodes if isinstance(n, ast.alias) and "." in n.name))
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        kept |= members(function)  # mypy's view of a module leaves out these classes
    families = list(proof.families.values())
    private = {name for each in families for name in each if name[:2] != "__"} - kept
    result.attributes = share(private, families + list(map(members, ours.values())))
    for module, tree in trees.items():
        short = rename(tree, result.attributes if module in ours else {}, kept)
        result.names |= {(module, name): new for name, new in short.items()}
    return keywords
