import pytest

from glowpawn.rules.fen import START
from rig import script, shared

STANDARD = [
    (START, [20, 400, 8902, 197281, 4865609]),
    (
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        [48, 2039, 97862, 4085603],
    ),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", [14, 191, 2812, 43238, 674624]),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", [6, 264, 9467, 422333]),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", [44, 1486, 62379, 2103487]),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", [46, 2079, 89890]),
]
COUNT = """
from glowpawn.rules.fen import parse_fen
for line in open(sys.argv[1]):
    depth, fen = line.split(None, 1)
    print(parse_fen(fen).perft(int(depth)))
"""


def counts(runtime, cases, tmp_path):
    (tmp_path / "cases").write_text("".join(f"{depth} {fen}\n" for fen, depth, _ in cases))
    return list(map(int, script(runtime, COUNT, tmp_path / "cases").split()))


@pytest.mark.parametrize(("fen", "expected"), STANDARD)
def test_standard_positions(runtime, fen, expected, tmp_path):
    most = 100_000 if runtime == "cpython" else 5_000_000
    cases = [(fen, depth, count) for depth, count in enumerate(expected, 1) if count < most]
    assert counts(runtime, cases, tmp_path) == [count for _, _, count in cases]


@pytest.mark.parametrize(
    ("name", "step"), [("special-moves", 1), ("double-checks", 1), ("en-passant", 8)]
)
def test_public_suites(name, step, tmp_path):
    cases = []
    lines = shared(f"perft/{name}.epd").read_text().replace("\0", "").splitlines()
    for number, line in enumerate(lines[::step], 1):
        fen, *fields = line.split(";")
        depths = [(int(f.split()[0][1:]), int(f.split()[1])) for f in fields if f.strip()]
        small = [(fen, depth, count) for depth, count in depths if count < 600_000]
        if (name, number) != ("special-moves", 133):  # impossible: see test_fen
            cases += small[-1:]
    assert len(cases) > 50
    assert counts("micropython", cases, tmp_path) == [count for _, _, count in cases]
