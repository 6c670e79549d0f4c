"""Writes the firmware's index.txt from every feature.py. `glowpawn/declare.py` gives the rows."""

from collections.abc import Iterator
from dataclasses import astuple, replace
from importlib import import_module
from pathlib import Path

import glowpawn
from glowpawn.declare import WIRING, Command, Entry, Feature, Setting
from glowpawn.features import CHUNK

PACKAGE = Path(glowpawn.__file__).parent
PATH = PACKAGE / "index.txt"
_HEADING = "Written by make index from each feature.py."
_LONGEST_LABEL = 19

Row = tuple[object, ...]


def features() -> list[Feature]:
    paths = sorted(PACKAGE.rglob("feature.py"))
    names = (".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in paths)
    return sorted((import_module(name).FEATURE for name in names), key=lambda each: each.order)


def _field(value: object) -> str:
    if callable(value):
        module, name = value.__module__, getattr(value, "__name__", "")
        if getattr(import_module(module), name, None) is not value or module.endswith(".feature"):
            raise ValueError(f"{module}: {name} must be a named function outside feature.py")
        return f"{module}:{name}"
    text = "..".join(map(str, value)) if isinstance(value, tuple) else str(value or "")
    if not text.isprintable():
        raise ValueError(f"{text!r} has a control character")
    return text


def _command(kind: str, command: Command, feature: Feature) -> Row:
    name = command.usage.split()[0]
    if not (name.isalpha() and name.islower()):
        raise ValueError(f"a command's name is small letters, unlike {name!r}")
    flags = "a" * command.at_once + "l" * command.long + "q" * command.quick
    displaced = " ".join(map(_field, feature.displaces))
    return kind, name, command.usage, command.help, flags, command.action, displaced


def _with_choices(setting: Setting) -> Setting:
    words = setting.rule if isinstance(setting.rule, str) else ""
    return replace(setting, choices=setting.choices or words)


def _menu(entries: list[Entry]) -> Iterator[Entry]:
    """Each entry, after one for each page on the way to it that has not been named before."""
    named = set()
    for entry in entries:
        if len(entry.label) > _LONGEST_LABEL:
            raise ValueError(f"the label {entry.label!r} is over {_LONGEST_LABEL} characters")
        if callable(entry.action):
            entry = Entry(f"{entry.page}/{entry.label}".lstrip("/"), "", entry.action)
        titles = entry.page.split("/") if entry.page else []
        for depth, title in enumerate(titles):
            page = "/".join(titles[: depth + 1])
            if page not in named:
                named.add(page)
                needs = {each.needs for each in entries if each.page == page}
                shared = needs.pop() if len(needs) == 1 else ""
                yield Entry("/".join(titles[:depth]), title, ">" + page, needs=shared)
        named.add(str(entry.action).removeprefix(">"))
        yield entry


def _rows(declared: list[Feature]) -> Iterator[Row]:
    """What is looked up most often comes first."""
    settings = [_with_choices(setting) for each in declared for setting in each.settings]
    yield from (("default", each.name, each.default) for each in settings)
    for each in declared:
        yield from (_command("command", command, each) for command in each.commands)
    for each in declared:
        yield from (_command("request", request, each) for request in each.requests)
    yield from (("setting", *astuple(each)) for each in settings)
    yield from (("start", *astuple(start)) for each in declared for start in each.starts)
    entries = [entry for each in declared for entry in each.menu]
    entries += [
        Entry("Settings/" + each.group, each.label, "=" + each.name, needs=each.needs)
        for each in settings
        if each.choices and each.group != WIRING
    ]
    yield from (("entry", *astuple(each)) for each in _menu(entries))


def text(declared: list[Feature]) -> str:
    rows = [[_field(value) for value in row] for row in _rows(declared)]
    keys = [" ".join(row[:2]) for row in rows if row[0] in ("command", "request", "setting")]
    if twice := {key for key in keys if keys.count(key) > 1}:
        raise ValueError(f"the {twice.pop()} is declared twice")
    lines = [_HEADING, *map("\t".join, rows)]
    if len((longest := max(lines, key=len)).encode()) > CHUNK // 2:
        raise ValueError(f"a row is over {CHUNK // 2} bytes: {longest[:40]}")
    return "\n".join(lines) + "\n"


def write() -> None:
    PATH.write_text(text(features()), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write()
