"""Colours on lifting."""

import itertools

import numpy as np
import pytest

from glowpawn.play import view
from glowpawn.play.game import PERSON, Player
from lab.pictures import colours
from rig import piped

HANGING = "fen r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
GRADES = (view.GOOD, view.DOUBTFUL, view.BAD)


def grades(rig):
    marks = rig.session.view(True).marks
    return {at: GRADES.index(mark) for at, mark in enumerate(marks) if mark in GRADES}


def test_each_target_has_its_colour_on_every_face(rig):
    rig.say(HANGING, "set assist white")
    rig.wait(300)
    (said,) = rig.say("press f1")
    assert said.startswith("Good: b5 c4") and said.endswith("Blunder: a6.")
    assert grades(rig)[40] == 2 and grades(rig)[33] == 0 and len(grades(rig)) == 5
    assert rig.situation.details[-1] == "Blunder: a6"
    rig.say("set view guide")
    seen = []
    for _ in range(4):
        rig.wait(200)
        seen.append(rig.lit())
    assert all(lit["b5"][1] and not lit["b5"][0] for lit in seen)
    assert sum("a6" in lit for lit in seen) == 2  # A steady red would mean to take a man off.
    rig.say("press f1")
    assert not grades(rig) and not rig.situation.details


def test_a_move_that_allows_mate_is_never_good(rig):
    rig.say("fen 3r2k1/1q3ppp/8/8/8/8/5PPP/2R3K1 w", "set assist both")
    rig.wait(300)
    rig.say("press c1")
    assert grades(rig)[18] > 0 and grades(rig)[5] == 0


@pytest.mark.parametrize(
    ("value", "tag"), [("off", None), ("white", "White"), ("black", "Black"), ("both", "Both")]
)
def test_only_that_side_is_helped_and_the_saved_game_says_so(boot, value, tag):
    rig, helped = boot(), []
    rig.say("new two", "set assist " + value)
    for origin, target in (("e2", "e4"), ("e7", "e5")):
        helped.append(bool(rig.say("press " + origin)))
        rig.say("press " + target)
    assert helped == [value in (side, "both") for side in ("white", "black")]
    rig.say("set assist off")
    rig = boot()
    rig.say("resign", "games 1")
    assert [x for x in rig.say("pgn") if "Assist" in x] == [f'[GlowpawnAssist "{tag}"]'] * bool(tag)


def test_it_gives_way_to_a_hint_and_comes_to_rest(rig):
    rig.say("fen 4k3/8/8/8/8/8/4P3/4K3 w", "set assist both")
    assert rig.say("hint move")[0].startswith("hint: ")
    for _ in range(50_000):
        if not rig.session.think():
            break
    rig.say("press e2")
    assert not rig.session.think() and len(grades(rig)) == 2


def test_there_is_none_in_a_puzzle_or_online(rig):
    rig.say("set assist both", "learn opening")
    assert not rig.say("press e2") and not grades(rig)
    rig.say("done")
    rig.game.seat([PERSON, Player("remote", "Bob")])
    assert not rig.say("press e2") and not grades(rig)
    assert "fair play" in rig.say("set assist white")[0]
    assert rig.say("set assist off") == ["assist off"]


def test_the_colourblind_colours_are_apart_to_every_sight():
    for sight in colours.SIGHTS:
        seen = colours.seen(colours.sent("colourblind"), sight)
        for one, other in itertools.combinations(GRADES, 2):
            assert np.linalg.norm(seen[one] - seen[other]) > 40, sight


def test_it_runs_on_each_runtime(runtime, tmp_path):
    said = piped(runtime, f"new two\n{HANGING}\nset assist both\npress f1\nstatus\n", tmp_path)
    assert said[-2].endswith("Blunder: a6.")


def test_the_screen_draws_the_colours_of_a_man_that_is_picked(boot):
    rig = boot(interactive=True)
    rig.say("new two", HANGING, "set assist both", "screen")
    rig.keys("\x1b")
    rig.wait(300)
    assert "48;5;160m" in rig.keys(":press f1\r")
