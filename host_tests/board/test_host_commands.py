"""The host's commands, as real processes on an emulated chip's serial port."""

import os
import re
import signal
import subprocess
import sys

import chess
import chess.engine
import pytest

from glowpawn_host import HostError
from glowpawn_host.build.pack import installed_files
from lab.chips import borrow
from lab.chips.emulated import ARCHITECTURES, PROMPT, settings_file
from rig import ROOT
from terminal import Terminal

pytestmark = pytest.mark.timeout(1800)
GLOWPAWN = [sys.executable, "-m", "glowpawn_host"]
# One chip with native USB, and one behind a UART.
BOTH_LINKS = pytest.mark.parametrize("chip_name", ["pico", "c3"])


def run(chip, *command):
    with chip.serial_port() as port:
        done = subprocess.run([*command, "--port", port], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_flash_py_updates_a_board_that_has_other_files(power_on, name):
    files = installed_files(ARCHITECTURES[name])
    kept = settings_file(level="1") | {"plugins/notes.txt": b"mine"}
    # Copying is slow here, so the board lacks only its texts and tables.
    old = {k: v for k, v in files.items() if not re.search(r"\.txt|/native/|__init__", k)}
    chip = power_on(name, old | kept | {"main.py": b"x = 1\n", "glowpawn/rules/board.py": b"1/0"})
    chip.send("\r")
    chip.expect(">>> ")
    assert ARCHITECTURES[name] in run(chip, sys.executable, ROOT / "tools" / "flash.py")
    chip.expect("Type a move[^>]*" + PROMPT)
    assert chip.files() == files | kept | {"main.py.kept1": b"x = 1\n"}
    assert "Black plays" in chip.command("e4") and len(chip.leds) == 64


@BOTH_LINKS
def test_a_chess_program_plays_the_chip_through_the_bridge(power_on, chip_name):
    chip = power_on(chip_name, view="guide")
    chip.expect(PROMPT)
    board = chess.Board()
    with (
        chip.serial_port() as port,
        chess.engine.SimpleEngine.popen_uci([*GLOWPAWN, "uci", "--port", port], timeout=600) as uci,
    ):
        uci.configure({"HashKB": 16})
        for limit in (
            chess.engine.Limit(nodes=300),
            chess.engine.Limit(white_clock=2, black_clock=2),
        ):
            board.push(uci.play(board, limit).move)
        with uci.analysis(board) as analysis:
            assert next(iter(analysis))["pv"][0] in board.legal_moves
        board.push(analysis.wait().move)
        uci.ping()
        lit = {led ^ 7 if led & 8 else led for led, colour in enumerate(chip.leds) if any(colour)}
        assert lit == {board.peek().from_square, board.peek().to_square}
    assert "glowpawn-game.json" not in chip.files()


@BOTH_LINKS
def test_console_games_and_doctor(power_on, chip_name, tmp_path):
    chip = power_on(chip_name, level="1")
    chip.expect(PROMPT)
    with (
        chip.serial_port() as port,
        Terminal([*GLOWPAWN, "console", "--port", port], tmp_path) as terminal,
    ):
        terminal.expect("Type a move", 600)
        terminal.send("resign\rscreen\r")
        terminal.expect("Two players", 600)
        terminal.send("\x1d")
        terminal.until(lambda: terminal.raw.endswith(b"\x1b[?1049l"))
        assert terminal.process.wait(30) == 0 and terminal.modes() == terminal.modes_before
    chip.run(1)
    assert "Copied 1 game " in run(chip, *GLOWPAWN, "games", tmp_path / "games.pgn")
    assert '[Result "0-1"]' in (tmp_path / "games.pgn").read_text()
    report = run(chip, *GLOWPAWN, "doctor")
    assert all(text in report for text in (" with ", " 0 of ", "ok: 8902", '"level": "1"'))


OWNERS = settings_file(led_pin="5", level="9") | {
    "main.py": b"edited = True",
    "glowpawn-games.pgn": bytes(range(256)) * 4,
    "glowpawn/old/module.mpy": b"M",
    "lib/glowpawn/app.py": b"",
    "plugins/mine.py": b"",
}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_borrowed_board_gets_its_files_back_when_interrupted(
    power_on, stop, tmp_path, monkeypatch
):
    monkeypatch.setattr(borrow, "BACKUPS", tmp_path)
    chip = power_on("c3", OWNERS)
    with chip.serial_port() as port, pytest.raises(KeyboardInterrupt), borrow.borrowed(port):
        with borrow._repl(port) as transport:
            assert not transport.fs_exists("glowpawn-games.pgn")
            wiring = settings_file(led_pin="5")
            assert {name: transport.fs_readfile(name) for name in wiring} == wiring
            transport.exec(
                "import os; os.rename('glowpawn/old', 'glowpawn/new'); open('main.py', 'w').close()"
            )
        with pytest.raises(HostError, match="make restore-board"), borrow.borrowed(port):
            pass
        os.kill(os.getpid(), stop)
        signal.pause()
    assert chip.files() == OWNERS and not list(tmp_path.iterdir())
