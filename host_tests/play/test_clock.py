"""Pausing, delay, a time for each side, and how they are saved."""

import json
import shutil

import pytest

from glowpawn.play.library.record import GAME_FILE, SETTINGS_FILE, record_of
from rig import ROOT


def times(rig):
    return [round(rig.game.time_left(side), -2) for side in (0, 1)]


def test_a_delay_is_free_once_a_turn_and_is_not_kept(rig):
    rig.say("set clock 1d5", "e4")
    rig.wait(3000)
    rig.say("pause")
    rig.wait(9000)
    rig.say("pause")
    assert times(rig) == [60_000, 60_000]
    rig.wait(3900)
    rig.say("e5", "Nf3")
    assert times(rig)[0] == 60_000 and 57_800 <= times(rig)[1] <= 58_100


def test_each_side_has_its_own_terms_also_after_undo(rig):
    rig.say("set clock 5+10/1d2", "e4", "e5", "undo", "undo", "d4", "d5", "c4")
    assert times(rig) == [pytest.approx(320_000, abs=300), 60_000]
    rig.wait(61_000)
    assert not rig.game.ending
    rig.wait(1100)
    assert rig.game.status() == "1-0 time forfeit"
    assert {'[WhiteTimeControl "300+10"]', '[BlackTimeControl "60d2"]'} <= set(rig.say("pgn"))


@pytest.mark.parametrize("text", ["5/", "/5", "5/5/5", "5+3d2", "5d", "d3", "5/off", "5d181"])
def test_a_clock_that_cannot_be_read_is_refused(rig, text):
    assert rig.say("set clock " + text)[0].startswith("error: clock is off, or")


def test_a_pause_is_saved_and_ends_with_a_move(rig, boot):
    assert rig.say("pause") == ["error: no clock is running"]
    rig.say("set clock 1", "e4")
    rig.wait(10_000)
    rig.say("pause")
    rig.wait(100_000)
    assert times(boot()) == times(rig) == [60_000, pytest.approx(50_000, abs=200)]
    rig.say("e5")
    rig.wait(5000)
    assert times(rig)[0] == pytest.approx(55_000, abs=200)


@pytest.mark.parametrize(("clock", "version"), [("off", 1), ("5+3", 1), ("5d3", 2), ("5/1", 2)])
def test_only_a_game_that_release_1_cannot_read_is_format_2(rig, boot, tmp_path, clock, version):
    rig.say("set clock " + clock, "e4")
    assert json.loads((tmp_path / GAME_FILE).read_text())["format"] == version
    assert json.loads((tmp_path / SETTINGS_FILE).read_text())["format"] == 1
    again = boot()
    assert (again.game.clock.control, again.recent(1)) == (clock, ["e4"])


def test_format_1_files_open_whole(boot, tmp_path):
    stored = {}
    for kind, name in (("game", GAME_FILE), ("settings", SETTINGS_FILE)):
        shutil.copy(ROOT / "host_tests" / "fixtures" / f"format-1-{kind}.json", tmp_path / name)
        stored[kind] = json.loads((tmp_path / name).read_text())
    rig = boot()
    record = record_of(rig.game)
    record["moves"] = record["moves"].tobytes().hex()
    record |= record["kept"]
    del stored["game"]["format"]
    assert {key: record[key] for key in stored["game"]} == stored["game"]
    settings = stored["settings"]["settings"]
    assert {name: rig.session.settings[name] for name in settings} == settings
