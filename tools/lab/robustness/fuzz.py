"""Feeds seeded garbage and near-misses to one of the firmware's readers.

Runs on CPython and on MicroPython: `fuzz.py READER LINES`, with firmware/ and tools/ on the path.
A traceback, a hang, or a refusal that changed something ends it with an error.
"""

import sys

from glowpawn import portable
from glowpawn.app import App
from glowpawn.engine.dice import Dice
from glowpawn.play.events import Event
from glowpawn.play.library.record import GAME_FILE, SETTINGS_FILE
from glowpawn.rules.fen import format_fen
from lab.robustness.mocks import MemoryStorage, ScriptedPort

_FEN = b"r3k2r/pP1p1ppp/2n5/3Pp3/8/2N2N2/P4PPP/R3K2R w KQkq e6 4 20"
_MOVES = b"e4|Nf3|e2e4|O-O|0-0-0|bxa8=Q+|b8|dxe6 e.p.|Nce4|Ng1-f3|Rb1|Kd2|e7 e5|Bxc3|Nd4"
_SAMPLES = {
    "commands": b"new two|new black|undo|redo|flip|moves e2|status|set level 1|set clock 5+3|draw|"
    b"set led_layout h8-files-snake|set buttons five 5,6,7,8,9|set led_order GRBW|set power 500|"
    b"resign|light e4|perft 1 x|help|pgn|board|go|stop|swap|fen|e4|e5|terminal 8|calibrate|q|"
    b"resume|games|games 1",
    "keys": b"w|a|s|d| |\x1b[A|\x1bOC|\x1b|\x1b[<0;21;14M|\x1b[M 5,|\x1b[30;100R|u|y|t|e4|:undo|"
    b"\x7f|\x0c|m|n|=|x|v|:new two",
    "fen": _FEN + b"|8/8/8/3k4/8/8/8/K6R|rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR b",
    "san": _MOVES,
    "pgn": b'[White "A \\"b\\""] 1. e4 {c} e5 (1... c5 $2) 2. Nf3 Nc6 1-0|1.d4d52.c4 ; x|'
    b'[FEN "' + _FEN + b'"] 20. O-O-O O-O *|[Variant "Chess"] e2e4 e7e5 1/2-1/2',
    "uci": b"position startpos moves e2e4 e7e5|position fen " + _FEN + b" moves b7a8q|go depth 1|"
    b"go nodes 20 searchmoves e2e4|go wtime 1 btime 1 winc 0 movestogo 3|go ponder|ponderhit|"
    b"go mate 1|"
    b"setoption name Skill Level value 1|setoption name HashKB value 8|ucinewgame|isready|uci",
}
READERS = ("commands", "keys", "fen", "san", "pgn", "uci", "files")
_SPICE = b'0|-1|99999999999999999999|"|{|}|(|)|[|]|\\|/|.| |\t'
_SPICE += b"|\x00|\x1b|\xff|\xc3\xa9|\xe2\x99\x98|\xed\xa0\x80|null|1e999"
_PATIENCE = 2000  # turns of the loop


def mangle(dice: Dice, text: bytes) -> bytes:
    if not dice.roll(8):
        return bytes([dice.roll(256) for _ in range(dice.roll(60))])
    spice = _SPICE.split(b"|")
    for _ in range(dice.roll(4)):
        start = dice.roll(len(text) + 1)
        end = start + dice.roll(4)
        piece = (
            b"",
            bytes([dice.roll(256)]),
            bytes([48 + dice.roll(75)]),
            text[start:end] * dice.roll(40),
            text[start:end].upper(),
            spice[dice.roll(len(spice))],
        )[dice.roll(6)]
        text = text[:start] + piece + text[end:]
    return text


class _Time:
    ms = 0


class _Target:
    def __init__(self, reader: str) -> None:
        self.reader = reader
        self.port = ScriptedPort(reader == "keys")
        self.storage = MemoryStorage()
        self.app = App(self.port, self.storage)
        self.app.session.search.table.wanted_kb = 8
        self.app.session.computer.demo_pause_ms = 0
        self.mode = {"keys": "screen", "uci": "uci"}.get(reader, "lines")
        self.refusals = 0
        self.app.session.events.listeners.append(self._hear)
        self.app.switch("lines")
        self.send(b"set level 0\nset seed 1\nnew two\n")
        self.app.switch(self.mode)

    def _hear(self, event: Event) -> None:
        self.refusals += event.kind == "refusal"

    def send(self, data: bytes) -> str:
        self.port.incoming = data
        self.port.written = []
        for _ in range(_PATIENCE):
            self.app.turn()
            if self.reader == "keys":
                self.port.written = []  # a run of redraws would fill the heap
            if self.reader == "keys":
                _Time.ms += 100  # a hotkey waits to see whether a word follows
            if self.app.console is None:
                self.app.switch(self.mode)
                continue
            busy = self.app.session.busy and self.reader != "keys"
            saving = self.app.session.autosave.keep()
            if not (busy or saving or self.port.incoming or self.app.console.pending):
                return "".join(self.port.written)
        raise RuntimeError("it hangs")

    def state(self) -> object:
        game, settings = self.app.session.game, self.app.session.settings
        return (
            format_fen(game.board),
            bytes(game.moves),
            game.status(),
            dict(settings.chosen),
            dict(self.storage.files),
        )

    def feed(self, line: bytes) -> bool:
        """Says whether the line was refused."""
        if self.reader != "keys":
            line = line.replace(b"\n", b"").replace(b"\r", b"")
        if self.reader == "san":
            self.send(b"fen " + _FEN + b"\n")
        before, refusals = self.state(), self.refusals
        opening = {"fen": b"fen ", "pgn": b"load\n"}.get(self.reader, b"")
        closing = {"pgn": b"\n.\n", "uci": b"\nstop\n", "keys": b""}.get(self.reader, b"\n")
        said = self.send(opening + line + closing)
        if self.reader == "keys":
            if self.app.mode != "screen":
                self.app.switch("screen")
            return self.refusals > refusals
        if "\x1b" in said or "\x00" in said:
            raise RuntimeError("it printed a control character")
        refused = "error: " in said
        if (refused or self.reader == "uci") and self.state() != before:
            raise RuntimeError("a refusal changed something: " + said)
        return refused


def _fuzz_files(dice: Dice, count: int) -> int:
    target = _Target("fen")
    target.send(b'set clock 5+3\nload\n[White "A"] e4 d5 exd5 *\nundo\nresign\n')
    refused = 0
    for number in range(count):
        name = (GAME_FILE, SETTINGS_FILE)[number & 1]
        storage = MemoryStorage()
        contents = storage.files[name] = mangle(dice, target.storage.files[name])
        app = App(ScriptedPort(), storage)
        if app.unsaid:
            refused += 1
            whole = [{name + ".kept1": contents}, {SETTINGS_FILE: contents}]
            if storage.files not in whole or app.session.game.ply:
                raise RuntimeError("a damaged file was not kept whole")
        app.session.run("flip")
        if not number % 10 and any(".kept" in text for text in App(target.port, storage).unsaid):
            raise RuntimeError("it cannot read what it wrote")
    return refused


def fuzz(reader: str, count: int) -> int:
    """Returns how many of the lines were refused."""
    dice = Dice(READERS.index(reader) + 1)
    if reader == "files":
        return _fuzz_files(dice, count)
    if reader == "keys":
        portable._ticks_ms = lambda: _Time.ms
    target = _Target(reader)
    samples = _SAMPLES[reader].split(b"|")
    refused = 0
    for _ in range(count):
        line = mangle(dice, samples[dice.roll(len(samples))])
        try:
            refused += target.feed(line)
        except Exception:
            print("after", line)
            raise
    return refused


if __name__ == "__main__":
    print(fuzz(sys.argv[1], int(sys.argv[2])), "refused")
