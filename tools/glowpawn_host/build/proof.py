"""Proves from mypy's types which attributes belong to the firmware's own classes alone.

An attribute is private only if every object that it is ever used on has one of those classes. So
nothing is private that is used on `Any`, on a protocol or on another library's object.
"""

import ast
import os
from collections.abc import Collection, Mapping

from mypy import build, nodes, types
from mypy.modulefinder import BuildSource
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions

from .. import HostError
from .trees import Trees, module_of

_LOOK_UPS = ("getattr", "hasattr", "setattr", "delattr", "vars", "dir")


class Proof:
    """`families` has the attributes of each class, and `kept` the names that are not private."""

    def __init__(self, texts: Mapping[str, str], trees: Trees, public: Collection[str]) -> None:
        """Our classes are those of `trees`. Users may call and subclass the `public` modules'."""
        options = Options()
        options.preserve_asts = options.export_types = options.check_untyped_defs = True
        options.incremental, options.cache_dir, options.python_executable = False, os.devnull, None
        result = build.build([BuildSource(p, module_of(p), texts[p]) for p in texts], options)
        symbols = (each.node for name in trees for each in result.files[name].names.values())
        classes = [each for each in symbols if isinstance(each, nodes.TypeInfo)]
        self.families = {
            each: {name for base in each.mro[:-1] for name in base.names}
            for each in classes
            if each.module_name in trees and not each.is_protocol
        }
        self.kept, self._types = set[str](), result.types
        for each, names in self.families.items():
            if each.module_name in public or any(x not in self.families for x in each.mro[:-1]):
                self.kept |= {each.name, *(name for name in names if name[0] != "_")}
        for module, tree in trees.items():
            proved = {self._examine(module, x) for x in get_subexpressions(result.files[module])}
            uses = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
            places = {(node.attr, node.end_lineno, node.end_col_offset) for node in uses}
            self.kept |= {place[0] for place in places if place not in proved}

    def _examine(self, module: str, node: nodes.Expression) -> object:
        """Notes what an expression gives away. If it is a proved attribute, returns its place."""
        match node:
            case nodes.CallExpr(callee=nodes.NameExpr(name=name)) if name in _LOOK_UPS:
                if node.args[1:] and isinstance(node.args[1], nodes.StrExpr):
                    self.kept.add(node.args[1].value)
                elif node.args:
                    self._look_into(module, node.args[0])
            case nodes.MemberExpr(name="__dict__" | "__name__"):
                self._look_into(module, node.expr)
            case nodes.CallExpr() if self._is_foreign(node.callee):  # it may call their methods
                given = {each for argument in node.args for each in self._classes(argument)}
                self.kept |= {name for name in self._names(given) if name[0] != "_"}
            case nodes.SuperExpr():
                return node.name, node.end_line, node.end_column
            case nodes.MemberExpr():
                if all(
                    x and node.name in self.families.get(x, ()) for x in self._classes(node.expr)
                ):
                    return node.name, node.end_line, node.end_column
        return None

    def _is_foreign(self, callee: nodes.Expression) -> bool:
        if isinstance(callee, nodes.MemberExpr):
            owners = (each for each in self._classes(callee.expr) if each not in self.families)
            return any(each is None or each.module_name != "builtins" for each in owners)
        return isinstance(types.get_proper_type(self._types.get(callee)), types.AnyType)

    def _look_into(self, module: str, node: nodes.Expression) -> None:
        classes = self._classes(node)
        if any(each is None or each.is_protocol or not each.bases for each in classes):
            raise HostError(
                f"{module}, line {node.line}: the build shortens names, so it must know the class "
                "of an object whose names are looked up: give the object a type"
            )
        self.kept |= self._names(classes)

    def _names(self, classes: Collection[nodes.TypeInfo | None]) -> set[str]:
        """Those that an object of these classes, or of their subclasses, may show."""
        heirs = (x for x in self.families if any(base in classes for base in x.mro[:-1]))
        return {name for each in heirs for name in (each.name, *self.families[each])}

    def _classes(self, node: nodes.Expression) -> list[nodes.TypeInfo | None]:
        """Each class that a value may have, or may be. None stands for one that is not known."""
        found: list[nodes.TypeInfo | None] = []
        for kind in types.flatten_nested_unions([self._types.get(node, types.UninhabitedType())]):
            match kind := types.get_proper_type(kind):
                case types.Instance(type=each) | types.TypeType(item=types.Instance(type=each)):
                    found.append(each)
                case types.FunctionLike() if kind.is_type_obj():
                    found.append(kind.type_object())
                case _:
                    found += [] if isinstance(kind, types.NoneType) else [None]
        return found or [None]
