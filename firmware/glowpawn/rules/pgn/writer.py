"""Writes a game in PGN's export format, a line at a time."""

from ...text import filled
from ..fen import START, parse_fen
from ..numbering import with_number
from .tags import ROSTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from ..board import Board

    # Gives the words that follow a move, from the position before it and its index.
    Annotator = Callable[[Board, int], list[str]]

_WIDTH = 79


def pgn_lines(
    start: str,
    moves: "Iterable[int]",
    result: str,
    tags: dict[str, str],
    annotate: "Annotator | None" = None,
) -> "Iterator[str]":
    for name in ROSTER:
        yield _tag(name, tags.get(name, "????.??.??" if name == "Date" else "?"))
    yield _tag("Result", result)
    extras = {name: value for name, value in tags.items() if name not in ROSTER}
    if start != START:
        extras["FEN"], extras["SetUp"] = start, "1"
    for name in sorted(extras):
        yield _tag(name, extras[name])
    yield ""
    yield from filled(_movetext(start, moves, result, annotate), _WIDTH)


def _tag(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _movetext(
    start: str, moves: "Iterable[int]", result: str, annotate: "Annotator | None"
) -> "Iterator[str]":
    board = parse_fen(start)
    words: list[str] = []
    for index, move in enumerate(moves):
        yield with_number(board, move, not index or bool(words))
        words = annotate(board, index) if annotate else []
        yield from words
        board.make(move)
    yield result
