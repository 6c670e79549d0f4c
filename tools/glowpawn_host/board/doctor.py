"""Examines a board and prints a report to paste into a bug report. It changes nothing."""

import platform
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from mpremote.transport import TransportExecError

from glowpawn import VERSION
from glowpawn.play.library.record import SETTINGS_FILE
from glowpawn.portable import decode, quoted

from .. import HostError
from ..build.pack import installed_files
from ..build.tracebacks import explain
from .install import GUARD, differences, identify, survey
from .ports import connect, enter_repl, restart

_PERFT_3 = 8902
_SELF_TEST = """
import gc, time
gc.threshold(gc.mem_free() // 16)
import glowpawn.app
from glowpawn.rules.board import Board
gc.collect()
free, started = gc.mem_free(), time.ticks_ms()
result = (glowpawn.VERSION, free, Board().perft(3), time.ticks_diff(time.ticks_ms(), started))
"""


def _findings(transport: Any) -> Iterator[tuple[str, str]]:
    """Each is a label and a finding. One that begins FAIL is a fault."""
    identity = identify(transport)
    yield "Board", identity.machine
    yield "MicroPython", ".".join(map(str, identity.version)) + f" (.mpy {identity.mpy})"
    transport.exec("import gc, os; gc.collect(); disk = os.statvfs('.')")
    yield "Free memory", f"{transport.eval('gc.mem_free()')} bytes before Glowpawn loads"
    yield "Free flash", f"{transport.eval('disk[0] * disk[3]') // 1024} KB"
    try:
        files, found = installed_files(identity.architecture()), survey(transport)
    except HostError as error:
        yield "Files", f"FAIL: {error}"
        return
    if GUARD in found:
        yield "Files", "FAIL: an install was cut off: run glowpawn flash"
    elif "lib/glowpawn" in found and "glowpawn" not in found:
        yield "Files", "installed with mip"
    else:
        yield (
            "Files",
            f"{len(differences(files, found))} of {len(files)} differ from this release's",
        )
    try:
        transport.exec(_SELF_TEST)
    except TransportExecError as error:
        yield "Firmware", f"FAIL: {explain(error.error_output.strip())}\nRun glowpawn flash."
    else:
        release, free, nodes, ms = transport.eval("result")
        yield "Firmware", f"Glowpawn {release}; {free} bytes free with its core loaded"
        verdict = "ok" if nodes == _PERFT_3 else f"FAIL: not {_PERFT_3}"
        yield "Perft 3", f"{verdict}: {nodes} nodes in {ms} ms"
    if transport.fs_exists(SETTINGS_FILE):
        stored = decode(transport.fs_readfile(SETTINGS_FILE)).strip()
        yield "Settings", quoted(stored, 2000)[1:-1]
    else:
        yield "Settings", "the defaults"


def doctor(port: str | None) -> None:
    with connect(port) as transport:
        enter_repl(transport)
        findings = list(_findings(transport))
        restart(transport)
    tools = ", ".join(f"{name} {version(name)}" for name in ("mpremote", "mpy-cross"))
    host = f"Glowpawn {VERSION}, Python {platform.python_version()}, {platform.platform()}, {tools}"
    print("```")
    for label, finding in [("Host", host), *findings]:
        print(f"{label + ':':<13}{finding}")
    print("```")
    if any(finding.startswith("FAIL") for _, finding in findings):
        raise HostError("the board has a fault: see FAIL above")
