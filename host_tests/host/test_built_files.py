"""The firmware as it is built: its names, its API, its machine code and its tracebacks."""

import ast
import re

import pytest

from glowpawn_host.build import names
from glowpawn_host.build.files import ARCHITECTURES, board_files, build, in_play, write_tree
from glowpawn_host.build.pack import installed_files
from glowpawn_host.build.sources import sources
from glowpawn_host.cli import main
from rig import MAIN, ROOT
from unix_port import AT_THE_START, count_after, run

TABLES = 1260  # names that a board holds before it needs 9 KB more in one piece
ROOM = 600  # names that new code can add


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    folder = tmp_path_factory.mktemp("x64")
    write_tree(installed_files("x64"), folder)
    return folder


def test_there_is_room_for_600_more_names(tmp_path):
    """`board/test_names.py` holds each chip's own count to this way of counting."""
    needed = names.needed(in_play(build().shrunk))
    write_tree({"needed.mpy": names.holding(needed)}, tmp_path)
    assert 300 < count_after(tmp_path, "import needed") <= TABLES - ROOM - AT_THE_START


def test_new_code_takes_the_slots_of_strings(tmp_path):
    more = ast.parse("; ".join(f"it.added_{number}" for number in range(ROOM)))
    playing = in_play(build().shrunk)
    chosen = names.chosen(playing | {"more": more}, playing)
    write_tree({"chosen.mpy": names.holding(chosen)}, tmp_path)
    assert count_after(tmp_path, "import chosen") <= TABLES - AT_THE_START


def test_every_module_loads_and_adds_no_name_once_the_firmware_has_started(board):
    drivers = [new for old, new in build().shrunk.places.items() if ".hardware" in old]
    modules = [name for name in in_play(build().shrunk) if name not in drivers and name[0] == "_"]
    source = f"import glowpawn.app\nfor name in {' '.join(modules)!r}.split(): "
    assert len(modules) > 100
    assert count_after(board, source + "__import__(name)") == count_after(board, source + "pass")


def test_whatever_is_loaded_on_demand_is_there():
    """The scripted games cannot reach a driver, or every refusal."""
    shrunk = build().shrunk
    texts = {shrunk.built(module)[0]: ast.unparse(tree) for module, tree in shrunk.trees.items()}
    whole = "\n".join(texts.values())
    wanted = re.findall(r"(?:__import__\('|from )(_\d+)(?:'\)\.| import )(\w+)", whole)
    wanted += re.findall(r"(_\d+):(\w+)", build().files["glowpawn/index.txt"].decode())
    assert len(wanted) > 500
    for module, name in wanted:
        assert re.search(rf"(def|class|as) {name}\b|\b{name}(, \w+)* = ", texts[module])


def test_the_build_has_every_name_of_the_documented_api(board):
    manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    rows = re.findall(r"(?m)^\| (`glowpawn\.\w.*?) \|(.*)", manual)
    assert len(rows) >= 5
    for first, second in rows:
        whole, *siblings = re.findall(r"`([\w.]+)`", first)
        modules = [whole, *(whole.rpartition(".")[0] + each for each in siblings)]
        wanted = {*re.findall(r"`(\w+)", second), "PAWN" * whole.endswith(".spot")}
        source = f"""
for each in {modules}:
    module = __import__(each, None, None, '*')
    for name in dir(module):
        print(name, *dir(getattr(module, name)))
"""
        in_source, in_build = (wanted & set(run(at, source).split()) for at in (MAIN.parent, board))
        assert in_source and in_source == in_build


def test_a_program_can_use_the_api_on_a_board(board):
    source = """
from glowpawn.engine.search import Limits, Search
from glowpawn.rules.errors import InputError
from glowpawn.rules.fen import parse_fen
from glowpawn.rules.san import format_san, parse_move
from glowpawn.rules.spot import QUEEN, WHITE, make_spot
board, search = parse_fen("5r1k/6pp/7N/3Q4/8/8/8/6K1"), Search()
search.start(board, limits=Limits(nodes=5000))
while not search.step(48):
    pass
print(format_san(board, move=search.best_move), search.mate_in, make_spot(WHITE, QUEEN))
try:
    parse_move(board, "Qa1")
except InputError as error:
    print(repr(error))
"""
    assert run(board, source) == run(MAIN.parent, source)
    assert re.match(r"Qg8\+ 2 \d+\nIllegalMoveError", run(board, source))


@pytest.fixture
def traceback(board, tmp_path, capsys):
    """What doctor makes of a program's traceback from the build, and the one from the source."""

    def traceback(source):
        start = "import glowpawn; from {} import {} as check_pin\n"
        short = start.format(*build().shrunk.built("glowpawn.hardware.pins", "check_pin"))
        (tmp_path / "pasted").write_text(printed := run(board, short + source))
        source = start.format("glowpawn.hardware.pins", "check_pin") + source
        assert "pins.py" not in printed and "_part" not in printed
        assert main(["doctor", "--traceback", str(tmp_path / "pasted")]) == 0
        return capsys.readouterr().out, run(MAIN.parent, source)

    return traceback


def test_doctor_finds_the_line_that_raised(traceback):
    explained, true = traceback("check_pin('A board with ESP32', 6)")
    assert explained == true


def test_doctor_finds_each_call_and_else_gives_the_functions_lines(traceback):
    explained, true = (text.splitlines() for text in traceback("check_pin(None, 6)"))
    assert explained[:-2] == true[:-2] and len(true) > 5 and explained[-1] == true[-1]
    first, last = re.search(r"lines (\d+)-(\d+), in _part$", explained[-2]).groups()
    assert int(first) <= int(re.search(r"line (\d+)", true[-2])[1]) <= int(last)


@pytest.mark.parametrize("architecture", [*ARCHITECTURES, None])
def test_a_board_gets_only_its_own_machine_code(architecture):
    files = board_files(architecture)
    native = {name: data for name, data in files.items() if name.endswith(".mpy") and data[2]}
    own = f"glowpawn/native/{architecture}.mpy"
    assert native == ({own: (MAIN.parent / own).read_bytes()} if architecture else {})
    assert not [name for name in files if "hosted" in name or name.endswith(".wasm")]
    assert {path.stem for path in sources() if path.suffix == ".mpy"} == set(ARCHITECTURES)
