"""What belongs to the player's game stays with it while an activity has the board."""

import pytest

from rig import part

BORROWERS = [("back", "done"), ("puzzle", "done"), ("drill rook", "done"), ("setup", "cancel")]


@pytest.mark.parametrize(("enter", "leave"), BORROWERS)
def test_auto_rates_a_game_once_however_it_is_borrowed(rig, enter, leave):
    rig.say("set level auto", "new white", "e4", enter, leave, "resign")
    assert rig.say("set auto_games") == ["auto_games 1"]
    rig.say(enter, leave, "undo", "d4", "resign")
    assert rig.game.ending and rig.say("set auto_games") == ["auto_games 1"]


def test_auto_rates_nothing_in_a_study(rig):
    rig.say("set level auto", "set auto_rating 2000", "new two", "f3", "e5", "g4", "a6")
    rig.say("back", "go")
    assert rig.game.ending.kind == "checkmate" and rig.say("set auto_games") == ["auto_games 0"]


@pytest.mark.parametrize(("enter", "leave"), BORROWERS)
def test_a_clock_goes_to_the_players_game(rig, boot, enter, leave):
    rig.say("new two", "e4", "e5", enter, "set clock 1+0")
    rig.time.ms += 70_000
    rig.wait(50)
    assert (rig.game.clock.control, rig.game.ending) == ("off", None)
    saved = boot().game
    assert (saved.clock.control, saved.ply) == ("1+0", 2)
    rig.say(leave)
    assert (rig.game.clock.control, rig.game.clock.banked) == ("1+0", [60_000, 60_000])


@pytest.mark.parametrize(("enter", "leave"), BORROWERS)
def test_a_refused_resume_changes_nothing(rig, enter, leave):
    rig.say("new two", "e4", "e5", enter)
    activity, fen = part(rig.session, "activity"), rig.fen()
    assert rig.say("resume") == ["error: there is no game to resume"]
    assert part(rig.session, "activity") is activity and rig.fen() == fen


def test_resume_in_a_puzzle_exchanges_the_players_game(rig):
    rig.say("new two", "e4", "new two", "d4", "puzzle", "resume")
    assert rig.recent(2) == ["e4"] and rig.say("resume") and rig.recent(2) == ["d4"]


@pytest.mark.parametrize(("enter", "leave"), BORROWERS[1:])
def test_review_names_the_way_back_to_the_game(rig, enter, leave):
    assert rig.say("e4", enter, "review")[-1].endswith(": type " + leave)


@pytest.mark.parametrize("enter", ["puzzle", "drill rook"])
def test_a_hint_may_name_its_step(rig, enter):
    assert rig.say(enter, "hint me")[-1] == "error: hint takes nothing, piece or move"
    move = rig.say("hint move")[-1].removeprefix("hint: ")
    assert move in rig.say("moves")[0].split()
    assert rig.say("hint piece", "hint piece")[-1].startswith("hint: move the ")


@pytest.mark.parametrize(
    ("lines", "rights"),
    [
        ("e4,e5,Ke2,Ke7,Ke1,Ke8,setup", "- -"),
        ("Nf3,Nf6,Rg1,Ng8,Rh1,setup", "Qkq -"),
        ("e4,e5,Ke2,Ke7,Ke1,Ke8,setup,castling Kq", "Kq -"),
        ("e4,e5,Ke2,Ke7,Ke1,Ke8,setup,clear,Ke1 Rh1 ke8", "K -"),
        ("e4,e5,Ke2,setup,e2 Ke1", "KQkq -"),
        ("e4,a6,e5,d5,setup", "KQkq d6"),
    ],
)
def test_the_editor_keeps_the_positions_rights(rig, lines, rights):
    rig.say("new two", *lines.split(","), "done")
    assert not part(rig.session, "activity") and rig.fen().split()[2:4] == rights.split()
