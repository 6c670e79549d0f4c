"""Rules about the source itself."""

import ast
import json
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from glowpawn_host.build.files import ARCHITECTURES, board_files, write_tree
from glowpawn_host.build.sources import PACKAGE
from lab import manifest
from rig import ROOT, piped


def _modules(top):
    paths = sorted([*top.rglob("*.py"), *top.rglob("*.pyi")])
    return {".".join(path.relative_to(top.parent).with_suffix("").parts): path for path in paths}


FIRMWARE = _modules(PACKAGE)
TOOLS = [_modules(ROOT / "tools" / name) for name in ("glowpawn_host", "lab", "translator")]
PATHS = {name: path for group in (FIRMWARE, *TOOLS) for name, path in group.items()}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PATHS.items()}
TREES = {name: ast.parse(text) for name, text in TEXTS.items()}
FEATURES = [name.removesuffix("feature") for name in FIRMWARE if name.endswith(".feature")]
SHARED = {"portable", "loader", "features", "ports", "text", "declare", "__init__"}
MAY_IMPORT = {
    "kernel": set(),
    "native": {"kernel"},
    "rules": {"kernel", "native"},
    "engine": {"rules", "kernel", "native"},
    "play": {"engine", "rules", "native"},
    "console": {"play", "engine", "rules"},
    "tabletop": {"play", "engine", "rules"},
    "activities": {"play", "engine", "rules"},
    "hardware": set(),
}


def imports(module, types=False):
    """The project's modules that this one imports; with `types`, for its annotations too."""
    found, nodes = set(), [TREES[module]] * (types or PATHS[module].suffix == ".py")
    for node in nodes:
        if types or not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            nodes += ast.iter_child_nodes(node)
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for alias in node.names:
                names = (f"{source}.{alias.name}", source, source + ".__init__")
                found.update([name for name in names if name in TREES][:1])
    return found - {module}


def outside(*places):
    """The firmware's modules, apart from those of these packages or of these names."""
    return [name for name in FIRMWARE if not (name[9:] + ".").startswith(places)]


@pytest.mark.parametrize("room", MAY_IMPORT)
def test_imports_follow_the_arrows(room):
    modules = [name for name in FIRMWARE if name.split(".")[1] == room]
    assert modules
    for module in modules:
        rooms = {name.split(".")[1] for name in imports(module)}
        assert rooms <= MAY_IMPORT[room] | SHARED | {room}, module
        if room != "hardware":
            assert not re.search(r"(?m)^\s*(import|from) (machine|neopixel)", TEXTS[module])


def test_no_two_files_import_each_other_even_for_types():
    graph = {name: imports(name, types=True) for name in TREES}
    assert [(one, other) for one in graph for other in graph[one] if one in graph[other]] == []


def test_no_chain_of_imports_comes_round():
    order = list(TopologicalSorter({name: imports(name) for name in TREES}).static_order())
    assert order.index("glowpawn.play.game") < order.index("glowpawn.app")


def test_every_import_stands_at_the_top():
    for module in FIRMWARE:
        functions = [node for node in ast.walk(TREES[module]) if isinstance(node, ast.FunctionDef)]
        inside = [node for function in functions for node in ast.walk(function)]
        assert not any(isinstance(node, ast.Import | ast.ImportFrom) for node in inside), module


def test_only_the_loader_imports_an_activity():
    activities = [package for package in FEATURES if package.startswith("glowpawn.activities.")]
    assert len(activities) > 5
    for package in activities:
        users = {name for name in FIRMWARE if any(to.startswith(package) for to in imports(name))}
        # A review's verdicts are shown in a study.
        allowed = (package, "glowpawn.activities.review.") if ".study." in package else package
        assert all(name.startswith(allowed) for name in users), package


def test_features_have_no_word_about_memory():
    for module in outside(
        "app.", "startup.", "loader.", "portable.", "play.session.", "engine.", "native."
    ):
        reports = module.endswith("commands.memory")  # `mem` measures it
        words = r"\b(make_room|__import__|gc\.collect" + ("" if reports else "|shed|free_memory")
        assert not re.search(words + r")\(", TEXTS[module]), module


def test_nothing_asks_a_part_by_name_what_it_can_do():
    for module in outside(
        "loader.", "portable.", "kernel.", "native.", "hardware.", "console.commands."
    ):
        assert not re.search(r"\b(hasattr|getattr)\(|part\.name ==", TEXTS[module]), module


def test_moves_are_asked_named_questions():
    bits = r"\b(move|reply|best|hint|moves\[[^]]*\]) (>> (6|12)|& (63|0xFFF))"
    for module in outside("kernel.", "native.", "rules.spot."):
        assert not re.search(bits, TEXTS[module]), module


def test_only_line_mode_says_type():
    for module in outside("console.prompts.", "console.uci."):
        nodes = list(ast.walk(TREES[module]))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
        assert not re.search(r"(?i)\btype\b(?!\[)", " ".join(map(str, texts))), module


def test_only_the_app_imports_the_session_and_only_the_game_moves_its_board():
    for module in outside("app.", "declare."):
        assert "glowpawn.play.session" not in imports(module), module
        assert not re.search(r"game\.board\.(make|unmake|copy_from|set|arrange)\(", TEXTS[module])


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


def test_package_json_is_current():
    assert manifest.PATH.read_text() == manifest.manifest(), "run make manifest"
    assert all((ROOT / source).is_file() for _, source in json.loads(manifest.manifest())["urls"])
