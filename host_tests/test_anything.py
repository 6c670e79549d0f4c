"""A seeded mixture of all that can happen, with the game and its save checked after each step."""

import dis
import random
import sys
from contextlib import contextmanager, nullcontext
from functools import cache

import chess
import pytest

from glowpawn.play.library import unfinished
from glowpawn.play.library.files import read
from glowpawn.play.library.record import GAME_FILE
from glowpawn.play.library.restore import checked_game
from glowpawn.rules.fen import format_fen
from glowpawn.rules.spot import coordinates
from lab.robustness.mocks import MemoryStorage
from rig import ROOT, Chip

COMMANDS = (
    *("undo", "undo", "redo", "flip", "hint", "go", "swap", "resign", "draw", "resume", "resume"),
    *("new", "new two", "new black", "games 1", "pgn", "fen 7k/P7/8/8/8/8/7p/K7", "a8", "n"),
    *("set clock 0.1+1", "set clock off", "set theme ocean", "load\re4 e5 Nf3 1-0", "screen"),
)
KEYS = (" ", "w", "d", "\x1b", "u", "y", "m", "\r", "s\r", "t", ":board\r")
FIRMWARE = str(ROOT / "firmware")
COMPILED = (FIRMWARE + "/glowpawn/native", FIRMWARE + "/glowpawn/kernel")
MAY_ALLOCATE = ("CALL", "BUILD", "BINARY", "FORMAT", "MAKE", "IMPORT", "LIST", "STORE_SUBSCR")


class PowerCut(BaseException):
    pass


@cache
def allocating_lines(code):
    lines, line = set(), 0
    for instruction in dis.get_instructions(code):
        starts = getattr(instruction, "line_number", instruction.starts_line)
        line = starts or line
        if instruction.opname.startswith(MAY_ALLOCATE):
            lines.add(line)
    return lines


@contextmanager
def failing(rig, error, countdown):
    """Raises `error` at that line, counting those that could allocate from the first input on."""
    fired = []

    def on_line(frame, event, _):
        nonlocal countdown
        if event == "line" and frame.f_lineno in allocating_lines(frame.f_code):
            countdown -= 1
            if countdown == 0:
                fired.append(f"{frame.f_code.co_filename}:{frame.f_lineno}")
                raise error
        return on_line

    def on_call(frame, *_):
        path = frame.f_code.co_filename
        ours = path.startswith(FIRMWARE) and not path.startswith(COMPILED)
        return on_line if ours and frame.f_code.co_name != "turn" and in_turn(frame) else None

    def in_turn(frame):
        while frame and frame.f_code is not type(rig.app).turn.__code__:
            frame = frame.f_back
        return frame

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield fired
    finally:
        sys.settrace(previous)


def referee(game):
    board = chess.Board(game.start)
    for move in game.moves[: game.ply]:
        board.push_uci(coordinates(move))
    return board


def check(rig, storage):
    game = rig.game
    assert format_fen(game.board) == referee(game).fen()
    saved = read(rig.session, GAME_FILE, checked_game)
    assert (saved["position"], saved["moves"]) == (format_fen(game.board), game.moves)
    for place in unfinished.places(storage):
        checked_game(unfinished.stored_at(storage, place))
    assert not [name for name in storage.files if ".kept" in name]


def put(rig, occupied, ms):
    flipped = chess.flip_vertical(chess.flip_horizontal(occupied))
    physical = flipped if rig.game.flipped else occupied
    rig.chip.levels[:] = (physical ^ chess.BB_ALL).to_bytes(8, "little")
    rig.wait(ms)


def step(rig, dice):
    board, on_screen = referee(rig.game), rig.app.mode == "screen"
    move = dice.choice(list(board.legal_moves) or [chess.Move.null()])
    kind = dice.choice(("move", "move", "command", "command", "keys", "button", "hand", "time"))
    if kind in ("move", "command"):
        line = move.uci() if kind == "move" else dice.choice(COMMANDS)
        rig.keys(":" * on_screen + line + "\r")
    elif kind == "keys" and on_screen:
        rig.keys(dice.choice(KEYS))
    elif kind in ("keys", "button"):
        rig.chip.held = 1 << dice.choice((0, 1, 2, 3, 4, 4, 4))
        rig.wait(dice.choice((60, 60, 800)))
        rig.chip.held = 0
        rig.wait(40)
    elif kind == "hand":
        put(rig, board.occupied, 200)
        put(rig, board.occupied & ~chess.BB_SQUARES[move.from_square], 200)
        board.push(move)
        put(rig, dice.choice((board.occupied,) * 3 + (chess.Board().occupied,)), 1700)
    else:
        rig.time.ms += dice.choice((500, 7000))
    rig.settle()


@pytest.mark.parametrize("seed", range(8))
def test_whatever_happens_the_board_is_the_moves_and_the_save_opens(boot, seed):
    dice, storage, chip = random.Random(seed), MemoryStorage(), Chip()
    rig = boot(interactive=True, storage=storage, chip=chip)
    rig.say("set level 1", "set seed 1", "set buttons five 5,6,7,8,9", "set sensors 165 10,11,12")
    rig.say("new two")
    faults = 0
    for _ in range(70):
        error = dice.choice((None, MemoryError, MemoryError, MemoryError, PowerCut))
        countdown = int(10 ** dice.uniform(1, 3.7))
        try:
            with failing(rig, error, countdown) if error else nullcontext([]) as fired:
                step(rig, dice)
            rig.settle()
        except PowerCut:
            rig.app.mode, chip.held = "quit", 0
        faults += len(fired)
        if rig.app.mode == "quit":
            rig = boot(interactive=True, storage=storage, chip=chip)
            assert "warning" not in rig.keys("")
        check(rig, storage)
    assert faults > 20


@pytest.mark.parametrize("line", ["Nc6", "undo", "new two", "resume", "resign", "flip"])
def test_a_shortage_anywhere_in_a_command_neither_drops_nor_repeats_it(boot, line):
    rig = boot(storage=MemoryStorage())
    rig.say("new two", "d4", "new two", "e4", "e5", "Nf3")
    files = dict(rig.session.storage.files)

    def outcome(countdown):
        storage = MemoryStorage()
        storage.files = dict(files)
        rig = boot(storage=storage)
        run, fired = rig.session.run, []

        def run_and_fail(*arguments):
            rig.session.run = run
            with failing(rig, MemoryError, countdown) as now_fired:
                try:
                    return run(*arguments)
                finally:
                    fired.extend(now_fired)

        rig.session.run = run_and_fail
        rig.say(line)
        rig.wait(300)
        check(rig, storage)
        return fired, rig.say("board", "games", "resume")

    _, expected = outcome(0)
    countdown = 1
    while True:
        fired, said = outcome(countdown)
        assert said == expected, fired
        if not fired:
            break
        countdown += 1 + countdown // 12
    assert countdown > 100
