"""The facts that features publish, and how each face draws them."""

import pytest

from console.test_screen import Screen
from glowpawn.text import either, wrap
from tabletop.table import BUTTONS, DISPLAY
from tabletop.test_keypad import lit_over_a_blink
from tabletop.test_table import table  # noqa: F401

BLUNDER = ("f3", "e5", "set coach on", "g4")
STORIES = [
    ["f3", "e5", "g4", "Qh4", "e4"],
    ["puzzle mate1", "hint", "resign", "review"],
    ["drill knight", "Kf7", "Kf6"],
    ["setup", "go", "zz"],
    ["e4", "back", "next mistake", "analyse", "stop"],
    ["square", "undo"],
    [*BLUNDER],
    ["fen 7k/P7/8/8/8/8/8/K7", "a8"],
    ["set nothing", "zz", "new two queen"],
]


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        (["f3", "e5", "g4", "Qh4"], ("black", "Black wins by checkmate")),
        (["e4", "resign"], ("white", "White wins by resignation")),
        (["draw", "draw"], ("draw", "Draw by agreement")),
        (["drill knight", "Kf7"], ("failed", "A draw, by stalemate.")),
        (["e4"], None),
    ],
)
def test_the_outcome_has_the_winner_and_the_cause(rig, lines, outcome):
    rig.say(*lines)
    assert rig.situation.outcome == outcome


@pytest.mark.parametrize("lines", STORIES, ids=lambda lines: lines[0])
def test_every_action_can_be_run_and_the_display_never_says_type(table, lines):  # noqa: F811
    table.say(DISPLAY, BUTTONS)
    for line in lines:
        table.say(line)
        situation = table.rig.situation
        assert "type" not in (table.shown() + repr(vars(situation))).lower().replace("'typed'", "")
        if not situation.question:
            assert all(table.session.command(run.split()[0]) for _, run in situation.options())


def test_the_task_stays_in_view_whatever_is_said(table, boot):  # noqa: F811
    table.say(DISPLAY, "puzzle mate2")
    for line in ("hint", "zz", "moves"):
        table.say(line)
        assert table.rows()[1].endswith(" mates in 2")
    table.say("set display off")
    screen = Screen(boot, setup=["puzzle mate2", "hint", "zz"])
    screen.keys("\r")
    assert " mates in 2" in screen.text and "hint, solution, next, again or done" in screen.text


def test_an_empty_line_repeats_what_is_asked(boot):
    rig = boot(interactive=True)
    rig.say("puzzle mate2")
    assert rig.say("")[-2].endswith("mates in 2. Type hint, solution, next, again or done.")


def test_a_question_has_choices_and_a_safe_one_on_every_face(table):  # noqa: F811
    table.say(DISPLAY, BUTTONS, "set view guide", *BLUNDER)
    text, choices, safe = table.rig.situation.question
    assert text.endswith("Take it back?") and choices[safe] == ("Take back", "yes")
    assert "allows mate in 1" in table.shown() and table.rows()[7] == "<Take back   Play it>"
    assert {"a1", "h1", "a8", "h8"} <= lit_over_a_blink(table.rig)
    table.press("l")
    assert not table.rig.situation.question and "a1" not in lit_over_a_blink(table.rig)


def test_every_event_says_whose_game_it_is_about(rig):
    heard = []
    rig.say("set clock 5", "e4")
    rig.session.events.listeners.append(heard.append)
    rig.say("back", "d4", "set clock 3", "drill rook", "done", "e5")
    about = [(each.kind, each.whose) for each in heard if each.kind in ("new", "move", "players")]
    assert about == [
        ("players", "game"),
        *(("new", "study"), ("move", "study"), ("players", "game")),
        *(("new", "game"), ("new", "drill"), ("new", "game"), ("move", "game")),
    ]


def test_text_is_wrapped_at_spaces_and_loses_nothing():
    assert wrap("one two three", 7) == ["one two", "three"] and wrap("", 5) == []
    assert wrap("a bcdefghi j", 4) == ["a", "bcde", "fghi", "j"] and wrap(" . #", 4) == [" . #"]
    assert [either(list(words)) for words in ("a", "ab", "abc")] == ["a", "a or b", "a, b or c"]
