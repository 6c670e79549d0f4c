"""`review`, its reasons, and the PGN that follows it."""

import io
import math
import random
import re
import statistics
import subprocess
from array import array

import chess
import chess.pgn
import pytest

from glowpawn.activities.review.notes import Notes
from glowpawn.activities.review.summary import accuracies
from glowpawn.engine.chances import MATE, grade_of
from glowpawn.engine.reasons import reason_for
from glowpawn.engine.scores import score_text
from glowpawn.play.view import RED
from glowpawn.rules.fen import START, parse_fen
from glowpawn.rules.san import parse_move
from glowpawn.rules.spot import coordinates
from glowpawn.tabletop.lights.overlay import overlay
from lab.coach import claims
from rig import part, piped, program, random_game

LEGAL = ["e4", "e5", "Nf3", "d6", "Bc4", "Bg4", "Nc3", "g6", "Nxe5", "Bxd1", "Bxf7+", "Ke7", "Nd5#"]


@pytest.fixture
def mated(rig):
    rig.say(*LEGAL)
    rig.heard = []
    rig.session.events.listeners.append(rig.heard.append)
    return rig


def heard(rig, kind):
    return [event for event in rig.heard if event.kind == kind]


def test_it_reports_and_leaves_the_game_as_it_was(mated):
    lines = mated.say("review")
    assert lines[0] == "Reviewing [....................] 0%"
    assert "Reviewing [####################] 100%" in lines
    assert "Opening: C41 Philidor Defence" in lines
    assert "5... Bxd1?? (#2) blunder: allows mate in 2. Better: dxe5" in lines
    assert any(line.startswith("4... g6? ") for line in lines)  # which loses a pawn to Nxe5
    assert "      +-------?-?---" in lines and "White |         ####" in lines
    white, black = map(
        int, re.fullmatch(r"Accuracy: White (\d+)%, Black (\d+)%", lines[-1]).groups()
    )
    assert white > 85 > 70 > black
    assert mated.say("status") == ["1-0 checkmate"] and not part(mated.session, "activity")


def test_its_events_carry_each_ply_and_come_again_without_a_search(mated):
    mated.say("review")
    first = [vars(event) for event in heard(mated, "reviewed")]
    assert [(each["ply"], each["san"]) for each in first] == list(enumerate(LEGAL, 1))
    blunder = first[9]
    assert (blunder["grade"], blunder["mate"], blunder["side"]) == ("blunder", 2, 1)
    assert coordinates(blunder["best"]) == "d6e5" and blunder["better"].startswith("5... dxe5")
    assert (first[-1]["score"], first[-1]["grade"]) == (MATE, "")
    mated.heard.clear()
    mated.session.search.start = None
    mated.say("review")
    assert [vars(event) for event in heard(mated, "reviewed")] == first


def test_stop_ends_it_early_and_another_goes_on_from_there(mated):
    mated.port.incoming += b"review\n"
    while len(heard(mated, "reviewed")) < 4:
        mated.turn()
    assert re.search(r"\(in [45] of 13 plies\)", mated.say("stop")[-1])
    assert 4 <= "".join(mated.say("pgn")).count("%eval") <= 5
    assert any("allows mate in 2" in line for line in mated.say("review"))


def test_it_outlasts_losing_its_table_and_running_short_of_memory(mated):
    search, calls = mated.session.search, iter(range(10**6))
    step = search.step

    def unreliable(nodes):
        call = next(calls)
        if call == 300:
            raise MemoryError
        if call == 500:
            mated.session.make_room()
        return step(nodes)

    search.step = unreliable
    assert any("allows mate in 2" in line for line in mated.say("review"))
    assert [event.san for event in heard(mated, "reviewed")] == LEGAL


def test_it_gives_up_if_memory_stays_short(mated):
    def failing(_):
        raise MemoryError

    mated.session.search.step = failing
    assert mated.say("review")[-1] == "error: there is too little memory to think"
    assert mated.say("status") == ["1-0 checkmate"]


def test_the_clock_waits_and_a_new_game_ends_it(rig):
    rig.say("set clock 1+0", "new two", "e4", "e5")
    rig.slice_ms = 1000
    rig.say("review")
    assert not rig.game.ending and not rig.game.clock.holds
    rig.say("Nf3")
    rig.keys("review\nnew\n")
    assert not (
        part(rig.session, "reviewing") or part(rig.session, "notes") or rig.game.clock.holds
    )
    assert rig.say("review") == ["error: there is no move to review yet"]


def test_the_lights_show_progress_then_the_graph_then_each_verdict(mated):
    session = mated.session
    session.run("review", "buttons")
    mated.wait(400)
    bar, alone = overlay(session)
    assert alone and set(bar[24:40]) == {RED + 1, RED + 3}
    mated.settle()
    marks = session.view(True).marks
    assert marks[15:56:8] == bytes([RED + 6] * 6) and marks[8:56:8].count(RED + 6) == 3
    assert marks[:8].count(RED + 1) > marks[56:].count(RED + 1) > 0
    session.run("next mistake", "buttons")
    assert mated.game.ply == 8
    session.run("next mistake", "buttons")
    assert mated.game.ply == 10 and session.view(True).marks[chess.D1] == RED
    details = mated.situation.details
    assert details[0].startswith("Accuracy") and list(map(len, details[1:4])) == [36] * 3


def annotated(rig):
    rig.say("review")
    return "\n".join(rig.say("pgn"))


@pytest.mark.parametrize(
    "fen", [START, "r3k2r/ppp2ppp/2n5/3q4/3P4/2N2N2/PP3PPP/R2Q1RK1 b kq - 3 14"]
)
def test_python_chess_reads_the_annotations_and_finds_the_reasons_true(rig, fen):
    board = random_game(random.Random(3), 24, chess.Board(fen))
    rig.say("fen " + fen, *[move.uci() for move in board.move_stack])
    text = annotated(rig)
    game = chess.pgn.read_game(io.StringIO(text))
    assert not game.errors and list(game.mainline_moves()) == board.move_stack
    assert max(map(len, text.splitlines())) < 80
    reasons = 0
    for node in game.mainline():
        assert node.eval() is not None
        assert len(node.parent.variations) == 1 + len(node.nags) and node.nags <= {2, 4, 6}
        comment = " ".join(node.comments)
        for reason in re.findall(r": (.*)\.", " ".join(comment.split())):
            best = node.parent.variations[1].move
            assert claims.holds(reason, node.parent.board(), node.move, best), reason
            reasons += 1
    assert reasons > 3


def test_pgn_extract_and_load_read_the_annotations(mated):
    text = annotated(mated)
    assert "5. Nxe5 { [%eval" in text and "$4 { [%eval #2] Blunder:" in " ".join(text.split())
    mated.say("new two")
    mated.keys("load\n" + text + "\n")
    assert mated.game.ply == 13 and "%eval" not in "".join(mated.say("pgn"))
    done = subprocess.run(
        [program("pgn-extract"), "-s"], input=text, capture_output=True, text=True, check=True
    )
    assert not done.stderr and "$4" in done.stdout and "dxe5" in done.stdout


def test_only_moves_that_were_reviewed_are_annotated(rig):
    rig.say("e4", "e5", "Nf3", "review", "undo", "Nc3", "Nc6")
    assert "".join(rig.say("pgn")).count("%eval") == 2


def test_to_avoid_a_second_repetition_in_a_lost_game_is_no_blunder(rig):
    rig.say("fen 6k1/5ppp/8/8/8/8/1Q3PPP/6K1 w", "Qc2", "Kf8", "Qb2", "h6")
    assert "Black: inaccuracies 0, mistakes 0, blunders 0" in rig.say("review")


def test_micropython_reviews_as_cpython_does(tmp_path):
    lines = "\n".join(["new two", *LEGAL, "review", "pgn", "next mistake", "retry", "dxe5", ""])
    assert piped("micropython", lines, tmp_path / "a") == piped("cpython", lines, tmp_path / "b")


REASONS = [
    ("4k3/8/8/4p3/8/5N2/8/4K3 w", "Nd4", "Kd2", "exd4", "leaves the knight on d4 undefended"),
    ("4k3/8/8/4p3/8/2P5/8/3RK3 w", "Rd4", "Kd2", "exd4", "loses the rook on d4 to a pawn"),
    ("3rk3/8/2n5/8/3N4/8/8/3RK3 w", "Kf1", "Ke2", "Nxd4",
     "leaves the knight on d4 with too few defenders"),
    ("4k3/8/8/3b4/8/8/8/3RK3 w", "Kd2", "Rxd5", "Kd7", "misses a free bishop on d5"),
    ("4k3/8/4p3/3q4/8/8/8/3RK3 w", "Ke2", "Rxd5", "Kd7",
     "misses winning the queen on d5 with a rook"),
    ("r3k3/8/8/3N4/8/8/8/4K3 w", "Ke2", "Nc7+", "Kd7", "misses a fork of king and rook"),
    ("4k3/8/8/8/3n4/8/7P/R3K3 w", "h3", "Kd2", "Nc2+", "allows a fork of king and rook"),
    ("4k3/8/4q3/8/8/8/5K2/R7 w", "Kg3", "Re1", "Kd7", "misses a pin of the queen"),
    ("4q3/8/8/4k3/8/8/8/R5K1 w", "Kg2", "Re1+", "Kd5", "misses a skewer of king and queen"),
    ("4k3/8/8/8/8/8/p7/4K2R w", "Rh2", "Kd2", "a1=Q+", "allows a promotion on a1"),
    ("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", "Qf6+", "", "gives stalemate"),
    # An even trade, and a fork by a knight that can be taken.
    ("4k3/8/4p3/3n4/8/2N5/8/4K3 w", "Nxd5", "Kd2", "exd5", ""),
    ("r2bk3/8/8/3N4/8/8/8/4K3 w", "Ke2", "Nc7+", "Kd7", ""),
]  # fmt: skip


@pytest.mark.parametrize(("fen", "move", "best", "answer", "reason"), REASONS)
def test_each_kind_of_reason(fen, move, best, answer, reason):
    board, after, referee = parse_fen(fen), parse_fen(fen), chess.Board(fen)
    after.make(parse_move(board, move))
    moves = parse_move(board, move), parse_move(board, best), answer and parse_move(after, answer)
    assert reason_for(board, *moves, 0, -300) == (reason, reason.startswith("misses"))
    assert claims.holds(reason, referee, referee.parse_san(move), referee.parse_san(best)) == (
        reason != ""
    )


@pytest.mark.parametrize(
    "reason",
    [
        "leaves the rook on d4 undefended",
        "loses the rook on d4 to a knight",
        "loses the queen on d4 to a pawn",
        "allows mate in 2",
        "misses mate in 1",
        "allows a fork of king and rook",
        "misses a free pawn on e5",
        "gives stalemate",
    ],
)
def test_the_referee_knows_a_false_reason(reason):
    board = chess.Board("4k3/8/8/4p3/8/2P5/8/3RK3 w")
    assert not claims.holds(reason, board, board.parse_san("Rd4"), board.parse_san("Kd2"))


def test_grades_fall_at_5_10_and_15_points_and_a_lost_mate_is_an_inaccuracy():
    assert [grade_of(0, -loss) for loss in (54, 55, 110, 111, 168, 169)] == [0, 1, 1, 2, 2, 3]
    assert [grade_of(MATE - 1, after) for after in (MATE - 5, 1200, 0)] == [0, 1, 3]
    texts = [score_text(score) for score in (5, -120, MATE - 3, 2 - MATE)]
    assert texts == ["+0.05", "-1.20", "#2", "#-1"]


def test_accuracy_follows_the_published_formula():
    dice = random.Random(1)
    scores = [dice.randint(-300, 300) for _ in range(41)]
    notes = Notes(START, array("H", [1] * 40))
    notes.plies = 40
    for ply, score in enumerate(scores):
        notes.keep(ply, -score if ply & 1 else score, [2])
    wins = [50 + 50 * (2 / (1 + math.exp(-0.00368208 * score)) - 1) for score in scores]
    windows = [wins[:4]] * 2 + [wins[start : start + 4] for start in range(38)]
    weights = [min(12, max(0.5, statistics.pstdev(window))) for window in windows]
    expected = []
    for side, sign in enumerate((1, -1)):
        lost = [max(0, sign * (wins[ply] - wins[ply + 1])) for ply in range(side, 40, 2)]
        each = [min(100, 103.1668 * math.exp(-0.043544 * loss) - 2.1669) for loss in lost]
        means = statistics.harmonic_mean(each), statistics.fmean(each, weights[side::2])
        expected.append(round(sum(means) / 2))
    assert accuracies(notes) == expected


def test_the_notes_on_one_game_never_reach_another(rig):
    rig.say("e4", "e5", "review")
    assert "%eval" in "".join(rig.say("pgn")) and "%eval" in "".join(rig.say("back", "done", "pgn"))
    rig.keys("load\n1. e4 c5 *\n")
    assert "1. e4 c5 *" in rig.say("pgn")
