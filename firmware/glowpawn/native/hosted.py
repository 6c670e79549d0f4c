"""The kernel as WebAssembly, for CPython. This file does not go on a board."""

import ctypes
from array import array
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..kernel import entries
from ..kernel.state import BLOCKS

try:
    import wasmtime
except Exception as error:  # what it raises on a processor that it has no build for varies
    raise ImportError(f"wasmtime does not load ({error}): pip install wasmtime") from None

ELEMENTS: dict[str, Any] = {
    "b": ctypes.c_int8,
    "B": ctypes.c_uint8,
    "h": ctypes.c_int16,
    "H": ctypes.c_uint16,
    "i": ctypes.c_int32,
}
STACK_BYTES = 1 << 16  # at the bottom of the module's memory
MEMORY_BYTES = 17 << 20  # the stack, the records, the widest network and the largest hash table

_BLOCK_BYTES = 1 << 14  # enough for a network of 256 units
_FOLDER = Path(__file__).parent
_structures: dict[type, Any] = {}


def references(record: object) -> tuple[str, ...]:
    """The fields that point at something outside the record: its constructor's arguments."""
    code = type(record).__init__.__code__
    return code.co_varnames[1 : code.co_argcount]


def shape(value: Any) -> Any:
    """The ctypes type that lies in memory as the compiled kernel's form of `value` does."""
    if isinstance(value, int):
        return ctypes.c_int32
    if isinstance(value, bytearray | array):
        return ELEMENTS[getattr(value, "typecode", "B")] * len(value)
    if isinstance(value, list):
        return shape(value[0]) * len(value)
    if type(value) not in _structures:
        # A reference takes eight bytes everywhere, so that one layout serves every processor.
        fields = [
            (name, ctypes.c_uint64 if name in references(value) else shape(field))
            for name, field in vars(value).items()
        ]
        _structures[type(value)] = type("Record", (ctypes.Structure,), {"_fields_": fields})
    return _structures[type(value)]


@cache
def load(path: Path = _FOLDER / "kernel.wasm") -> tuple[wasmtime.Engine, wasmtime.Module, Any]:
    config = wasmtime.Config()
    config.parallel_compilation = False  # its threads would not survive a fork
    engine = wasmtime.Engine(config)
    return engine, wasmtime.Module(engine, path.read_bytes()), shape(entries.new_state())


class Hosted:
    """One search's kernel, with a memory of its own: tables, state, network, hash table."""

    SLICE = 4096
    copy_position = staticmethod(entries.copy_position)

    def __init__(self, *path: Path) -> None:
        engine, module, self._state_type = load(*path)
        self._store = wasmtime.Store(engine)
        exports: Any = wasmtime.Instance(self._store, module, []).exports(self._store)
        self._exports = exports
        self.base = ctypes.addressof(exports["memory"].data_ptr(self._store).contents)
        tables = (_FOLDER / "tables.bin").read_bytes()
        ctypes.memmove(self.base + STACK_BYTES, tables, len(tables))
        self._state_at = STACK_BYTES + len(tables) + 15 & ~15
        self.STATE_SIZE = ctypes.sizeof(self._state_type)
        self._network_at = self._state_at + self.STATE_SIZE
        self._table_at = self._network_at + BLOCKS * _BLOCK_BYTES

    def __getattr__(self, name: str) -> Any:
        """The entries that take the state first."""
        function = partial(self._exports[name], self._store, self._state_at)
        setattr(self, name, lambda _, *numbers: function(*numbers))
        return getattr(self, name)

    def new_state(self) -> Any:
        state = self._state_type.from_address(self.base + self._state_at)
        state.position.tables = STACK_BYTES
        return state

    def new_block(self, state: Any, block: int, size: int) -> Any:
        state.blocks[block].words = at = self._network_at + block * _BLOCK_BYTES
        return (ctypes.c_uint8 * size).from_address(self.base + at)

    def new_table(self, size: int) -> int:
        ctypes.memset(self.base + self._table_at, 0, size)
        return self._table_at

    def set_table(self, state: Any, table: int | None) -> None:
        state.table = table or 0
