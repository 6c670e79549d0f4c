"""The host's commands, as real processes on the emulated Pico's serial port."""

import subprocess
import sys

import chess
import chess.engine
import pytest

from glowpawn_host.build import board_files
from lab.emulator import Pico
from rig import ROOT
from terminal import Terminal

pytestmark = [pytest.mark.pico, pytest.mark.timeout(3600)]
GLOWPAWN = [sys.executable, "-m", "glowpawn_host"]


def run(pico, *command):
    with pico.serial_port() as port:
        done = subprocess.run([*command, "--port", port], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_flash_py_installs_on_a_board_that_has_other_files(uf2):
    kept = {"glowpawn-settings.json": b'{"format": 1, "settings": {"level": "1"}}'}
    pico = Pico(uf2, {"main.py": b"x = 1\n", "glowpawn/rules/board.py": b"1/0"} | kept)
    pico.send("\r")
    pico.expect(">>> ")
    assert "Compiling for armv6m" in run(pico, sys.executable, ROOT / "tools" / "flash.py")
    pico.expect(r"full-screen board.\r\n> ")
    assert pico.files() == board_files("armv6m") | kept | {"main.py.bak1": b"x = 1\n"}
    assert "Black plays" in pico.command("e4") and len(pico.leds.pixels) == 64


def test_a_chess_program_plays_the_chip_through_the_bridge(power_on):
    pico = power_on(view="guide")
    pico.expect(r"\n> ")
    board = chess.Board()
    with pico.serial_port() as port:
        with chess.engine.SimpleEngine.popen_uci(
            [*GLOWPAWN, "uci", "--port", port], timeout=600
        ) as engine:
            engine.configure({"HashKB": 16})
            for limit in (
                chess.engine.Limit(nodes=300),
                chess.engine.Limit(white_clock=2, black_clock=2),
            ):
                board.push(engine.play(board, limit).move)
            with engine.analysis(board) as analysis:
                assert next(iter(analysis))["pv"][0] in board.legal_moves
            board.push(analysis.wait().move)
            engine.ping()
            lit = {
                led ^ 7 if led & 8 else led
                for led, colour in enumerate(pico.leds.pixels)
                if any(colour)
            }
            assert lit == {board.peek().from_square, board.peek().to_square}
        assert "glowpawn-game.json" not in pico.files()


def test_console_games_and_doctor(power_on, tmp_path):
    pico = power_on(level="1")
    pico.expect(r"\n> ")
    with (
        pico.serial_port() as port,
        Terminal([*GLOWPAWN, "console", "--port", port], tmp_path) as terminal,
    ):
        terminal.expect("Type a move", 600)
        terminal.send("resign\rscreen\r")
        terminal.expect("Watch a demo", 600)
        terminal.send("\x1d")
        terminal.until(lambda: terminal.raw.endswith(b"\x1b[?1049l"))
        assert terminal.process.wait(30) == 0 and terminal.modes() == terminal.modes_before
    assert "Copied 1 game " in run(pico, *GLOWPAWN, "games", tmp_path / "games.pgn")
    assert '[Result "0-1"]' in (tmp_path / "games.pgn").read_text()
    report = run(pico, *GLOWPAWN, "doctor")
    assert all(
        text in report for text in ("Pico with RP2040", " 0 of ", "ok: 8902", '"level": "1"')
    )
