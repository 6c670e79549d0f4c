"""The firmware on the emulated Pico, whose stack, integers and heap no desktop has."""

import json
import re
from itertools import pairwise

import chess
import pytest

from circuits import CIRCUITS
from glowpawn.tabletop.themes import palette
from glowpawn.tabletop.wiring import _gamma
from glowpawn_host.uf2 import combine
from lab.emulator import Pico
from rig import DEEP_PAWN_ENDING, MANY_QUEENS, ROOT, piped

pytestmark = [pytest.mark.pico, pytest.mark.timeout(3600)]
COLOURS = [_gamma(value, 50) for value in palette("wood")]
MEN = {
    tuple(COLOURS[3 * index : 3 * index + 3]): letter
    for index, letter in enumerate(".PNBRQK..pnbrqk")
    if letter != "."
}


def pixel(pico, square):
    return pico.leds.pixels[square ^ 7 if square & 8 else square]


def shows(pico, board):
    men = {square: MEN.get(pixel(pico, square)) for square in range(64)} if pico.leds.pixels else {}
    return {square: man for square, man in men.items() if man} == {
        square: piece.symbol() for square, piece in board.piece_map().items()
    }


def lit(pico):
    return {chess.square_name(square) for square in range(64) if any(pixel(pico, square))}


def test_the_drag_and_drop_file_boots_to_a_game_that_survives_a_reset(uf2, tmp_path):
    (tmp_path / "all.uf2").write_bytes(combine(uf2)[0])
    pico = Pico(tmp_path / "all.uf2")
    assert "Type a move" in pico.expect(r"\n> ")
    board = chess.Board()
    for round_, move in enumerate(("Nf3", "g3")):
        for san in re.findall(r" plays (\S+)", pico.command(move)):
            board.push_san(san)
        assert len(board.move_stack) == 2 * round_ + 2
        pico.run_until(lambda: shows(pico, board), 1000)
        assert 64 + sum(map(sum, pico.leds.pixels)) * 20 / 255 <= 400
        if not round_:
            pico.power_cycle()
            assert "your game goes on" in pico.expect(r"\n> ")
            assert pico.command("fen") == board.fen()
    assert "0-1 resignation" in pico.command("resign")
    assert "2. g3" in pico.command("pgn") and b"2. g3" in pico.files()["glowpawn-games.pgn"]
    pico.send("\x03")
    assert "Traceback" not in pico.expect(">>> ")


def test_it_searches_as_the_desktop_does_and_its_stack_holds(power_on, tmp_path):
    fens = (chess.STARTING_FEN, MANY_QUEENS, DEEP_PAWN_ENDING, "8/8/8/3k4/8/8/8/K6R w")
    lines = "uci\nsetoption name HashKB value 32\n"
    lines += "".join(
        f"position fen {fen}\ngo nodes {5000 if fen == DEEP_PAWN_ENDING else 900}\n" for fen in fens
    )
    pico = power_on()
    pico.expect(r"\n> ")
    pico.send(lines)
    printed = "".join(pico.expect(r"bestmove .*\n", 60_000) for _ in fens)

    def results(text):
        return [
            re.sub(r" nps \d+ time \d+", "", line)
            for line in text
            if line.startswith(("info", "bestmove"))
        ]

    assert results(printed.splitlines()) == results(piped("cpython", lines, tmp_path))
    assert max(map(int, re.findall(r"depth (\d+)", printed))) >= 12


def test_every_overlay_loads_within_the_stack_and_the_longest_line_fits(power_on):
    pico = power_on(level="3", book="off")
    pico.expect(r"\n> ")
    for line, answer in (
        ("e4", "Black plays"),  # from here on the hash table holds the spare memory
        ("set led_layout h8-files-snake", "h8-files-snake"),
        ("set sensors 165 10,11,12", "165 10,11,12"),
        ("set buttons joystick 26,27,22", "joystick"),
        ("set buttons off", "off"),
        ("set led_pin 25", "used on the Pico"),
        ("calibrate", "What colour"),
        ("cancel", "nothing is changed"),
        ('load\r[FEN "8/P6k/8/8/8/8/8/K7"] 1. a8=R {x} (1. a8=Q) *', "1. a8=R"),
        ("perft 4", " nodes "),
        ("about", "Pico with RP2040"),
        ("hint", "hint: "),
        ("screen\rssss\rssssd", "< ocean >"),
        ("\x1b\x1b:set brightness 30", "brightness 30"),
        (":fen 7k/8/8/8/8/8/8/KQ6\r:resign", "resignation"),
        (":uci", "uciok"),
        (
            "ucinewgame\rposition startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 375 + "\rgo depth 1",
            "bestmove [a-h]",
        ),
    ):
        pico.send(line + "\r" * (not line.startswith("screen")))
        assert "memory" not in pico.expect(answer, 6000)


def test_the_source_that_mip_installs_compiles_on_the_chip(uf2):
    urls = json.loads((ROOT / "package.json").read_text())["urls"]
    pico = Pico(uf2, {"lib/" + name: (ROOT / source).read_bytes() for name, source in urls})
    pico.send("\r")
    pico.expect(">>> ")
    pico.send("import glowpawn.autostart\r\x04")
    pico.expect(r"full-screen board.\r\n> ", 20_000)
    assert "Black plays" in pico.command("h4")
    assert pico.command("perft 2").split()[0].isdigit()


def test_buttons_alone_make_a_move(power_on):
    pico = power_on(buttons="five 5,6,7,8,9", level="0", seed="1")
    pico.expect(r"\n> ")
    for pin in (9, 5, 5, 9):
        pico.chip.gpio[pin].set_input_value(False)
        pico.run(70)
        pico.chip.gpio[pin].set_input_value(True)
        pico.run(70)
    board = chess.Board()
    for san in re.findall(r" plays (\S+)", pico.expect(r"Black plays \S+\s")):
        board.push_san(san)
    assert board.move_stack[0].uci() == "e2e4"
    pico.run_until(lambda: shows(pico, board), 4000)


@pytest.mark.parametrize(("kind", "active"), [("matrix", 0), ("595", 1), ("165", 0)])
def test_sensors_alone_make_a_move(power_on, kind, active):
    circuit = CIRCUITS[kind](active)
    circuit.closed = chess.Board().occupied
    wiring = f"{kind} {','.join(map(str, circuit.pins))}"
    pico = power_on(sensors=wiring, sensor_active=("low", "high")[active], view="guide", level="0")
    inputs = circuit.pins[-1:] if kind == "165" else circuit.pins[-8:]

    edges = []

    def on_edge(pin, state):
        edges.append(pico.ms)
        circuit.drive(pin, {"LOW": 0, "HIGH": 1}.get(state.name))
        for each in inputs:
            level = circuit.level(each)
            pico.chip.gpio[each].set_input_value(bool(1 - active if level is None else level))

    for pin in set(circuit.pins) - set(inputs):
        pico.chip.gpio[pin].add_listener(lambda state, _, pin=pin: on_edge(pin, state))
    pico.expect(r"\n> ")
    circuit.closed ^= chess.BB_E2
    pico.run_until(lambda: pico.leds.pixels and lit(pico) == {"e2", "e3", "e4"}, 1000)
    circuit.closed ^= chess.BB_E4
    board = chess.Board()
    for san in re.findall(r" plays (\S+)", pico.expect(r"Black plays \S+\s")):
        reply = board.push_san(san)
    assert board.move_stack[0].uci() == "e2e4"
    pico.run_until(lambda: lit(pico) == {reply.uci()[:2], reply.uci()[2:]}, 1000)
    circuit.closed = board.occupied
    pico.run_until(lambda: not lit(pico), 1000)
    if kind != "matrix":  # the shift registers' timing, in docs/hardware.md
        assert min(b - a for a, b in pairwise(edges[-2000:])) > 0.001
