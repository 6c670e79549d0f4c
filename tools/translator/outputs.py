"""Everything that is generated from the kernel."""

import ctypes
import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any

from glowpawn import native
from glowpawn.kernel import entries
from glowpawn.native.hosted import shape

from . import glue, targets, xtensa
from .expressions import Signature
from .functions import Program
from .records import Records, image

FOLDER = Path(native.__file__).parent
RECEIPT = "built.json"
_UCTYPES = {"b": "INT8", "B": "UINT8", "h": "INT16", "H": "UINT16", "i": "INT32", "L": "UINT64"}


def translate(kernel: ModuleType = entries) -> tuple[str, dict[str, Signature]]:
    program = Program(Records(kernel.new_state()))
    members = {name: getattr(kernel, name) for name in kernel.__all__}
    signatures = {
        name: program.add(member)
        for name, member in members.items()
        if callable(member) and member.__module__ != kernel.__name__
    }
    return program.text(), signatures


def _descriptor(record: object) -> str:
    layout = shape(record)
    types: dict[str, Any] = dict(layout._fields_)
    lines = []
    for name in entries.VISIBLE[type(record).__name__].split():
        offset, kind = getattr(layout, name).offset, types[name]
        if issubclass(kind, ctypes.Structure):
            field = f"({offset}, {type(getattr(record, name)).__name__.upper()})"
        elif issubclass(kind, ctypes.Array):
            array: Any = kind
            # A record that holds only a reference is seen as that address.
            element = _UCTYPES[getattr(array._type_, "_type_", "L")]
            field = f"({offset} | uctypes.ARRAY, {array._length_} | uctypes.{element})"
        else:
            field = f"{offset} | uctypes.{_UCTYPES[kind._type_.replace('Q', 'L')]}"
        lines.append(f'    "{name}": {field},\n')
    title = type(record).__name__.upper()
    return f"{title}_SIZE = {ctypes.sizeof(layout)}\n{title} = {{\n{''.join(lines)}}}\n"


def _layout(signatures: dict[str, Signature], tables: bytes) -> bytes:
    state = entries.new_state()
    names = "".join(f'    "{glue.buffers_taken(s)}{name} "\n' for name, s in signatures.items())
    return (
        '"""Where the compiled kernel has each thing. Written by `make native`."""\n\n'
        "import uctypes\n\n"
        "# In the order of their numbers, each after its count of arguments that are addresses.\n"
        f"ENTRIES = (\n{names})\nTABLES_SIZE = {len(tables)}\n"
        + _descriptor(state.position)
        + _descriptor(state)
    ).encode()


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def uncompiled() -> tuple[dict[str, bytes], str]:
    """The files that need no compiler, and a digest of all that goes into the others."""
    source, signatures = translate()
    tables = image(entries.new_position().tables)
    recipe = b"".join(
        Path(module.__file__ or "").read_bytes() for module in (glue, targets, xtensa)
    )
    files = {"tables.bin": tables, "layout.py": _layout(signatures, tables)}
    return files, _digest(source.encode() + repr(signatures).encode() + recipe)


def compiled() -> dict[str, bytes]:
    source, signatures = translate()
    with ThreadPoolExecutor() as pool:
        whole = source + glue.for_micropython(signatures)
        codes = {name: pool.submit(targets.machine_code, whole, name) for name in targets.MACHINES}
        files = {"kernel.wasm": targets.wasm(source + glue.for_wasm(signatures))}
    return files | {f"{name}.mpy": targets.mpy(code.result(), name) for name, code in codes.items()}


def receipt(compiler: str, source: str, binaries: dict[str, bytes]) -> bytes:
    """Lets a machine without the compiler tell whether the binaries match their source."""
    digests = {name: _digest(contents) for name, contents in binaries.items()}
    return (
        json.dumps({"compiler": compiler, "source": source} | digests, indent=2) + "\n"
    ).encode()


def outputs() -> dict[str, bytes]:
    files, source = uncompiled()
    binaries = compiled()
    return files | binaries | {RECEIPT: receipt(targets.compiler_version(), source, binaries)}
