"""Puzzles, the editor and the coach on a board with no keyboard."""

import chess
import pytest

from rig import part
from tabletop.table import BUTTONS, DISPLAY, SENSORS
from tabletop.test_keypad import choose, pad  # noqa: F401
from tabletop.test_table import MINUTE, idle
from tabletop.test_table import table as bare_table  # noqa: F401


@pytest.fixture
def table(bare_table):  # noqa: F811
    bare_table.say(DISPLAY, SENSORS, "set view guide")
    assert bare_table.do("-e2 +e4 800 -e7 +e5") == ["e4", "e5"]
    return bare_table


def plays_on(table):
    return not part(table.session, "placing") and table.do("-g1 +f3") == ["e4", "e5", "Nf3"]


def test_without_buttons_the_editor_is_not_offered_and_can_be_left(table):
    table.say("setup")
    table.spare("Leave")
    assert plays_on(table)
    learn = table.spare("Learn") + table.spare("More")
    assert "Analyse" in learn and "Set up a position" not in learn


def test_the_start_position_does_not_end_the_editor(table):
    table.say("setup", "clear")
    table.session.run("new", "sensors")
    assert table.rig.situation.holds == "setup"


@pytest.mark.parametrize("labels", [["Set up"], ["Puzzle"], ["Puzzle", "Set up", "Puzzle"]])
def test_untouched_pieces_stay_on_leaving(table, labels):
    table.say(BUTTONS)
    for label in labels:
        table.choose("Learn", label)
    table.choose("Leave")
    assert plays_on(table)


def test_only_what_was_touched_or_edited_is_asked_for(table):
    table.say("drill rook")
    table.do("-b1")
    assert table.say("done")[-1] == "White knight: b1"
    table.do("+b1")
    assert table.say("setup", "d1", "done")[-1] == "Take off: d1"


def test_a_move_that_no_hand_has_made_is_still_asked_for(table):
    assert table.say("Nf3", "puzzle", "done")[-1] == "White knight: g1 to f3"


@pytest.mark.parametrize("labels", [["Leave"], ["Next", "Leave"]])
def test_a_spare_piece_declines_a_puzzle(table, labels):
    table.spare("Learn", "Puzzle")
    for label in labels:
        assert part(table.session, "placing")
        table.spare(label)
    assert plays_on(table)


def test_a_piece_that_is_moved_during_placing_is_no_spare(table):
    table.say("drill rook")
    table.do("-h7 +h6", 2000)
    assert not part(table.session, "menu") and "h6" in table.rig.lit()


def test_it_rests_during_placing(table):
    table.say("drill rook")
    lit = table.rig.lit()
    idle(table, 11 * MINUTE)
    idle(table, 11 * MINUTE)
    assert not table.rig.lit()
    table.do("-b1")
    assert table.rig.lit()["g1"] == lit["g1"]


def test_sensors_that_fail_during_placing_warn_once_and_free_the_buttons(table):
    table.say(BUTTONS, "drill rook")
    del table.bench.devices[0x21]
    table.rig.wait(3000)
    assert len(table.warnings()) == 1
    table.session.cursor.point(0)
    table.press("uur")
    assert table.session.cursor.square == chess.B3
    assert not [line for line in table.say("next") if "warning" in line or "Take off" in line]


def test_the_labelled_menu_clears_leaves_and_plays(table):
    table.say(BUTTONS, "setup")
    table.choose("Clear")
    assert table.rig.fen().startswith("8/8/8/8/8/8/8/8 ")
    table.choose("Leave")
    assert table.rig.recent(2) == ["e4", "e5"]
    table.say("setup clear", "Ke1 Ra2 ke8")
    table.choose("Play from here")
    assert table.game.start == "4k3/8/8/8/8/8/R7/4K3 w - - 0 1"


def test_the_menu_of_lights_clears_leaves_and_plays(pad):  # noqa: F811
    for activity in ("setup", "puzzle"):
        pad.say("new two", "e4", activity)
        choose(pad, "Leave")
        assert pad.recent(2) == ["e4"] and not part(pad.session, "activity")
    pad.say("setup")
    choose(pad, "Clear")
    pad.say("Ke1 Ra2 ke8")
    choose(pad, "Play from here")
    assert pad.game.start == "4k3/8/8/8/8/8/R7/4K3 b - - 0 1"


def test_the_menu_of_lights_shows_during_placing(table):
    table.say(BUTTONS, "set display off", "drill rook")
    table.press("s", 900)
    assert {"a3", "b3", "e1"} <= set(table.rig.lit()) and "b7" not in table.rig.lit()


def test_the_display_describes_the_position_that_is_being_set_up(table):
    assert table.say("setup", "turn", "status")[-1] == "Black to move"
    assert table.rows()[:2] == ["Set up a position", "Black to move"]
    assert "e4" not in table.shown() and "White" not in table.shown()


def test_putting_the_piece_back_answers_the_coach(table):
    table.do("-d1 +h5 800 -b8 +c6 800 -f1 +c4")
    table.say("set coach on", "set clock 5+0")
    table.do("-g8 +f6", 4000)
    assert "Take it back?" in table.rig.take() and table.game.clock.holds == ["coach"]
    table.do("-f6 +g8")
    assert "Taken back" in table.rig.take() and table.game.clock.holds == []
    assert table.do("-g8 +f6")[-1] == "Nf6"


@pytest.mark.parametrize("line", ["puzzle", "new two", "set sensors off"])
def test_the_spare_pieces_menu_does_not_outlast_what_it_was_opened_for(table, line):
    table.do("+h6")
    assert part(table.session, "menu") and table.say(line)
    assert not part(table.session, "menu")


def test_the_buttons_menu_closes_when_the_board_is_given_to_something_else(table):
    table.say(BUTTONS)
    table.choose()
    assert part(table.session, "menu") and table.say("square")
    assert table.rows()[0] == "Find the square"


def test_the_buttons_menu_does_not_hide_a_review_that_was_typed(table):
    table.say(BUTTONS, "e4", "e5")
    table.choose()
    assert part(table.session, "menu")
    table.session.run("review")
    table.session.think()
    assert not part(table.session, "menu") and part(table.session, "reviewing")


def test_the_display_tells_the_price_of_a_hint_and_the_refutation(bare_table):  # noqa: F811
    bare_table.say(DISPLAY, "puzzle mate2")
    assert "A hint costs" in bare_table.shown()
    board = chess.Board(bare_table.rig.fen())
    (answer,) = part(bare_table.session, "activity").answers()
    wrong = next(each for each in board.legal_moves if each.to_square != answer >> 6 & 63)
    bare_table.say(wrong.uci())
    assert "replies" in bare_table.shown()
