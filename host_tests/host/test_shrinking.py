"""The build's shrinking: each small program must print the same from its source and its build."""

import re
import subprocess
from textwrap import dedent

import pytest

from glowpawn_host import HostError
from glowpawn_host.build.files import (
    ARCHITECTURES,
    board_files,
    compile_module,
    moved_modules,
    shrink,
    shrunk,
    sources,
    write_tree,
)
from glowpawn_host.cli import main
from rig import MAIN, ROOT, piped, program

# What it shows, the names that must be gone, and the modules. `user` is not given to the build.
PROGRAMS = {
    "private names": (
        "_count _step _total _helper amount",
        {
            "a": """
                _count = 0
                def _helper(amount, twice=lambda x: x * 2):
                    global _count
                    _count += 1
                    return [twice(amount) + (lambda amount: -amount)(n) for n in range(amount)]
                class A:
                    _total = 5
                    def _step(self):
                        self._total += _count
                    def run(self):
                        self._step()
                        return f"{self._total:>{_count + 2}} {{}} {'x'!r} {_helper(2)}"
            """,
            "user": "from p.a import A\nprint(A().run(), A().run())",
        },
    ),
    "inheritance across modules, and by a user": (
        "_first _second _hook",
        {
            "a": """
                class A:
                    def __init__(self):
                        self._first = 1
                    def show(self):
                        return self._first, self._hook()
            """,
            "b": """
                from .a import A
                class B(A):
                    def _hook(self):
                        self._second = 2
                        return self._second
            """,
            "c": """
                from .a import A as Renamed
                class C(Renamed):
                    def hook(self):
                        self._third = 3
            """,
            "user": """
                from p.b import B
                from p.c import C
                class Mine(B):
                    def __init__(self):
                        super().__init__()
                        self._a = self._second = self._b = 7
                c = C()
                c.hook()
                b = Mine()
                print(b.show(), b.show(), b._a, sorted(c.__dict__.values()))
            """,
        },
    ),
    "keyword arguments": (
        "_scale",
        {
            "a": """
                def _scale(size, factor=1, shift=0):
                    return size * factor + shift
                def _aliased(left, right):
                    return left - right
                def public(size, *, _odd=0):
                    return _scale(size, factor=3, **{"shift": _odd})
                subtract = _aliased
            """,
            "user": "from p.a import *\nprint(public(size=2, _odd=1), subtract(right=1, left=5))",
        },
    ),
    "names that are looked up": (
        "_plain",
        {
            "a": """
                import sys
                _shared = [1]
                class A:
                    def __init__(self):
                        self._seen = self._named = self._mpy = 3
                    def _go(self):
                        return "went"
                    def run(self, command):
                        return getattr(self, "_" + command)()
                class _Oops(Exception):
                    pass
            """,
            "b": """
                import sys
                from .a import A, _Oops, _shared
                def _plain():
                    return A()._seen, getattr(A(), "_named"), sys.implementation._mpy > 0
                def _listed():
                    pass
                print(_plain(), _shared, A().run("go"), repr(_Oops()), _listed.__name__)
            """,
            "c": "_X = 4\n_y = 5\nprint(globals()['_' + 'X'], eval('_' + 'y'))",
            "user": "import p.b, p.c",
        },
    ),
    "constants": (
        "_TWICE _LOW TYPE_CHECKING Sequence const",
        {
            "k": "def const(x):\n    return x\nSIZE = 8\nLIMIT = 1\nKIND = 3\nHUGE = 1 << 40",
            "a": """
                from .k import const
                from .k import SIZE, LIMIT, HUGE
                from .k import KIND as KIND
                from . import k
                TYPE_CHECKING = False
                if TYPE_CHECKING:
                    from collections.abc import Sequence
                _TWICE = 2 * SIZE
                _LOW: int = const(-3)
                _SHADOWED = _CHANGED = 1
                _LATER = 1
                _LATER += 1
                def run(_SHADOWED: "Sequence[int]" = 9) -> int:
                    '''Documented.'''
                    k.LIMIT = 2
                    try:
                        assert _TWICE < 0, "checked"
                    except AssertionError as error:
                        print(error)
                    return _TWICE, _LOW**2, _SHADOWED, _LATER, LIMIT, k.LIMIT, HUGE, KIND
            """,
            "user": "from p import a, k\nprint(a.run(), a.KIND, k.SIZE)",
        },
    ),
    "imports that act": (
        "Second",
        {
            "loud": "print('loaded')\nclass First: pass\nclass Second: pass",
            "other": "print('too')\nA = 1\nB = 2",
            "a": """
                from .loud import First, Second
                from .other import A, B
                def run(first: First) -> Second:
                    return A
            """,
            "user": "from p.a import B, run\nprint(run(0), B)",
        },
    ),
}


def run(folder, source):
    done = subprocess.run(
        [program("micropython"), "-c", source], cwd=folder, capture_output=True, text=True
    )
    return done.stdout + done.stderr


@pytest.mark.parametrize("case", PROGRAMS)
def test_a_shrunk_program_does_the_same(case, tmp_path):
    gone, texts = PROGRAMS[case]
    modules = {"p." + name: dedent(text) for name, text in texts.items()} | {"p.__init__": ""}
    user = modules.pop("p.user")
    small = shrink(modules)[0]
    write_tree(
        {f"p/{name[2:]}.py": text.encode() for name, text in modules.items()}, tmp_path / "a"
    )
    write_tree(
        {f"p/{name[2:]}.mpy": compile_module(text, "-O3") for name, text in small.items()},
        tmp_path / "b",
    )
    expected = run(tmp_path / "a", user)
    assert expected and "Traceback" not in expected
    assert run(tmp_path / "b", user) == expected
    left = " ".join(text for name, text in small.items() if name not in ("p.k", "p.loud"))
    assert set(gone.split()) & set(re.findall(r"\w+", left)) == set()


# Only `api` is the user's to import. Each other module moves, and may lose any of its names.
CLOSED = {
    "p.__init__": "",
    "p.loader": """
        def load(name):
            return __import__(name if name[0] == "_" else "p." + name, None, None, ("",))
    """,
    "p.parts.__init__": "",
    "p.parts.base": """
        import io
        LIMIT = [3]
        class Broken(ValueError):
            pass
        class Base:
            tally = 1
            def __init__(self, seed, spare=0):
                self.items, self.looked_up, self.outside = [seed], spare, 0
            def count(self, text):
                return text.count("a") + self.tally
            def getvalue(self):
                return io.StringIO("theirs").getvalue()
        def double(number):
            return 2 * number
    """,
    "p.parts.child": """
        from . import base
        from .base import Base, double as twice
        class Child(Base):
            def grow(self):
                self.grown = [twice(each) for each in self.items + base.LIMIT]
                return self.grown
        class Other:
            def __init__(self):
                self.first_own = self.second_own = 0
    """,
    "p.api": """
        from .loader import load
        from .parts.base import Broken, double as double
        def run(word):
            child, other = load("parts.child").Child(5, spare=7), load("parts.child").Other()
            other.outside = 9
            facts = child.grow(), child.count(word), getattr(child, "looked_up"), child.getvalue()
            return facts, other.first_own, other.second_own, repr(Broken())
    """,
}


def test_modules_that_only_the_package_uses_move_and_lose_their_public_names(tmp_path):
    modules = {name: dedent(text) for name, text in CLOSED.items()}
    moved = {"p.loader": "_0", "p.parts.base": "_1", "p.parts.child": "_2"}
    small = shrink(modules, inner=moved, moved=moved)[0]
    for folder, texts, places in (("a", modules, {}), ("b", small, moved)):
        paths = {name: places.get(name, name).replace(".", "/") + ".py" for name in texts}
        write_tree({paths[name]: text.encode() for name, text in texts.items()}, tmp_path / folder)
    user = "from p.api import *\nprint(run(word='banana'), double(4))"
    expected = "(([10, 6], 4, 7, 'theirs'), 0, 0, 'Broken()') 8\n"
    assert run(tmp_path / "a", user) == run(tmp_path / "b", user) == expected
    gone = "Base Child Other LIMIT tally grow grown seed first_own load parts"
    assert not set(gone.split()) & set(re.findall(r"\w+", " ".join(small.values())))


def test_modules_share_one_pool():
    modules = {f"p.m{n}": f"_a{n} = []\n_b{n} = []" for n in range(5)}
    assert set(shrink(modules)[0].values()) == {"_0 = []\n_1 = []"}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\ngetattr(it, '_' + name)", "p.a, line 2: .* shortens names"),
        ("getattr(it, name.title())", "p.a, line 1: .* shortens names"),
        ("load('console.' + mode)", "p.a, line 1: .* moves modules"),
        ("_0 = []", "_0"),
    ],
)
def test_what_cannot_be_renamed_faithfully_is_refused(source, cause):
    with pytest.raises(HostError, match=cause):
        shrink({"p.a": source})


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("x64")
    write_tree(board_files("x64"), folder)
    return folder


def test_the_build_has_every_name_of_the_documented_api(build):
    manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    rows = re.findall(r"(?m)^\| (`glowpawn\.\w.*?) \|(.*)", manual)
    assert len(rows) >= 5
    for first, second in rows:
        whole, *siblings = re.findall(r"`([\w.]+)`", first)
        modules = [whole, *(whole.rpartition(".")[0] + each for each in siblings)]
        wanted = {*re.findall(r"`(\w+)", second), "PAWN" * whole.endswith(".spot")}
        source = f"for each in {modules}: print(*dir(__import__(each, None, None, '*')))"
        in_source, in_build = (wanted & set(run(at, source).split()) for at in (MAIN.parent, build))
        assert in_source and in_source == in_build


@pytest.fixture
def traceback(build, tmp_path, capsys):
    """What doctor makes of a program's traceback from the build, and the one from the source."""

    def traceback(source):
        start = "import glowpawn; from {} import {} as check_pin\n"
        short = start.format(moved_modules()["glowpawn.hardware.pins"], shrunk()[1]["check_pin"])
        (tmp_path / "pasted").write_text(printed := run(build, short + source))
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


@pytest.mark.parametrize(("architecture", "debug"), [("x64", False), ("x64", True), (None, False)])
def test_each_build_plays_as_the_source_does(architecture, debug, tmp_path):
    write_tree(board_files(architecture, debug), tmp_path / "build")
    lines = "set seed 3\nset level 4\nh4\nundo\nmoves\nset led_pin x\nload\n1. e4 e5 *\npgn\nhelp\n"
    printed = piped("micropython", lines, tmp_path / "a", main=tmp_path / "build" / "main.py")
    slow = [line for line in printed if "search is slow" in line]
    assert len(slow) == (architecture is None)
    assert [x for x in printed if x not in slow] == piped("micropython", lines, tmp_path / "b")


def test_the_build_runs_every_command_as_the_source_does(build, tmp_path):
    lines = """
        set seed 2|set level 3|set coach on|set clock off|new white rook|e4|Qh5|no|hint|hint|moves
        undo|redo|flip|status|fen|opening|swap|draw|resign|review|pgn|retry|hint|done|back|goto 1
        next|Nh6|done|games|new two|resume|puzzle mate2|hint|solution|done|drill pawn|hint|done
        setup clear|Ke1 ke8 Ra1|done|legend|shape e1|light a1|set|help|help settings|board|mute
        fen 8/P6k/8/8/8/8/8/K7|a8|r|load|[White "A"] 1. e4 {x} (1. d4) e5 1-0|pgn|set level auto
        new black|Zz9|set theme ocean|set led_layout h8-files-snake|set clock 5d3/3+2|pause|place
        uci|setoption name MultiPV value 2|position startpos moves e2e4|isready
    """
    lines = re.sub(r"\||\n *", "\n", lines.strip()) + "\n"
    printed = piped("micropython", lines, tmp_path / "a", main=build / "main.py")
    assert printed == piped("micropython", lines, tmp_path / "b") and printed[-1] == "readyok"


def test_no_module_adds_a_name_once_the_firmware_has_started(build):
    modules = [name for old, name in moved_modules().items() if "hardware" not in old]
    source = f"""
import glowpawn.app, micropython
micropython.qstr_info()
for name in {" ".join(modules)!r}.split():
    __import__(name)
micropython.qstr_info()
"""
    before, after = map(int, re.findall(r"n_qstr=(\d+)", run(build, source)))
    assert before == after


def test_a_listed_module_is_loaded_only_when_one_of_its_names_is_used(tmp_path):
    modules = {
        "p.__init__": "",
        "p.late": "print('late')\nSIZE = 3\nclass Kind: pass\ndef work(n): return n + 1",
        "p.base": "print('base')\nclass Base: pass",
        "p.held": "print('held')\ndef rest(): pass",
        "p.a": dedent("""
            from .base import Base
            from .held import rest  # kept
            if len("desktop"):
                from .late import SIZE, Kind, work
            class Child(Base):
                width = SIZE
            def shadowed(work: Kind):
                return work, rest()
            def run():
                return [work(n) for n in range(SIZE)]
        """),
    }
    small = shrink(modules, on_demand=("p.late", "p.base", "p.held"))[0]
    write_tree({f"p/{name[2:]}.py": text.encode() for name, text in small.items()}, tmp_path)
    printed = run(tmp_path, "from p.a import *\nprint(shadowed(0))\nprint(run())")
    assert printed == "base\nheld\n(0, None)\nlate\n[1, 2, 3]\n"
