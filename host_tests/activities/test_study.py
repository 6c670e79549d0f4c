"""Stepping through a game, trying moves, analysis, and retrying mistakes."""

import re

import chess
import pytest

from glowpawn.play.view import HINT
from rig import part

MOVES = ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "d3", "Nxh5"]


def position(*moves):
    board = chess.Board()
    for move in moves:
        board.push_san(move)
    return board.fen()


@pytest.fixture
def played(rig):
    rig.say(*MOVES)
    return rig


@pytest.mark.parametrize(
    ("lines", "ply"),
    [
        (["back"], 7),
        (["back", "undo", "back", "redo"], 6),
        (["goto start", "next"], 1),
        (["goto 3"], 5),
        (["goto 3."], 5),
        (["goto 3..."], 6),
        (["goto 0"], 0),
        (["goto ply 2"], 2),
        (["goto 1", "goto END"], 8),
    ],
)
def test_stepping_and_jumping(played, lines, ply):
    played.say(*lines)
    assert played.fen() == position(*MOVES[:ply])
    played.say("done")
    assert played.fen() == position(*MOVES)


@pytest.mark.parametrize(
    "line", ["next", "goto 5", "goto ply 9", "goto", "goto -1", "goto x", "back 2", "next mistake"]
)
def test_a_step_that_leads_nowhere_is_refused_and_opens_nothing(played, line):
    assert played.say(line)[0].startswith("error: ") and not part(played.session, "activity")


def test_move_numbers_follow_a_position_that_black_begins(rig):
    rig.say("fen 4k3/7p/8/8/8/8/P7/4K3 b - - 0 20", "h6", "a3", "h5")
    for line, text in (("goto 20...", "20... h6"), ("goto 21", "21. a3"), ("goto 20", "20... h6")):
        assert rig.say(line)[-1] == text
    assert rig.say("goto 19...")[0].startswith("error: the game has no move")


def test_trying_moves_never_erases_the_game_even_across_a_power_cut(played, boot):
    pgn = played.say("pgn")
    assert "Trying 4. Qxf7#" in played.say("goto 3...", "Qxf7#")[-1]
    assert played.say("pgn") == pgn and played.say("games") == ["No game has been finished yet."]
    assert played.say("back", "next")[-1] == "4. d3"
    played.say("goto 1", "c5", "Nf3", "back", "next")
    assert played.fen() == position("e4", "c5", "Nf3")
    assert played.say("next")[0].startswith("error: the line that you are trying ends")
    assert played.say("resign")[0].startswith("error: this is a study")
    assert boot().fen() == position(*MOVES)
    played.say("done")
    assert played.say("pgn") == pgn


def test_the_computer_waits_and_then_has_its_seat_and_the_verdict_stands(rig):
    rig.say("new white", "e4", "resign", "goto start", "d4")
    assert rig.game.ply == 1
    rig.say("done")
    assert rig.computer_plays() == [False, True] and rig.say("status") == ["0-1 resignation"]
    assert len(rig.say("games")) == 1


def test_a_new_game_from_a_study_shelves_the_real_one(played):
    played.say("goto 1", "c5", "new two", "resume")
    assert played.fen() == position(*MOVES)


def test_analysis_gives_three_legal_lines_and_deepens_until_stopped(played):
    reports = []
    played.session.events.listeners.append(lambda e: e.kind == "analysis" and reports.append(e))
    played.say("goto 3...")
    lines = played.say("analyse")
    assert re.fullmatch(r"depth \d+ line 1: #1 4\. Qxf7#", lines[1])
    played.wait(1500)
    assert reports[-1].depth > reports[0].depth
    assert len({line[2][0] for line in reports[-1].lines}) == 3
    for _, _, _, text in reports[-1].lines:
        assert position(*MOVES[:6], *[word for word in text.split() if word[-1] != "."])
    assert played.session.view(True).marks[chess.F7] == HINT
    played.say("d3")
    assert reports[-1].lines[0][3].startswith("4... Nxh5") and reports[-1].lines[0][0] < -300
    assert played.say("stop")[-1] == "Analysis stopped. Type next, back or done."
    assert reports[-1].lines == [] and not played.session.think()


def test_analysis_that_is_stopped_at_once_still_answers_and_the_game_goes_on(rig):
    rig.say("new white")
    text = rig.keys("analyze\nstop\ne4\n")
    assert "line 3: " in text and rig.game.ply == 2 and not part(rig.session, "activity")


def test_analysis_with_one_legal_move_or_none(rig):
    rig.say("fen 7k/8/8/8/8/8/q7/K7 w - - 0 1")
    lines = [line for line in rig.say("analyse", "stop") if " line " in line]
    assert lines and all(" line 1: " in line and " 1. Kxa2" in line for line in lines)
    assert rig.say("Kxa2", "analyse")[-1].startswith("error: the game is over here")


def test_retry_sets_each_mistake_and_judges_the_answers(played):
    assert played.say("retry")[-1] == (
        "Retry 1 of 2: the game had 3... Nf6??. Find a better move for Black. "
        "Type hint, retry or done."
    )
    assert played.say("a6")[-1] == "a6 allows mate in 1. Try again."
    assert played.fen() == position(*MOVES[:5])
    assert played.say("Qe7")[-1].startswith("Right: Qe7 is ")
    assert "the game had 4. d3??" in played.say("retry")[-1]
    assert played.say("hint") == ["hint: Qxf7#"]
    assert played.say("Qxf7#")[-1] == "Right: Qxf7# is the best move. Type retry or done."
    assert played.say("retry")[-1] == "You put right 2 of 2."
    assert played.fen() == position(*MOVES) and not part(played.session, "retry")


def test_retry_prints_its_position_once(played):
    assert played.say("retry").count("Black to move") == 1


def test_retry_is_for_the_persons_side(played):
    played.game.seat([played.game.players[0], played.session.computer])
    assert "1 of 1: the game had 4. d3??" in played.say("retry")[-1]
    assert "1 of 1: the game had 3... Nf6??" in played.say("retry black")[-1]
    assert played.say("new two", "e4", "retry")[-1] == "The review found no mistake of yours."
