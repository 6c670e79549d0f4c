"""Loads code when it is needed, and forgets it when it is not.

MicroPython holds a module's code in the heap, and all of Glowpawn at once would leave no room for
a hash table. The core is resident. A feature is loaded through a reference in the index, and the
build makes the modules of its `on_demand.txt` load at the moment of use. `shed` forgets all of
these except what a held object needs, so they must keep no state outside their objects.
"""

import gc
import sys

from .portable import const, free_memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ROOMY = const(1 << 20)  # with this much free, as on a computer, nothing need be forgotten
_SPACIOUS = const(100 << 10)  # with this much free at the start, idle code may linger
_SPARE = const(16 << 10)  # for as long as this much stays free
# Bytes allocated between collections. One takes a Pico 20 ms. But garbage that lies among lasting
# code leaves gaps, so a small heap is collected very often while features are being loaded.
_SPACIOUS_GARBAGE = const(32 << 10)
_GARBAGE = const(10 << 10)
_GARBAGE_IN_LOADING = const(1 << 10)
_BUILT_IN = "array binascii hashlib json os random struct time"

_collect_every = getattr(gc, "threshold", int)
_resident: set[str] = set()
_held: dict[object, list[str]] = {}
_left = [0, 0]  # how many modules the last `shed` left, and the last `tidy`
_spacious: list[bool] = []


def resolve(reference: str) -> "Any":
    """The function or class that the index names as `module:name`."""
    module, name = reference.split(":")
    return getattr(__import__(module, None, None, ("",)), name)


def keep_loaded() -> None:
    """Makes every module that is loaded now resident."""
    if (free_memory() or _ROOMY) < _ROOMY:
        for name in _BUILT_IN.split():  # or each import would first search the flash for them
            sys.modules[name] = __import__(name)
        _resident.update(sys.modules)


def settle() -> None:
    """Notes whether the heap is spacious. Call it before and after the parts are attached."""
    shed()
    _spacious[:] = [True] * ((free_memory() or 0) > _SPACIOUS)


def prepare() -> None:
    """Clears the heap for code that will last. A small one is then kept packed until `tidy`."""
    shed()
    free_memory()  # which collects
    if _resident and not _spacious:
        _collect_every(_GARBAGE_IN_LOADING)


def hold(owner: object) -> None:
    """Keeps the modules that this object's code imports, until `release`.

    They are alive anyway. A second copy would waste memory, and its classes would be other types.
    """
    names: list[str] = []
    groups: list[Any] = [(owner,)] if _resident else []
    while groups:
        for value in groups.pop():
            if isinstance(value, (int, str, bytes, tuple)):
                continue
            scope = getattr(value, "__globals__", None)
            name = scope["__name__"] if scope else getattr(value, "__module__", "")
            if name in sys.modules and name not in names and name not in _resident:
                names.append(name)
                groups.append(sys.modules[name].__dict__.values())
    if names:
        _held[owner] = names


def release(owner: object) -> None:
    _held.pop(owner, None)
    _left[0] = 0


def tidy(idle: bool, tight: bool = False) -> None:
    """Sheds, unless free memory is lying `idle` and the next move might load the same again.

    A `tight` heap is kept packed, or small objects would split the block that the table needs.
    """
    if _resident:
        usual = _GARBAGE_IN_LOADING if tight else _GARBAGE
        _collect_every(_SPACIOUS_GARBAGE if _spacious else usual)
    if not (idle and _spacious):
        shed()
    elif len(sys.modules) > _left[1]:
        if (free_memory() or 0) < _SPARE:
            shed()
        _left[1] = len(sys.modules)


def shed() -> None:
    """Never call this while a module is half way through being imported."""
    if not _resident or len(sys.modules) == _left[0]:
        return
    for name in [name for name in sys.modules if name not in _resident]:
        for names in _held.values():
            if name in names:
                break
        else:
            _forget(name)
    _left[0] = _left[1] = len(sys.modules)


def _forget(name: str) -> None:
    if not (name[0] == "_" and name[1:].isdigit()):
        # An ESP32 never frees machine code, so loading the kernel's twice would leak it.
        if name[:9] != "glowpawn." or name[9:15] in ("kernel", "native"):
            _resident.add(name)
            return
        package, module = name.rsplit(".", 1)
        if hasattr(sys.modules.get(package), module):
            delattr(sys.modules[package], module)
    sys.modules.pop(name, None)  # An import that ran out of memory can leave a key with no value.
