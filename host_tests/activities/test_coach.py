"""The coach's warnings, hints in steps, and the names of openings."""

import chess
import pytest

from glowpawn.play.game import PERSON, Player
from glowpawn.play.view import CAPTURE, HINT
from lab.content import openings

WARNING = "coach: Nf6 allows mate in 1 (Qxf7#). Take it back? Type yes or no."


def marked(rig, mark):
    return {chess.square_name(at) for at in range(64) if rig.session.view(True).marks[at] == mark}


@pytest.fixture
def coached(rig):
    rig.say("set coach on", "e4", "e5", "Bc4", "Nc6", "Qh5")
    assert rig.game.ply == 5
    return rig


@pytest.mark.parametrize(
    ("answer", "last"),
    [("yes", "Qh5"), ("undo", "Qh5"), ("no", "Nf6"), ("Nf6", "Nf6"), ("g6", "g6")],
)
def test_a_blunder_is_held_with_its_threat_until_the_player_decides(coached, answer, last):
    assert coached.say("Nf6") == [WARNING]
    assert coached.game.ply == 5 and marked(coached, CAPTURE) == {"h5", "f7"}
    coached.say(answer)
    assert coached.game.san == last and not marked(coached, CAPTURE)
    assert not coached.session.command("yes") and not coached.game.clock.holds


def test_the_coach_survives_a_power_cut_and_can_be_sent_away(coached, boot):
    again = boot()
    assert again.say("Nf6")[-1] == WARNING
    assert "Black plays Nf6" in again.say("set coach off", "Nf6")


def test_the_computer_is_not_coached_and_answers_a_sound_move(rig):
    rig.say("set coach on", "set level 0", "new white", "e4")
    assert rig.game.ply == 2


def test_no_help_comes_in_an_online_game(coached):
    coached.game.seat([Player("remote", "Anna"), PERSON])
    assert "Black plays Nf6" in coached.say("Nf6")
    coached.say("new two")
    coached.game.seat([PERSON, Player("remote", "Anna")])
    assert not any("Opening" in line for line in coached.say("e4"))


def test_the_coach_warns_of_a_stalemate(rig):
    rig.say("set coach on", "fen 7k/8/5K2/8/8/8/8/6Q1 w - - 0 1")
    assert rig.say("Qg6")[0].startswith("coach: Qg6 misses mate in 1.")


def test_hints_come_in_steps_except_for_a_script(rig):
    rig.say("fen 6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1")
    rig.session.run("hint", "buttons")
    assert rig.keys("") == "hint: move the rook on d1\n" and marked(rig, HINT) == {"d1"}
    rig.session.run("hint", "buttons")
    assert rig.keys("") == "hint: Rd8#\n" and marked(rig, HINT) == {"d1", "d8"}
    rig.say("Ke2", "undo")
    assert not marked(rig, HINT) and rig.say("hint") == ["hint: Rd8#"]
    rig.say("Ke2", "undo")
    assert rig.say("hint piece", "hint") == ["hint: move the rook on d1", "hint: Rd8#"]
    rig.say("Ke2", "undo", "set coach on")
    assert rig.say("hint", "hint") == ["hint: move the rook on d1", "hint: Rd8#"]
    assert rig.say("hint king") == ["error: hint takes nothing, piece or move"]


def test_a_hint_is_still_given_after_memory_runs_short(rig):
    search, failures = rig.session.search, [MemoryError]
    step = search.step

    def unreliable(nodes):
        if failures:
            raise failures.pop()
        return step(nodes)

    search.step = unreliable
    warning, hint = rig.say("hint")
    assert "memory ran short" in warning and chess.Board().parse_san(hint.removeprefix("hint: "))


def test_an_opening_is_named_on_arrival_by_any_order_and_afterwards(rig):
    assert rig.say("opening") == ["The game has reached no named opening."]
    assert "Opening: E20 Nimzo-Indian Defence" in rig.say("c4", "e6", "Nc3", "Bb4", "d4", "Nf6")
    assert not any("Opening" in line for line in rig.say("h3"))
    assert rig.say("opening") == ["E20 Nimzo-Indian Defence"]


def test_the_list_of_openings_is_legal_and_its_file_is_current():
    assert len(openings.entries()) >= 150
    for _, moves in openings.entries():
        board = chess.Board()
        assert [board.san_and_push(board.parse_san(move)) for move in moves] == moves
    assert openings.PATH.read_bytes() == openings.packed(), "run python -m lab.content.openings"
