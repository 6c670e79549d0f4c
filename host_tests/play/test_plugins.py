"""The makers' API, as docs/plugins.md promises it."""

import json
import re
import shutil

import pytest

from glowpawn.play.menu import Menu
from rig import ROOT, piped

FOOLS_MATE = "f3\ne5\ng4\nQh4\n"
SPY = """
def setup(glowpawn):
    def tell(*names):
        return lambda event: glowpawn.say([getattr(event, name) for name in ("kind",) + names])
    glowpawn.on("move", tell("san", "uci", "side", "piece", "origin", "target", "captured",
                             "promotion", "source", "ply"))
    glowpawn.on("check", tell("side", "square"))
    glowpawn.on("ending", tell("result", "reason", "winner"))
    glowpawn.on("new", tell("ply"))
    glowpawn.on("clock", tell("side", "white_ms", "black_ms"))
    glowpawn.command("look", "", lambda at: glowpawn.say([glowpawn.piece(at), glowpawn.fen()]))
"""


@pytest.fixture
def plugins(tmp_path):
    (tmp_path / "plugins").mkdir()
    return tmp_path / "plugins"


def test_events_carry_their_facts(runtime, plugins, tmp_path):
    (plugins / "spy.py").write_text(SPY)
    lines = piped(runtime, "new two\nfen 1r5k/P5pp/8/8/8/8/8/K7\naxb8=Q\nlook b8\n", tmp_path)
    assert [line for line in lines if line[:2] == "['"] == [
        "['new', 0]",
        "['new', 0]",
        "['move', 'axb8=Q#', 'a7b8q', 'white', 'pawn', 'a7', 'b8', 'rook', 'queen', 'keyboard', 1]",
        "['check', 'black', 'h8']",
        "['ending', '1-0', 'checkmate', 'white']",
        "['Q', '1Q5k/6pp/8/8/8/8/8/K7 b - - 0 1']",
    ]


def test_the_clock_is_heard_each_second(plugins, boot):
    (plugins / "spy.py").write_text(SPY)
    rig = boot()
    rig.say("set clock 1+0", "new two", "e4")
    rig.wait(3000)
    heard = re.findall(r"\['clock', 'black', 60000, (\d+)\]", rig.take())
    assert [round(int(ms) / 1000) for ms in heard] == [59, 58, 57]


def test_the_captures_example(plugins, boot):
    shutil.copy(ROOT / "examples/plugins/captures.py", plugins)
    rig = boot()
    rig.say("set view guide", "new two", "e4", "d5", "exd5")
    red, green, blue = rig.lit()["d5"]
    assert red == blue > green == 0
    assert rig.say("Nf6", "captures")[-1].endswith(": d5") and "d5" not in rig.lit()
    assert rig.say("help")[-1].startswith("captures ")


def test_the_match_example(runtime, plugins, tmp_path):
    shutil.copy(ROOT / "examples/plugins/best_of_three.py", plugins)
    lines = piped(runtime, "new two\n" + FOOLS_MATE * 2 + "games\n", tmp_path)
    assert {"White 0, Black 1", "White 0, Black 2", "The match goes to black."} <= set(lines)
    assert lines[-1].startswith("2. ") and not any("error" in line for line in lines)


def test_the_manuals_example(plugins, boot):
    text = (ROOT / "docs/plugins.md").read_text()
    (plugins / "first.py").write_text(re.search(r"(?s)```python\n(.*?)```", text)[1])
    assert "white played e4" in boot().say("new two", "e4")


@pytest.mark.parametrize(
    "source",
    [
        "def setup(",
        "import nothing_of_this_name",
        "x = 1",
        "raise SystemExit",
        "def setup(g): g.on('mvoe', print)",
        "def setup(g): g.command('undo', '', print)",
        "def setup(g): g.colour('z9', 'red')",
        "def setup(g): g.on('move', lambda event: 1 / 0)",
        "def setup(g): g.on('move', lambda event: [g.run('flip') for _ in range(99)])",
        "def again(event): again(event)\ndef setup(g): g.on('move', again)",
    ],
)
def test_a_faulty_plugin_is_named_once_and_the_game_goes_on(runtime, plugins, tmp_path, source):
    (plugins / "bad.py").write_text(source)
    (plugins / "good.py").write_text("def setup(g): g.on('ending', lambda event: g.say('heard'))")
    lines = piped(runtime, "new two\n" + FOOLS_MATE, tmp_path)
    assert sum("plugins/bad.py is switched off" in line for line in lines) == 1
    assert lines[-2:] == ["0-1 checkmate", "heard"]


ELSEWHERE = [
    ["goto start", "f3", "e5", "g4", "Qh4", "done"],
    ["drill queen", "Qd5", "done"],
    ["puzzle mate1", "next", "done"],
    ["setup clear", "cancel"],
]


@pytest.mark.parametrize("lines", ELSEWHERE, ids=lambda lines: lines[0])
def test_it_hears_nothing_of_a_study_or_an_exercise(plugins, boot, lines):
    (plugins / "spy.py").write_text(SPY)
    shutil.copy(ROOT / "examples" / "plugins" / "best_of_three.py", plugins)
    rig = boot()
    fen = rig.say("new two", "e4", "e5", "fen")[-1]
    said = rig.say(lines[0], "look e4", *lines[1:])
    assert [line for line in said if line[0] == "["] == [f"['P', '{fen}']"] and rig.fen() == fen


def test_it_can_ask_to_hear_every_game_and_is_told_whose(plugins, boot):
    (plugins / "all.py").write_text(
        "def setup(g):\n g.on('move', lambda e: g.say([e.whose, g.piece('d4')]), anywhere=True)"
    )
    said = boot().say("new two", "e4", "goto start", "d4")
    assert [line for line in said if line[0] == "["] == ["['game', '']", "['study', 'P']"]


def test_its_text_cannot_steer_the_terminal(plugins, runtime, tmp_path):
    (plugins / "rude.py").write_text(
        "def setup(g):\n g.command('rude', 'a\\x1b[2Jb', lambda _: g.say('c\\x9bd\\u202ee'))"
    )
    said = piped(runtime, "rude\nhelp\n", tmp_path)
    assert said[0] == "c d e" and said[-1].endswith(" a [2Jb")


@pytest.mark.parametrize("raised", ["Odd()", "GeneratorExit()"])
def test_any_error_gives_one_warning(plugins, runtime, tmp_path, raised):
    (plugins / "odd.py").write_text(
        f"class Odd(Exception):\n def __str__(self):\n  raise Odd()\nraise {raised}"
    )
    warning, status = piped(runtime, "status\n", tmp_path)
    assert warning.startswith("warning: plugins/odd.py is switched off: " + raised[:-2])
    assert status == "White to move"


def test_the_example_quiz_uses_the_menu_a_task_a_lift_a_question_and_its_own_data(plugins, boot):
    example = ROOT / "examples" / "plugins" / "quiz.py"
    assert len(example.read_text().splitlines()) < 60
    shutil.copy(example, plugins)
    rig, tones = boot(), []
    rig.session.events.listeners.append(lambda x: x.kind == "tone" and tones.append(x.hz))
    rig.say(
        "player Ada",
        "new two",
        "d4",
        dict(x[:2] for x in Menu(rig.session, "").entries)["Colours quiz"],
    )
    squares = dict(pawn="e2", knight="f4", bishop="c4", rook="a1", queen="d3", king="e1")
    for right in (True, True, False):
        square = squares[rig.situation.task.split()[-1]]
        assert rig.say("press " + square) == ["Its square is? Type light, dark or done."]
        rig.say("LIGHT" if (square in "e2 c4 d3") == right else "dark")
    assert rig.situation.outcome == ("failed", "No. Your run was 2.") and tones == [880, 880, 220]
    rig.say("done")
    assert rig.recent(2) == ["d4"]
    rig = boot()
    rig.say("quiz")
    assert rig.situation.details == ["Run 0, best 2"]


def test_in_its_own_task_it_hears_the_moves_and_others_do_not(runtime, plugins, tmp_path):
    (plugins / "spy.py").write_text(SPY)
    (plugins / "task.py").write_text(
        "def setup(g):\n g.command('mine', '', lambda _: g.task('Move.'))\n"
        " g.on('move', lambda e: g.solved(e.whose + g.piece('e4')))\n g.save({'a': [1, 'x']})"
    )
    said = piped(runtime, "mine\nstatus\ne4\nstatus\n", tmp_path)
    assert "taskP Type done." in said and not [line for line in said if line[:2] == "['"]
    stored = json.loads((tmp_path / "glowpawn-plugin-task.json").read_text())
    assert stored == {"format": 1, "data": {"a": [1, "x"]}}


@pytest.mark.parametrize(
    "call",
    [
        "g.menu('x' * 20, 'go')",
        "[g.menu(str(n), 'go') for n in range(7)]",
        "g.ask('?', 'ab', print)",
        "g.ask('?', ['a', 'b\\n'], print)",
        "g.tone(9)",
        "g.save('x' * 3000)",
        "g.save(g)",
        "g.task(3)",
    ],
)
def test_a_bad_call_switches_it_off(runtime, plugins, tmp_path, call):
    (plugins / "bad.py").write_text("def setup(g): " + call)
    warning, status = piped(runtime, "status\n", tmp_path)
    assert "bad.py is switched off" in warning and status == "White to move"


def test_its_command_goes_before_one_that_came_after_release_1_2(plugins, boot):
    (plugins / "old.py").write_text("def setup(g): g.command('train', '', lambda _: g.say('choo'))")
    assert boot().say("train") == ["choo"]
