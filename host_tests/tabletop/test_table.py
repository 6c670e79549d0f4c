"""The display, its menu, the sounds, the spare piece and resting, on models of the parts."""

import chess
import pytest

from lab.chips.parts import Panel
from lab.chips.workbench import Workbench
from rig import part
from tabletop.table import BUTTONS, BUZZER, DISPLAY, SENSORS, Table

MINUTE = 60_000


@pytest.fixture
def table(boot):
    return Table(boot, Workbench())


def idle(table, ms):
    table.rig.time.ms += ms
    table.rig.wait(150)


@pytest.mark.parametrize(("kind", "address"), [("ssd1306", 0x3C), ("sh1106", 0x3D)])
def test_each_controller_shows_the_game_either_way_up(table, kind, address):
    del table.bench.devices[0x3C]
    table.panel = table.bench.devices[address] = Panel(kind)
    table.say(f"set display {kind} 0,1", "set clock 5+3/120", "e4", "pause", "pause", "e5")
    assert table.rows()[:5] == [
        "White<          Black",
        "5:03   2h00",
        "",
        "1... e5",
        "White to move",
    ]
    table.say("pause")
    table.say("status")
    upright = table.panel.pixels()
    table.say("set display_flip on")
    table.say("status")
    assert [row[::-1] for row in table.panel.pixels()[::-1]] == upright


def test_only_what_changed_is_sent(table):
    table.say(DISPLAY, "set clock 5.1", "e4")
    sent = table.panel.pixel_bytes
    table.rig.wait(3000)
    assert table.panel.pixel_bytes - sent == 3 * 2 * 11  # one large digit a second
    table.say("pause")
    sent = table.panel.pixel_bytes
    table.rig.wait(10_000)
    assert table.panel.pixel_bytes == sent


@pytest.mark.parametrize(
    ("fen", "move", "words"),
    [
        (chess.STARTING_FEN, "Nf3", "Knight g1 to f3"),
        ("4k3/8/8/3p4/4P3/8/8/4K3 w - -", "exd5", "Pawn e4 takes d5"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", "Pawn e5 to d6 and takes d5"),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "O-O", "King e1 to g1 and rook h1 to f1"),
        ("1r5k/P6p/8/8/8/8/8/4K3 w - -", "axb8=N", "Pawn a7 takes b8 and becomes a knight"),
    ],
)
def test_a_move_for_the_hand_to_make_is_put_in_words(table, fen, move, words):
    table.occupied = chess.Board(fen).occupied
    table.say(DISPLAY, "fen " + fen, SENSORS, move)
    assert words in table.shown()


def test_it_says_why_a_move_is_refused_and_what_to_put_right(table):
    table.say(DISPLAY, SENSORS, BUZZER)
    table.bench.heard()
    assert table.do("-g1 +g4", 2000) == []
    assert "White knight: g4 to g1" in table.shown() and "cannot move" in table.shown()
    assert table.bench.heard()[0] == 300
    table.do("-g4 -a2 -b2", 2000)
    assert "White pawns: a2 b2" in table.shown()


def test_a_long_message_is_shown_a_page_at_a_time(table):
    table.say(DISPLAY, "moves")
    table.session.say(" ".join(f"word{number}" for number in range(20)))
    table.rig.wait(200)
    assert "word0" in table.shown() and "word19" not in table.shown()
    table.rig.wait(4000)
    assert "word19" in table.shown()


def test_the_menu_changes_settings_and_asks_before_ending_a_game(table):
    table.say(DISPLAY, BUTTONS, "set clock 5", "e4")
    table.choose("Play the computer", "Level", "3 Casual 900")
    assert "Level: 3" in table.shown() and table.session.settings["level"] == "3"
    left = table.game.time_left(1)
    table.choose("Start as Black", "No")
    assert table.game.ply == 1 and table.game.time_left(1) == left
    table.press("ll")
    assert not part(table.session, "menu") and not table.game.clock.holds
    table.choose("This game", "Resign", "Yes")
    assert "White wins by resignation" in table.shown()
    table.press("s")
    table.choose("Play the computer", "Start as Black")
    assert table.rig.computer_plays() == [True, False]


def test_each_sound_is_its_own_and_the_mute_silences_them(table):
    table.say(BUZZER, "set clock 1")
    tunes = []
    for lines in (["e4"], ["f5", "exf5"], ["Ke2"], ["e6", "Qh5+"], [], ["resign"]):
        table.say(*lines[:-1])
        table.bench.heard()
        table.say(*lines[-1:])
        idle(table, 0 if lines else 51_000)
        tunes.append(tuple(table.bench.heard()))
    assert len(set(tunes)) == 6 and all(tune[0] and not tune[-1] for tune in tunes)
    assert tunes[4] == (2500, 0, 2500, 0, 2500, 0)  # low time, and only once
    table.say("beep")
    assert tuple(table.bench.heard()) == tunes[3]
    table.say("mute", "new", "e4", "e4")
    assert "the sound is off" in table.say("beep")[-1]
    assert not any(table.bench.heard())


def test_a_spare_piece_chooses_level_side_hint_and_undo(table):
    table.say(DISPLAY, SENSORS, "set view guide")
    table.do("+h6")
    assert table.rows()[1::6] == ["a4 Hint", "g4 More"] and len(set(table.rig.lit().values())) == 7
    table.do("-h6 +c4 800 -c4 +c4")
    assert "d4 3 Casual 900" in table.shown()
    table.do("-c4 +d4")
    assert table.session.settings["level"] == "3" and "c4 Level: 3" in table.shown()
    assert table.do("-d4 800 -e2 +e4") == ["e4"]
    table.spare("Undo")
    assert table.do("-e4 +e2") == [] and not table.rig.lit()
    table.spare("Hint")
    table.rig.wait(3000)
    assert "hint" in table.rig.take()
    assert table.spare("Play the computer", "Start as Black") == ["No, play on", "Yes", "Back"]
    table.do("+b4 800 -b4", 2000)
    assert table.rig.computer_plays() == [True, False] and table.game.ply == 1


def test_buttons_walk_through_a_review_and_the_display_has_its_remarks(table):
    table.say(DISPLAY, BUTTONS, "e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7")
    table.press("s")
    table.choose("Learn", "Review the game")
    table.say("")
    assert "Accuracy: White" in table.shown()
    table.rig.wait(2600)
    assert "Turning" in table.shown()
    table.press("l")
    assert "3... Nf6??" in table.shown() and "allows mate" in table.shown()
    assert table.rows()[-1].split() == ["<Back", "Why", "Next>"]
    table.press("s")
    assert "Why: 4. Qxf7#" in table.shown()
    table.choose("Leave")
    assert "White wins by checkmate" in table.shown()


def test_a_spare_piece_steps_through_a_review_and_starts_a_puzzle(table):
    table.say(DISPLAY, SENSORS)
    table.do("-f2 +f3 -e7 +e5 -g2 +g4 -d8 +h4")
    table.spare("Review")
    table.say("")
    assert "Accuracy: White" in table.shown()
    table.do("+h6 800 -h6 +b4 800 -b4 +b4")  # back, twice
    assert table.game.ply == 2 and "1... e5" in table.shown()
    table.do("-b4 +e4 800 -e4")  # leave
    assert table.game.ply == 4 and not part(table.session, "activity")
    table.spare("Learn", "Puzzle")
    assert table.session.command("solution")


@pytest.mark.parametrize(
    "steps",
    [
        "+e4 -e2",
        "+e3 500 -e2",
        "+e4 900 -e2",
        "+h6 900 -h6 +e4 900 -e2",
        "+e4 25000 -e2",
        "-g1 +e4 +g1 -e2",
        "+e4 +d4 -d4 -e2",
    ],
)
@pytest.mark.parametrize("buttons", ["set buttons off", BUTTONS])
def test_a_spare_piece_is_never_taken_for_a_move(table, steps, buttons):
    table.say(SENSORS, buttons)
    assert table.do(steps, 5000) == []
    assert table.do("-e3 -e4 +e2 800 -e2 +e4") == ["e4"]


def test_a_move_closes_the_spare_pieces_menu(table):
    table.say(SENSORS)
    assert table.do("+h6 900 -h6 -d2 +d4") == ["d4"] and not table.game.clock.holds


def test_the_time_left_is_on_the_lights_only_without_a_display(table):
    table.say("set view guide", "set clock 1", "a3", "a6")
    moved = {"a7", "a6"}
    assert set(table.rig.lit()) - moved == {file + "4" for file in "abcdefgh"}
    table.rig.wait(2000)
    assert set(table.rig.lit()) == moved
    idle(table, 28_000)
    assert set(table.rig.lit()) - moved == {"a4", "b4", "c4", "d4"}
    idle(table, 19_000)
    table.rig.wait(2000)
    assert set(table.rig.lit()) - moved == {"a4", "b4"} and not any(table.rig.lit()["a4"][1:])
    table.say(DISPLAY)
    assert set(table.rig.lit()) == moved


@pytest.mark.parametrize("touch", ["button", "piece", "line"])
def test_it_dims_then_rests_and_wakes_at_a_touch(table, touch):
    table.say(DISPLAY, BUTTONS, SENSORS)
    idle(table, 5000)
    bright = sum(table.rig.chip.frames[-1]), table.panel.contrast
    idle(table, 9 * MINUTE)
    assert (sum(table.rig.chip.frames[-1]), table.panel.contrast) == bright
    idle(table, MINUTE)
    assert 0 < sum(table.rig.chip.frames[-1]) < bright[0] / 2 and table.panel.contrast == 1
    idle(table, 10 * MINUTE)
    assert not table.rig.lit() and not table.panel.contrast
    if touch == "button":
        table.press("u")
        assert table.session.cursor.square == chess.E2
    elif touch == "piece":
        table.do("-e2 +e2")
    else:
        table.say("board")
    assert (sum(table.rig.chip.frames[-1]), table.panel.contrast) == bright
    assert "brightness" not in table.session.settings.chosen


@pytest.mark.parametrize("lines", [["set rest 0"], ["set clock 60", "e4"]])
def test_it_stays_awake_if_told_to_or_while_a_clock_runs(table, lines):
    table.say(*lines)
    for _ in range(3):
        idle(table, 11 * MINUTE)
    assert not part(table.session, "rest") and table.rig.lit()


def test_a_display_that_is_unplugged_gives_one_warning_and_comes_back(table):
    table.say(DISPLAY, BUTTONS)
    table.choose()
    for _ in range(2):
        del table.bench.devices[0x3C]
        table.rig.wait(7000)
        table.panel.power_up()
        table.bench.devices[0x3C] = table.panel
        table.rig.wait(2500)
    assert table.warnings() == ["warning: the display does not answer; play goes on"]
    assert "Hint" in table.shown()
    table.press("lsuus")
    assert "1. e4" in table.shown()


def test_without_its_display_a_board_still_has_the_spare_piece_and_the_clocks_lights(table):
    del table.bench.devices[0x3C]
    table.say(DISPLAY, SENSORS, "set clock 5")
    table.do("-e2 +e4 800 +h6", 3000)
    assert part(table.session, "menu") and part(table.session, "gauge")


def test_a_shorted_bus_gives_a_warning_for_each_part_on_it(table):
    table.bench.shorted = True
    said = table.say(DISPLAY, SENSORS, "status", "status", "e4") + table.warnings()
    assert len([line for line in said if "warning" in line]) == 2 and table.game.ply == 1


@pytest.mark.parametrize("fault", ["0x22 does not answer", "vanished", "every square"])
def test_sensors_that_fail_in_mid_game_give_one_warning_and_come_back(table, fault):
    table.say(SENSORS, "set view guide", "set clock 5", "set clock_lights off")
    table.do("-e2 +e4")
    pieces, expander = table.occupied, table.bench.devices[0x22]
    if "0x22" in fault:
        del table.bench.devices[0x22]
    else:
        table.occupied = 0 if fault == "vanished" else chess.BB_ALL
    table.do("", 6000)
    (warning,) = table.warnings()
    assert fault in warning and not table.rig.lit()
    table.say("e5", "Nf3")
    assert not table.game.clock.holds
    expander.power_up()
    table.occupied, table.bench.devices[0x22] = pieces, expander
    assert table.do("-e7 +e5 -g1 +f3 800 -b8 +c6") == ["e4", "e5", "Nf3", "Nc6"]
    assert not table.warnings()


def test_sensors_that_never_see_a_piece_and_a_stuck_button_are_each_named_once(table):
    table.occupied, table.rig.chip.held = 0, 1
    assert "a button is down" in table.say(BUTTONS, SENSORS)[0]
    table.rig.wait(10_000)
    assert table.warnings() == ["warning: check the sensors: they see no pieces; play goes on"]


def test_an_expander_that_resets_unseen_gets_its_pull_ups_back(table):
    table.say(SENSORS)
    table.bench.devices[0x21].power_up()
    table.rig.wait(1000)
    assert table.do("-e2 +e4") == ["e4"]


def test_only_the_display_and_the_expanders_may_share_pins(table):
    table.say(DISPLAY, SENSORS)
    for line in ("set buzzer 1", "set display sh1106 1,0", "set led_pin 0", "set buzzer 4"):
        assert "already used" in table.say(line)[0]
    assert "used on the Pico" in table.say("set buzzer 25")[0]
