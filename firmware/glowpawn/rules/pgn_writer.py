"""Writes a game in PGN's export format, a line at a time."""

from .fen import START, parse_fen
from .san import format_san
from .tags import ROSTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_WIDTH = 79


def pgn_lines(
    start: str, moves: "Iterable[int]", result: str, tags: dict[str, str]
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
    line = ""
    for word in _movetext(start, moves, result):
        if len(line) + len(word) >= _WIDTH:
            yield line
            line = ""
        line += " " + word if line else word
    yield line


def _tag(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _movetext(start: str, moves: "Iterable[int]", result: str) -> "Iterator[str]":
    board = parse_fen(start)
    for index, move in enumerate(moves):
        san = format_san(board, move)
        if not board.turn or not index:
            san = f"{board.fullmove_number}{'...' if board.turn else '.'} {san}"
        yield san
        board.make(move)
    yield result
