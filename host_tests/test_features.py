"""What features declare, the index that is made of it, and the one menu."""

import re
import shutil
import subprocess
import sys

import pytest

from glowpawn import features
from glowpawn.declare import Command, Entry, Feature
from glowpawn.features import row, rows
from glowpawn.play.commands.turns import flip
from glowpawn.play.configure import all_settings
from glowpawn.play.menu import Menu
from lab import index
from rig import ROOT, part, piped

NEW_FEATURE = """
from ...declare import Command, Entry, Feature
from .greeting import greet

FEATURE = Feature(
    commands=[Command("greet", "say hello", greet)], menu=[Entry("Learn", "Say hello", "greet")]
)
"""


def test_the_index_is_current():
    assert index.PATH.read_text() == index.text(index.features()), "run make index"


@pytest.mark.parametrize("chunk", [515, 777, 100_000])
def test_the_index_reads_the_same_in_chunks_of_any_size(monkeypatch, chunk):
    monkeypatch.setattr(features, "CHUNK", chunk)
    lines = [line.split("\t") for line in index.PATH.read_text().splitlines()]
    assert list(rows("command")) == [line[1:] for line in lines if line[0] == "command"]
    assert row("command", "go")[0] == "go" and row("command", "got", "")[0] == "goto"
    assert row("command", "got") == row("setting", "level\t5") == []


@pytest.mark.parametrize(
    ("feature", "cause"),
    [
        (Feature(commands=[Command("go", "", lambda *_: None)]), "named function"),
        (Feature(commands=[Command("go", "", flip)] * 2), "declared twice"),
        (Feature(commands=[Command("Go2", "", flip)]), "small letters"),
        (Feature(commands=[Command("go", "a\tb", flip)]), "control character"),
        (Feature(commands=[Command("go", "a" * 600, flip)]), "over 512 bytes"),
        (Feature(menu=[Entry("", "x" * 20, "go")]), "over 19"),
    ],
)
def test_a_bad_declaration_is_refused_with_its_cause(feature, cause):
    with pytest.raises(ValueError, match=cause):
        index.text([feature])


def test_a_new_folder_is_a_new_feature(tmp_path):
    firmware = shutil.copytree(ROOT / "firmware", tmp_path / "firmware")
    folder = firmware / "glowpawn" / "activities" / "greet"
    folder.mkdir()
    (folder / "__init__.py").touch()
    (folder / "feature.py").write_text(NEW_FEATURE)
    (folder / "greeting.py").write_text("def greet(session, _):\n    session.say('hello')")
    path = f"import sys; sys.path[:0] = {[str(firmware), str(ROOT / 'tools')]}; "
    subprocess.run(
        [sys.executable, "-c", path + "from lab import index; index.write()"], check=True
    )
    said = piped("cpython", "greet\nmenu learn\n", tmp_path / "home", firmware / "main.py")
    assert said[0] == "hello" and any(re.fullmatch("Say hello +greet", line) for line in said)


@pytest.mark.parametrize("kind", ["command", "setting"])
def test_each_has_its_own_line_of_help_and_a_row_in_the_manual(rig, kind):
    names = [each[0] for each in rows(kind)]
    lines = rig.say("help settings") if kind == "setting" else rig.say("help")[1:]
    assert [line.split()[0] for line in lines] == names and len(set(names)) == len(names) > 25
    assert all(each[2] for each in rows(kind))
    manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    cells = " ".join(re.findall(r"(?m)^\| (.*?) \|", manual))
    assert set(names) <= set(re.findall(r"`(\w+)[ `]", cells))


def test_every_default_and_every_choice_is_valid():
    for setting in all_settings():
        values = [setting.default, *setting.choices]
        assert [setting.checked(value) for value in values] == values
        assert setting.label and setting.group


def leaves(session, page=""):
    for label, action, _ in Menu(session, "cursor screen sensors display buzzer", page).entries:
        yield from leaves(session, action[1:]) if action[:1] == ">" else [(label, action)]


def test_every_entry_of_the_menu_leads_to_a_command(rig):
    lines = [line for _, line in leaves(rig.session) if line]
    assert all(rig.session.command(line.split()[0]) for line in lines)
    themes = rig.say("puzzle themes")[0].split()[1:]
    drills = rig.say("drill")[0].split()[1:]
    assert {"puzzle " + each for each in themes} | {"drill " + each for each in drills} < set(lines)


def test_line_mode_lists_a_page_by_its_title(rig):
    assert rig.say("menu ENDGAME drills")[0].split() == ["Queen", "drill", "queen"]
    assert rig.say("menu nowhere") == ["error: the menu has no page 'nowhere': type menu"]


def test_a_feature_displaces_what_it_declares_unless_it_is_refused(rig):
    rig.say("e4", "hint piece", "puzzle zugzwang", "retry green")
    assert part(rig.session, "hint")
    rig.say("analyse")
    assert part(rig.session, "analysis") and not part(rig.session, "hint")
    rig.say("review")
    assert rig.situation.holds == "study" and not part(rig.session, "analysis")
