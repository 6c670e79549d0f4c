"""Lets a chess program play the chip: UCI on standard input and output, relayed to a port."""

import re
import sys
import threading
import time
from collections.abc import Iterable
from typing import Any, TextIO

from .. import HostError
from .ports import WORK_TIMEOUT_S, connect, restart

# An ESP32's UART buffer holds 260 bytes. At this pace that is 60 ms of grace rather than 22.
PIECE = 128
PAUSE_S = 0.03
_ANSWER_TIMEOUT_S = 20
_TAKE_BACK = 2  # the plies that `position after` may drop
_UCI_LINE = re.compile(r"(id|option|info|bestmove) |uciok$|readyok$")


def send(port: Any, line: str) -> None:
    # A control character would be Ctrl-C or the like to MicroPython.
    send_paced(port, re.sub(r"[^ -~]", " ", line).strip().encode() + b"\n")


def send_paced(port: Any, data: bytes) -> None:
    for start in range(0, len(data), PIECE):
        if start:
            time.sleep(PAUSE_S)
        port.write(data[start : start + PIECE])


class Positions:
    """Shortens each `position` to what is new in it, since a whole game takes long to send."""

    def __init__(self) -> None:
        self._last: tuple[list[str], list[str]] | None = None

    def forget(self) -> None:
        self._last = None

    def shortened(self, line: str) -> str:
        words = line.split()
        if "ucinewgame" in line.lower() or "position" in line.lower():
            last, self._last = self._last, None
        if words[:1] != ["position"] or "moves" not in words or "after" in line.lower():
            return line
        start, moves = words[: words.index("moves")], words[words.index("moves") + 1 :]
        self._last = start, moves
        if last and last[0] == start:
            # The last move is always sent, so that the lights can show it.
            most = min(len(last[1]), len(moves) - 1)
            for kept in range(most, max(len(last[1]) - _TAKE_BACK, 0) - 1, -1):
                if moves[:kept] == last[1][:kept]:
                    return f"position after {kept} moves {' '.join(moves[kept:])}"
        return line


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


def _continues_positions(port: Any) -> bool:
    """Whether the firmware knows `position after`. Release 1.0 does not."""
    for line in ("position after 0", "position startpos", "isready"):
        send(port, line)
    return b"error" not in _wait_for(port, _ANSWER_TIMEOUT_S, b"readyok")


def relay(transport: Any, commands: Iterable[str], out: TextIO) -> None:
    port = transport.serial
    _start(transport)
    shorten, positions = _continues_positions(port), Positions()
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
                    if line.startswith("info string error"):
                        positions.forget()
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
                send(port, positions.shortened(line) if shorten else line)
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
