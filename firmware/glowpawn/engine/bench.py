"""A fixed piece of work for the search: its node count is a fingerprint, its rate a speed."""

from ..portable import now, since
from ..rules.fen import parse_fen
from .search import SLICE, Limits, Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Two openings, two middlegames and two endings, each with its depth.
POSITIONS = (
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 6),
    ("r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2PP1N2/PP3PPP/RNBQK2R b KQkq -", 5),
    ("r2q1rk1/pp2bppp/2n1bn2/3p2B1/3N4/2N3P1/PP2PPBP/R2Q1RK1 w - -", 5),
    ("2rq1rk1/1b2bppp/p2ppn2/1p4B1/3NPP2/P1N2Q2/1PP3PP/3R1R1K b - -", 5),
    ("8/5pk1/4p1p1/r6p/P4P1P/4K1P1/R7/8 w - -", 6),
    ("8/1p3k2/p1n3p1/3p1p1p/3P1P1P/1P2K1P1/P3B3/8 b - -", 7),
)


def run(search: Search) -> "Iterator[tuple[int, int]]":
    """Searches each position and yields its nodes and milliseconds."""
    for fen, depth in POSITIONS:
        search.start(parse_fen(fen), Limits(depth=depth, alike=True))
        started = now()
        while not search.step(SLICE):
            pass
        yield search.nodes, since(started)
