import io
import random
import subprocess
import tracemalloc

import chess
import chess.pgn
import pytest

from glowpawn.rules.pgn.reader import PgnReader
from rig import fens, long_game, piped, program, random_game, shared

RUY = "r1bqk2r/pppp1ppp/2n2n2/1Bb1p3/4P3/3P1N2/PPP2PPP/RNBQ1RK1 b kq - 0 5"


def exported(rig):
    return "\n".join(rig.say("pgn"))


@pytest.mark.parametrize("seed", range(6))
def test_other_programs_read_its_games_back_unchanged(rig, seed, tmp_path):
    start = chess.Board() if seed % 2 else chess.Board(RUY)
    played = random_game(random.Random(seed), 500, start.copy())
    rig.say("fen " + start.fen(), *(move.uci() for move in played.move_stack))
    text = exported(rig)
    game = chess.pgn.read_game(io.StringIO(text))
    assert not game.errors and game.end().board().move_stack == played.move_stack
    assert str(game).split("\n\n")[1].split() == text.split("\n\n")[1].split()
    assert max(map(len, text.splitlines())) < 80
    (tmp_path / "in.pgn").write_text(text)
    again = subprocess.run(
        [program("pgn-extract"), "-s", tmp_path / "in.pgn"], capture_output=True, text=True
    )
    assert not again.stderr and sorted(again.stdout.split()) == sorted(text.split())
    rig.say("new", "load", text)
    assert exported(rig) == text


@pytest.mark.parametrize(
    "text",
    [
        b"1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O Bc5 5. d3 *",
        b"1.e4e52.Nf3Nc63.Bb5Nf64.0-0Bc55.d3*",
        b"e2e4 e7e5 g1f3 b8c6 f1b5 g8f6 e1g1 f8c5 d2d3\n.",
        b'\xef\xbb\xbf[Event "a ] \\" b"]\r\n\r\n[White "J\xf6rg"] [Black "?"]'
        b"\r\n\r\n1. e4 {[%clk 0:03:00]\r\n"
        b"1-0 (} 1... e5 $1 (1... c5 {)} (1... e6 2. d4 *) 2. Nf3) "
        b"2. Nf3!? ; 2. f4 0-1\r\n% 1-0\r\n"
        b"Nc6 +/- 3. Bb5 N Nf6?! 4. O-O$14 Bc5 5. d3 *",
        "1. e4 e5 2. \u2658f3 2\u2026 \u265ec6 3. \u2657b5 \u2a72 \u265ef6 "
        "4. 0\u20130 \u265dc5 5. d3 \xbd\u2013\xbd".encode(),
        b'[SetUp "1"]\n[FEN "r1bqk2r/pppp1ppp/2n2n2/1Bb1p3/4P3/5N2/PPPP1PPP/RNBQ1RK1 w kq - 6 5"]'
        b"\n5. d3 1-0",
    ],
)
def test_it_loads_games_as_they_are_really_written(runtime, text, tmp_path):
    lines = piped(runtime, b"load\n" + text + b"\nfen\n", tmp_path)
    assert lines[-1] == RUY and not any("error" in line for line in lines)


def test_real_exports(runtime, tmp_path):
    typed, expected = b"", []
    for path in sorted(shared("pgn").glob("*.pgn")):
        raw = path.read_bytes()
        if path.stem.startswith(("antichess", "anastasian")):
            continue
        file = io.StringIO(raw.decode("utf-8-sig"))
        start = 0
        while game := chess.pgn.read_game(file):
            chunk = file.getvalue()[start : file.tell()]
            typed += b"load\n" + chunk.encode() + b"\nfen\n"
            expected.append(game.end().board().fen())
            start = file.tell()
    assert len(expected) > 110 and fens(piped(runtime, typed, tmp_path)) == expected


@pytest.mark.parametrize(
    ("name", "cause"), [("antichess-programfox", "'Antichess'"), ("anastasian-lewis", "41... Z0")]
)
def test_real_exports_that_are_not_chess(rig, name, cause):
    said = rig.keys(b"load\n" + shared(f"pgn/{name}.pgn").read_bytes() + b"\n")
    assert cause in said and said.count("error") == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e4 e5\n2. Ke3 Nc6\nnew\nd5\n1-0", "at 2. Ke3: illegal move"),
        ("1. e4 zz9\nundo\n.", "at 1... zz9: cannot read"),
        ('[FEN "8/8"]\n1. e4 *', "bad FEN"),
        ("1. e4 {never closed\nnew\n.", "never closed"),
        ("1. e4 ) e5 *", "closes no variation"),
        ("1. e4 " + "(" * 101 + ")" * 101 + " *", "more than 100 deep"),
        ("Nf3 Nf6 Ng1 Ng8\n" * 376 + "*", "longer than 1500"),
        (".", "no game"),
    ],
)
def test_a_bad_game_changes_nothing_and_its_rest_is_not_run(rig, text, cause):
    before = rig.say("d4", "fen")[-1]
    (error,) = rig.say("load", text)
    assert error.startswith("error: ") and cause in error and rig.fen() == before


def test_further_games_in_a_paste_are_not_run(rig):
    said = rig.say(
        "load", '1. e4 1-0 {end}\n\n[Event "b"]\n\n1. d4\nd5\n0-1\n\n1. c4 e5\nNc3 *\n.\nstatus'
    )
    assert (
        said[-1] == "1-0 as recorded" and said.count("Skipped a further game: load reads one.") == 2
    )
    assert rig.fen() == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"


def test_a_comment_after_a_game_is_not_run_and_is_no_game(rig):
    said = rig.say("load", "1. e4 *\n{Part two:\nnew\nopenings}\nstatus")
    assert said[-1] == "Black to move" and not any("error" in x or "Skipped" in x for x in said)


@pytest.mark.parametrize("text", ['[Event "x"]\n.', "*", "1-0", "1.\n."])
def test_a_paste_without_moves_or_a_position_replaces_nothing(rig, text):
    before = rig.say("d4", "fen")[-1]
    assert "no moves and no position" in rig.say("load", text)[0] and rig.fen() == before


def test_the_console_tells_what_was_left_out(rig):
    said = rig.say("load", f'[Event "{"x" * 81}"]\n1. e4 *')
    assert "The tag 'Event' was cut to 80 characters." in said


def test_a_loaded_game_may_go_on_past_a_draw(rig):
    assert rig.say("load", "Nf3 Nf6 Ng1 Ng8 " * 3 + "e4 *")[-1] == "Black to move"
    game = long_game(random.Random(5), 1500)
    rig.say("load", chess.Board().variation_san(game.move_stack) + " *")
    assert rig.fen() == game.fen()


def test_a_tag_stays_text(runtime, tmp_path):
    value = b'\x1b[2J\xc2\x9b0m\x07 \\"q\\" \\\\ \xe2\x80\xae\xc3\xa9'
    lines = piped(runtime, b'load\n[White "' + value + b'"]\n[A\x1bB "x"]\ne4 *\n', tmp_path)
    lines += piped(runtime, "pgn\n", tmp_path)
    assert all(line.isprintable() for line in lines)
    assert '[White " [2J 0m  \\"q\\" \\\\  \xe9"]' in lines


def test_comments_cost_no_memory():
    reader = PgnReader()
    text = b"e4 {" + b"words " * 20_000 + b"} (" + b"e5 Nf3 " * 10_000 + b") *\n"
    tracemalloc.start()
    for byte in text:
        reader.feed(byte)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert reader.done and not reader.error and peak < 10_000
