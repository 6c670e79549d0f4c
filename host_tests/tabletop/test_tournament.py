"""Tournament mode records the game, flags an illegal move, and does nothing else."""

import pytest

from lab.chips.workbench import Workbench
from tabletop import table as wired
from tabletop.test_tracker import Table


@pytest.fixture
def table(rig):
    table = Table(rig)
    rig.say("set coach on", "set assist both", "set tournament on")
    return table


def test_a_game_is_recorded_in_the_dark(table):
    for step in ["-f2", "+f3", "-e7", "+e5", "-g2", "+g4", "-d8"]:
        table.do(step)
        assert not table.rig.lit(), step
    assert table.do("+h4") == ["f3", "e5", "g4", "Qh4#"]
    assert table.rig.lit() and "error" not in "".join(table.rig.say("review"))


def test_check_is_not_shown(table):
    assert table.do("-e2 +e4 700 -f7 +f6 700 -d1 +h5")[-1] == "Qh5+" and not table.rig.lit()


@pytest.mark.parametrize(
    "line", ["hint", "undo", "redo", "moves", "go", "analyse", "review", "opening"]
)
def test_help_is_refused(table, line):
    table.do("-e2 +e4")
    assert "Good" not in table.rig.take()
    assert f"there is no {line} in a tournament game" in table.rig.say(line)[0]
    assert table.rig.recent(2) == ["e4"] and not table.rig.situation.options()


def test_an_illegal_move_is_flagged_until_it_is_put_back(table):
    assert table.do("-g1 +g3", 2000) == []
    assert "illegal move" in table.rig.take() and sorted(table.rig.lit()) == ["g1", "g3"]
    assert table.do("-g3 +g1") == [] and not table.rig.lit()


def test_a_move_cannot_be_taken_back_by_hand_but_a_slide_may_rest(table):
    assert table.do("-e2 +e3 2000 -e3 +e4") == ["e4"]
    assert table.do("-e4 +e2", 2000) == ["e4"]
    assert "no undo" in table.rig.take() and sorted(table.rig.lit()) == ["e2", "e4"]


def test_the_computers_move_is_lit_and_its_thoughts_are_not_told(table):
    table.rig.say("set level 6", "set book off", "new white")
    table.do("-e2 +e4", 3000)
    assert len(table.rig.lit()) == 2 and "score" not in table.rig.take()


def test_it_lasts_over_a_reset_and_ends_when_it_is_turned_off(boot):
    boot().say("new two", "set tournament on", "e4")
    rig = boot()
    assert "tournament" in rig.say("undo")[0]
    rig.say("set tournament off", "undo")
    assert not rig.game.ply


@pytest.mark.parametrize("line", ["e5", "resign", "go"])
def test_a_finished_game_offers_a_take_back_only_where_one_is_allowed(rig, line):
    rig.say("new two", "set tournament on", "e4", "resign")
    assert rig.say(line)[0].endswith("type new or review")
    rig.say("set tournament off")
    assert rig.say(line)[0].endswith("type new or undo")


def test_the_display_shows_the_clocks(boot):
    table = wired.Table(boot, Workbench())
    table.say(wired.DISPLAY, "set clock fide", "set tournament on", "new two")
    assert "Tournament" in table.shown()
    table.say("e4")
    assert "90:30" in table.shown()
