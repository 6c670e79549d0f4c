"""Line mode, as a person or a script uses it."""

import random

import chess
import pytest

from glowpawn.rules.fen import START
from rig import ending, fens, piped, random_game

PROMOTING = "fen 7k/P7/8/8/8/8/8/K7"


def test_a_whole_transcript(runtime, tmp_path):
    lines = piped(runtime, "NEW TWO\re4\r\nd5\nexd5\nflip\nstatus\nmoves g8\nKe7\nfen", tmp_path)
    assert lines[-18:] == [
        "  +------------------------+",
        "1 | R  N  B  K  Q  B  N  R |",
        "2 | P  P  P  .  P  P  P  P |",
        "3 | .  .  .  .  .  .  .  . |",
        "4 | .  .  . [.] .  .  .  . |",
        "5 | .  .  .  . [P] .  .  . |",
        "6 | .  .  .  .  .  .  .  . |",
        "7 | p  p  p  p  .  p  p  p |",
        "8 | r  n  b  k  q  b  n  r |",
        "  +------------------------+",
        "    h  g  f  e  d  c  b  a",
        "White has captured: p",
        "Last move: 2. exd5",
        "Black to move",
        "Black to move",
        "Nf6 Nh6",
        "error: illegal move: your own pawn is on e7",
        "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_refereed_games_on_each_runtime(runtime, seed, tmp_path):
    game, referee = random_game(random.Random(seed), 600), chess.Board()
    typed, expected = ["new two"], []
    for move in game.move_stack:
        typed += [referee.san(move), "fen"]
        referee.push(move)
        expected.append(referee.fen())
    lines = piped(runtime, "\n".join([*typed, "status"]), tmp_path)
    assert fens(lines) == expected and lines[-1] == " ".join(ending(game))


def test_lines_wait_for_the_computer_and_it_finishes_at_the_end_of_input(runtime, tmp_path):
    lines = piped(runtime, "e4\nfen\na3\n", tmp_path)
    assert " w " in fens(lines)[0] and sum("Black plays" in line for line in lines) == 2


def test_a_demo_stops_at_the_end_of_input(runtime, tmp_path):
    lines = piped(runtime, "new demo\nstatus\n", tmp_path)
    assert 1 <= sum(" plays " in line for line in lines) <= 2


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("stop", "Black plays"),
        ("undo", "White to move"),
        ("new", "White to move"),
        ("isready", "readyok"),
    ],
)
def test_some_commands_act_while_it_thinks(rig, command, answer):
    rig.say("set level 10", "set movetime 3600", "set book off", "new white")
    rig.port.incoming += b"e4\n"
    rig.wait(5)
    assert rig.session.busy and "White plays" in rig.take()
    rig.port.incoming += command.encode() + b"\n"
    rig.wait(5)
    assert answer in rig.take()


def test_a_person_gets_echo_backspace_and_a_prompt(boot):
    rig = boot(interactive=True)
    greeting = rig.keys("")
    assert greeting.endswith("full-screen board.\n> ") and "Type a move" in greeting[-200:]
    assert rig.keys("stax\x7f\x1b[Atus\r\n") == "stax\b \btus\nWhite to move\n> "
    assert rig.keys("\xe9\bx\x15") == "?\b \bx\b \b"
    assert "Type a move such as e4" in rig.keys("\r")


@pytest.mark.parametrize(
    "line",
    [
        *("e5", "blah", "new purple", "undo", "redo", "moves z9", "fen 8/8", "flip twice", "swap"),
        *(
            "set level 11",
            "set levle 3",
            "set levle",
            "set clock 5+x",
            "light",
            "perft",
            "perft 99",
        ),
        *(
            "help me",
            "screen",
            "terminal 9",
            "calibrate all",
            "\x1b]0;x\x07y",
            "x" * 600,
            "x" * 9000,
        ),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(rig, line):
    before = rig.say("fen", "set", "board")
    (refusal,) = rig.say(line)
    assert refusal.startswith("error: ") and refusal.isascii() and refusal.isprintable()
    assert rig.say("fen", "set", "board") == before


def test_a_promotion_that_names_no_piece_asks(rig):
    assert "which piece" in rig.say(PROMOTING, "a8")[-1]
    assert rig.say("Knight")[0] == "White plays a8=N"
    assert rig.say(PROMOTING, "a8", "status")[-2:] == [
        "The pawn stays where it is.",
        "White to move",
    ]


def test_the_end_of_a_game_refuses_moves_until_undo(rig):
    assert rig.say("f3", "e5", "g4", "Qh4")[-1] == "0-1 checkmate"
    assert all(
        "game is over" in rig.say(line)[0] for line in ("a3", "go", "hint", "draw", "resign")
    )
    assert rig.say("undo")[-1] == "Black to move"


def test_a_typed_hint_is_the_move_alone(rig):
    rig.say("fen 6k1/5ppp/8/8/8/8/8/3R2K1")
    assert rig.say("hint") == ["hint: Rd8#"]
    assert rig.say("set thinking off", "hint")[1:] == ["hint: Rd8#"]
    assert rig.game.ply == 0


def test_reports(runtime, tmp_path):
    lines = piped(runtime, "perft 3\nabout\nmem\nhelp\nhelp settings\nfen\nbench", tmp_path)
    assert lines[0].startswith("8902 nodes ") and lines[1].startswith("Glowpawn 1.")
    assert fens(lines) == [START] and lines[-1].split()[1::2] == ["nodes", "nps"]
    state = next(line for line in lines if line.startswith("search state"))
    assert 5000 < int(state.split()[2]) <= 13 * 1024
