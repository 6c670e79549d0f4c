"""Lets a chess program play the chip: UCI on standard input and output, relayed to a port."""

import re
import sys
import threading
import time
from collections.abc import Iterable
from typing import Any, TextIO

from . import HostError
from .ports import WORK_TIMEOUT_S, connect, restart

# An ESP32's UART buffer holds 260 bytes. At this pace that is 60 ms of grace rather than 22.
PIECE = 128
PAUSE_S = 0.03
_ANSWER_TIMEOUT_S = 20
_UCI_LINE = re.compile(r"(id|option|info|bestmove) |uciok$|readyok$")


def send(port: Any, line: str) -> None:
    # A control character would be Ctrl-C or the like to MicroPython.
    data = re.sub(r"[^ -~]", " ", line).strip().encode() + b"\n"
    for start in range(0, len(data), PIECE):
        if start:
            time.sleep(PAUSE_S)
        port.write(data[start : start + PIECE])


def _wait_for(port: Any, seconds: float, *endings: bytes) -> bytes:
    heard = b""
    deadline = time.monotonic() + seconds
    while not heard.endswith(endings):
        if time.monotonic() > deadline:
            raise HostError("Glowpawn does not answer on that port: run glowpawn doctor")
        heard += port.read(1)
    return heard


def _start(transport: Any) -> None:
    """Brings the board to UCI mode, whatever it was doing and whatever it prints on the way."""
    port = transport.serial
    restart(transport)
    # An ESP32 that reset as the port opened has booted by itself.
    _wait_for(port, _ANSWER_TIMEOUT_S, b"soft reboot", b"full-screen board.")
    send(port, "stop")
    send(port, "uci")
    # An install from source is silent while it compiles, at every start.
    if _wait_for(port, WORK_TIMEOUT_S, b"uciok", b"NameError").endswith(b"NameError"):
        raise HostError("Glowpawn is not running on that board: run glowpawn flash")


def relay(transport: Any, commands: Iterable[str], out: TextIO) -> None:
    port = transport.serial
    _start(transport)
    port.timeout = 0.2
    owed = threading.Semaphore(0)
    finished = threading.Event()
    lost: list[str] = []

    def listen() -> None:
        heard = b""
        try:
            while not lost:
                heard += port.read(port.in_waiting or 1)
                *lines, heard = heard.split(b"\n")
                for line in (each.decode(errors="replace").strip() for each in lines):
                    if _UCI_LINE.match(line):
                        print(line, file=out, flush=True)
                        if line.startswith("bestmove"):
                            owed.release()
                    elif line.startswith(("Glowpawn ", "Traceback", "MicroPython v")):
                        lost.append("the board restarted or stopped: " + line)
        except (OSError, TypeError) as error:  # pyserial raises TypeError once a port is closed
            lost.append(f"lost the board: {error}")
        finished.set()

    def speak() -> None:
        searches = 0
        endless = False
        try:
            for line in commands:
                words = line.lower().split()
                if words[:1] == ["quit"]:
                    break
                if words[:1] == ["go"]:
                    searches += 1
                    endless = len(words) == 1 or "infinite" in words or "ponder" in words
                send(port, line)
            else:  # piped commands have run out: let their searches finish
                if endless:
                    send(port, "stop")
                for _ in range(searches):
                    owed.acquire()
            quitting.set()
            send(port, "quit")
        except OSError:
            pass  # `listen` meets the same fault, and reports it

    quitting = threading.Event()
    threading.Thread(target=speak, daemon=True).start()
    threading.Thread(target=listen, daemon=True).start()
    while not finished.wait(0.2):
        if quitting.is_set() and not finished.wait(5):
            return
    if not quitting.is_set():
        raise HostError(lost[0])


def bridge(port: str) -> None:
    with connect(None if port == "auto" else port) as transport:
        # Its own handle on the input, since Python cannot exit while a thread holds sys.stdin.
        commands = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
        relay(transport, (line.decode(errors="replace") for line in commands), sys.stdout)
