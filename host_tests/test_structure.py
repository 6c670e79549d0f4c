"""Rules about the source itself."""

import ast
import json
import re

import pytest

from glowpawn.features import index
from glowpawn.loader import load
from glowpawn.play.configure import declarations
from glowpawn_host.build.files import ARCHITECTURES, PACKAGE, board_files, write_tree
from lab import manifest
from rig import ROOT, piped, script

MODULES = {path: ast.parse(path.read_text()) for path in sorted(PACKAGE.rglob("*.py"))}
SHARED = {"portable", "loader", "features", "ports", "VERSION"}
MAY_IMPORT = {
    "kernel": set(),
    "native": {"kernel"},
    "rules": {"kernel", "native"},
    "engine": {"rules", "kernel", "native"},
    "play": {"engine", "rules", "native"},
    "console": {"play", "engine", "rules"},
    "tabletop": {"play", "engine", "rules", "activities"},
    "activities": {"play", "engine", "rules", "tabletop"},
    "hardware": set(),
}


@pytest.mark.parametrize("room", MAY_IMPORT)
def test_imports_follow_the_arrows(room):
    trees = [tree for path, tree in MODULES.items() if path.parent.name == room]
    assert trees
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.ImportFrom) and node.level == 2:
            assert (node.module or node.names[0].name).split(".")[0] in MAY_IMPORT[room] | SHARED
        elif isinstance(node, ast.Import | ast.ImportFrom) and room != "hardware":
            imported = {getattr(node, "module", None), *(alias.name for alias in node.names)}
            assert not imported & {"machine", "neopixel"}


def test_only_the_core_stays_in_memory(tmp_path):
    source = """
from glowpawn.app import App, Storage
from glowpawn.loader import shed
from glowpawn.hardware.desktop import DesktopPort
app = App(DesktopPort(False), Storage(sys.argv[1]))
for line in ("new two", "e4", "help", "set", "pgn", "resign", "games", "undo"):
    assert app.session.run(line)
shed()
print(" ".join(sys.modules))
"""
    printed = script("micropython", source, tmp_path, heap="900K")
    loaded = [name.split(".")[1:] for name in printed.split()]
    rooms = ("play", "console", "tabletop", "activities")
    assert {".".join(name) for name in loaded if len(name) == 2 and name[0] in rooms} == {
        *("play.autosave", "play.clock", "play.computer", "play.events", "play.game"),
        *("play.session", "play.settings", "play.view", "console.link", "tabletop.tabletop"),
        *("play.declare", "play.part", "play.worker"),
    }


def test_only_the_app_imports_the_session_and_only_the_game_moves_its_board():
    for path, tree in MODULES.items():
        imports = [node.module or "" for node in tree.body if isinstance(node, ast.ImportFrom)]
        assert path.stem == "app" or not any(name.endswith("session") for name in imports)
        assert not re.search(
            r"game\.board\.(make|unmake|copy_from|set|arrange)\(", path.read_text()
        )


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_every_architecture_compiles(architecture):
    files = board_files(architecture)
    number = {"x64": 2, "armv6m": 4, "xtensawin": 10, "rv32imc": 11}[architecture]
    assert files[f"glowpawn/native/{architecture}.mpy"][:3] == bytes((77, 6, number << 2 | 3))
    assert [name for name in files if name.endswith(".py")] == ["main.py"]


def test_the_compiled_build_plays_as_the_source_does(tmp_path):
    write_tree(board_files("x64"), tmp_path / "x64")
    lines = "set seed 3\nset level 7\nd4\nh3\nhelp\npgn\n"
    compiled = piped("micropython", lines, tmp_path / "a", main=tmp_path / "x64" / "main.py")
    assert compiled == piped("cpython", lines, tmp_path / "b")


def test_the_index_of_features_is_current():
    assert manifest.INDEX_PATH.read_text() == manifest.feature_index(), "run make manifest"


def test_package_json_is_current():
    assert manifest.PATH.read_text() == manifest.manifest(), "run make manifest"
    assert all((ROOT / source).is_file() for _, source in json.loads(manifest.manifest())["urls"])


def test_the_index_names_what_each_module_declares():
    for line in index():
        commands, settings = (half.split() for half in line.split("|"))
        module = load(commands.pop(0))
        assert [each.name for each in getattr(module, "COMMANDS", ())] == commands
        assert [each.name for each in getattr(module, "SETTINGS", ())] == settings


@pytest.mark.parametrize("settings", [False, True], ids=["commands", "settings"])
def test_each_is_declared_once_and_has_its_own_line_of_help_and_a_row_in_the_manual(rig, settings):
    names = [each.name for each in declarations(settings)]
    lines = rig.say("help settings") if settings else rig.say("help")[1:]
    assert [line.split()[0] for line in lines] == names and len(set(names)) == len(names) > 25
    assert all(each.help for each in declarations(settings))
    manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    cells = " ".join(re.findall(r"(?m)^\| (.*?) \|", manual))
    assert set(names) <= set(re.findall(r"`(\w+)[ `]", cells))


def test_every_default_is_valid():
    for setting in declarations(True):
        assert setting.checked(setting.default) == setting.default


@pytest.mark.parametrize(("free", "kept"), [("110000", True), ("50000", False)])
def test_the_screen_keeps_what_each_move_needs_if_there_is_room(tmp_path, free, kept):
    source = """
from glowpawn.app import App, Storage
from glowpawn.loader import shed
from glowpawn.hardware.desktop import DesktopPort
app = App(DesktopPort(False), Storage(sys.argv[1]))
sys.modules["glowpawn.portable"].free_memory = lambda: int(sys.argv[2])
for mode in ("screen", "lines"):
    app.switch(mode)
    shed()
    print("<%s>" % ("glowpawn.play.thought" in sys.modules))
"""
    printed = script("micropython", source, tmp_path, free, heap="900K")
    assert re.findall(r"<(True|False)>", printed) == [str(kept), "False"]
