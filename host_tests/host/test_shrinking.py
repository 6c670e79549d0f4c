"""The build's shrinking: each small program must print the same from its source and its build."""

import ast
import re
from textwrap import dedent

import pytest

from glowpawn_host import HostError
from glowpawn_host.build import names
from glowpawn_host.build.compiler import compile_module, on_its_own_lines
from glowpawn_host.build.files import write_tree
from glowpawn_host.build.shrink import Plan, shrink
from unix_port import run

# What it shows, the names that must be gone, and the modules. `user` is not given to the build.
PROGRAMS = {
    "private names": (
        "_count _step _total _helper",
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
        "_first _second",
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
                class _Listed:
                    pass
                print(_plain(), _shared, A().run("go"), repr(_Oops()), _Listed.__name__)
            """,
            "c": "_X = 4\n_y = 5\nprint(globals()['_' + 'X'], eval('_' + 'y'))",
            "user": "import p.b, p.c",
        },
    ),
    "constants": (
        "_TWICE _LOW TYPE_CHECKING Sequence",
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
                    return _TWICE, _LOW**2, _SHADOWED, _LATER, LIMIT, k.LIMIT, HUGE, KIND
            """,
            "user": "from p import a, k\nprint(a.run(), a.KIND, k.SIZE)",
        },
    ),
    "imports for their effect": (
        "run",
        {
            "loud": "print('loaded')\nclass First: pass\nclass Second: pass",
            "other": "print('too')\nA = [1]\nB = [2]",
            "a": """
                from . import loud
                from .other import A, B  # kept
                def run(first: "loud.First") -> "loud.Second":
                    return 1
            """,
            "user": "from p.a import run\nprint(run(0))",
        },
    ),
}


def package(modules):
    return {f"p/{name}.py": dedent(text) for name, text in ({"__init__": ""} | modules).items()}


def built(modules, folder, debug=False, **plan):
    """Writes the build of package `p`, and returns every word of its moved modules."""
    shrunk = shrink(package(modules), Plan(in_place=["p"], **plan), debug)
    files = {}
    for module, tree in shrunk.trees.items():
        title = shrunk.built(module)[0]
        path = "p/__init__" if module == "p" else title.replace(".", "/")
        files[path + ".mpy"] = names.compiled(tree, title, ())
        if module in shrunk.exports and title != module:
            stand_in = shrunk.stand_in(module, shrunk.exports[module])
            files[module.replace(".", "/") + ".mpy"] = compile_module(stand_in)
    write_tree(files, folder)
    return set(re.findall(r"\w+", " ".join(map(ast.unparse, shrunk.trees.values()))))


def compare(modules, user, folder, **plan):
    write_tree({path: text.encode() for path, text in package(modules).items()}, folder / "a")
    words = built(modules, folder / "b", **plan)
    expected = run(folder / "a", dedent(user))
    assert expected and "Traceback" not in expected
    assert run(folder / "b", dedent(user)) == expected
    return words


@pytest.mark.parametrize("case", PROGRAMS)
def test_a_shrunk_program_does_the_same(case, tmp_path):
    gone, modules = PROGRAMS[case][0], dict(PROGRAMS[case][1])
    user = modules.pop("user")
    words = compare(modules, user, tmp_path, public=["p." + name for name in modules])
    assert not words & set(gone.split())


# Only `api` is the user's to import, so any other module's names may be private.
CLOSED = {
    "parts/__init__": "SPARE = [7]",
    "parts/base": """
        import io
        LIMIT = [3]
        class Broken(ValueError):
            pass
        class Base:
            tally = 1
            def __init__(self, seed: int, spare: int = 0) -> None:
                self.pile, self.looked_up, self.outside = [seed], spare, 0
            def count(self, text: str) -> int:
                return text.count("a") + self.tally
            def getvalue(self) -> str:
                return io.StringIO("theirs").getvalue()
        def double(number):
            return 2 * number
    """,
    "parts/child": """
        from . import base
        from .base import Base, double as twice
        class Child(Base):
            def grow(self) -> list[int]:
                self.grown = [twice(each) for each in self.pile + base.LIMIT]
                return self.grown
            def shifted(self, distance: int) -> int:
                return (lambda step: step + distance)(self.tally)
        class Other:
            def __init__(self) -> None:
                self.first_own = self.second_own = 0
    """,
    "api": """
        from .parts import SPARE
        from .parts.base import Broken, double as double
        from .parts.child import Child, Other
        def run(word):
            child, other = Child(5, spare=SPARE[0]), Other()
            other.outside = 9
            facts = child.grow(), child.count(word), getattr(child, "looked_up"), child.getvalue()
            return facts, child.shifted(2), other.first_own, other.second_own, repr(Broken())
    """,
}


def test_modules_that_only_the_package_uses_move_and_lose_their_public_names(tmp_path):
    user = "from p.api import *\nprint(run(word='banana'), double(number=4))"
    words = compare(CLOSED, user, tmp_path, public=["p.api"])
    assert not words & {"Child", "Other", "SPARE", "grow", "grown", "first_own", "distance"}


@pytest.mark.parametrize("kind", ["", ': "Any"', ': "Radio"', ': "Radio | Link"', ': "Wlan"'])
def test_a_name_stays_if_it_is_used_on_an_object_that_is_handed_in(kind, tmp_path):
    inner = f"""
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            from typing import Any, Protocol
            from network import Wlan
            class Radio(Protocol):
                def connect(self, name: str) -> None: ...
                def tell(self, listener: object) -> None: ...
        class Link:
            def __init__(self, wlan{kind}) -> None:
                self._wlan = wlan
            def connect(self) -> None:
                self._wlan.connect("home")
                self._wlan.tell(self)
            def called_back(self) -> str:
                return "heard"
    """
    api = "from .inner import Link\ndef join(wlan): Link(wlan).connect()"
    user = """
        from p.api import join
        class Wlan:
            def connect(self, name): print(name)
            def tell(self, link): print(link.called_back())
        join(Wlan())
    """
    words = compare({"inner": inner, "api": api}, user, tmp_path, public=["p.api"])
    assert "_wlan" not in words


def test_a_name_stays_if_its_object_is_given_to_a_function_that_is_handed_in(tmp_path):
    modules = {
        "inner": "class Note:\n def words(self) -> str: return 'hello'",
        "api": "from .inner import Note\ndef send(deliver): deliver(Note())",
    }
    user = "from p.api import send\nsend(lambda note: print(note.words()))"
    compare(modules, user, tmp_path, public=["p.api"])


def test_modules_share_one_pool():
    modules = package({f"m{n}": f"a{n} = []\nb{n} = []" for n in range(5)})
    texts = {ast.unparse(tree) for tree in shrink(modules, Plan()).trees.values()}
    assert texts == {"", "_0 = []\n_1 = []"}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def f(it, name):\n getattr(it, '_' + name)", "p.a, line 2: .* shortens names"),
        ("def f(it: object, name): setattr(it, name, 0)", "p.a, line 1: .* shortens names"),
        ("def f(it): return it.__dict__", "p.a, line 1: .* shortens names"),
        ("def f(): return f.__name__", "p.a, line 1: .* shortens names"),
        ("from .b import late\ndef f(late): return late", "p.b.late is loaded on demand"),
        ("_0 = []", "_0"),
    ],
)
def test_what_cannot_be_renamed_faithfully_is_refused(source, cause):
    with pytest.raises(HostError, match=cause):
        shrink(package({"a": source, "b": "late = []"}), Plan(on_demand=["p.b"]))


@pytest.mark.parametrize("debug", [False, True])
def test_a_listed_module_is_loaded_only_when_one_of_its_names_is_used(debug, tmp_path):
    modules = {
        "late": "print('late')\nSIZE = 3\nclass Kind: pass\ndef work(n): return n + 1",
        "base": "print('base')\nclass Base: pass",
        "held": "print('held')\ndef rest(): pass",
        "typed": "print('typed')\nclass Shape: pass\nSIDES = 4",
        "a": """
            from .base import Base
            from .held import rest  # kept
            from .typed import SIDES, Shape
            if len("desktop"):
                from .late import SIZE, Kind, work
            class Child(Base):
                width = SIZE
            def typed(kind: Kind) -> Shape:
                return kind, rest(), SIDES
            def run():
                return [work(n) for n in range(SIZE)]
        """,
    }
    built(modules, tmp_path, debug, public=["p.a"], on_demand=["p.late", "p.base", "p.held"])
    printed = run(tmp_path, "from p.a import *\nprint(typed(0))\nprint(run())")
    assert printed == "base\nheld\n(0, None, 4)\nlate\n[1, 2, 3]\n"


def test_a_module_to_load_on_demand_must_exist():
    with pytest.raises(HostError, match="no module p.gone"):
        shrink(package({}), Plan(on_demand=["p.gone"]))


def test_a_build_for_debugging_keeps_each_statement_on_its_line():
    source = '''"""A docstring."""
from sys import (
    argv,
    path,
)
SIZE = 1

def f(
    a: int,
) -> int:
    # A comment.
    return len(argv + path) // a
'''
    text = on_its_own_lines(shrink({"p/a.py": source}, Plan(), debug=True).trees["p.a"])
    assert text.splitlines()[11] == source.splitlines()[11]


def test_a_string_that_is_not_a_name_reads_the_same_and_adds_no_name(tmp_path):
    source = "print('kiwi', ('é\\0', 'fig'), {'plum': 1}['plum'], '{} x'.format(b'lime'))"
    write_tree({"a.mpy": names.compiled(ast.parse(source), "a", ["plum"])}, tmp_path)
    lines = run(tmp_path, "import a, micropython; micropython.qstr_info(1)").splitlines()
    assert lines[0] == run(tmp_path, source).strip()
    assert "Q(plum)" in lines and "Q(kiwi)" not in lines


def test_assigning_a_pair_allocates_nothing(tmp_path):
    source = """
import micropython
def swapped(a, b):
    micropython.heap_lock()
    a, b = b, a
    micropython.heap_unlock()
    a, b = (a or b).split(b)
    return a, b
"""
    write_tree({"a.mpy": names.compiled(ast.parse(source), "a", ())}, tmp_path)
    assert run(tmp_path, "import a; print(*a.swapped('-', 'x-y'))") == "x y\n"
