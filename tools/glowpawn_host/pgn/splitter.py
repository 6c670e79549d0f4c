"""Finds where each game of a file begins and ends, and reads its tags. It looks at no move."""

import re
from collections.abc import Iterator

from glowpawn.portable import quoted
from glowpawn.rules.errors import InputError
from glowpawn.rules.pgn.roster import ROSTER

RESULT = r"(?:1\ ?[-:]\ ?0|0\ ?[-:]\ ?1|1/2(?:\ ?[-:]\ ?1/2)?|0?\.5-0?\.5)(?![-\d])|\*"

_QUOTE = '["\u201c\u201d\u201e]'
_OPENING = rf"\[[ \t]*\w+[ \t]*{_QUOTE}"
_TAG = re.compile(rf"\[[ \t]*(\w+)[ \t]*{_QUOTE}(.*?)(?:{_QUOTE}[ \t]*\](?!{_QUOTE})|($))", re.M)
# Tags go on across blank lines, unless a second Event shows that a game had no moves.
_HEADING = re.compile(rf"(?:\s*{_TAG.pattern}(?:(?!\s*\n\s*\n\[Event )\s*{_TAG.pattern})*)?", re.M)
# A comment that is never closed ends at the next game, so that the other games can be read.
_COMMENT = rf"\{{[^}}\n]*(?:\n(?![ \t]*\n{_OPENING})[^}}\n]*)*\}}?"
_MOVETEXT = re.compile(rf"(?:[^{{;\[]+|{_COMMENT}|;.*|(?!{_OPENING})\[)*")
_RESTART = re.compile(r"[012*\xbd]\s+(?=1 ?\.(?! ?\.))")  # after a result: a game with no tags
_OUTSIDE_COMMENTS = re.compile(rf"{_COMMENT}|;.*|({_RESTART.pattern})")
_FIRST_MOVE = re.compile(r"^[ \t]*(?:\{|(?:1 ?\. ?)?[a-hN\u2658][a-h1-4])[^\n]*?[1-8}]", re.M)
_NAMES = {name.lower(): name for name in (*ROSTER, "Result", "FEN", "SetUp", "Variant")}


def games_in(text: str) -> Iterator[str]:
    """The text of each game. A title above the first one is left out."""
    at = _after_title(text)
    while at < len(text):
        moves = _end_of(_HEADING, text, at)
        end = _end_of(_MOVETEXT, text, moves)
        if _RESTART.search(text, moves, end):
            for found in _OUTSIDE_COMMENTS.finditer(text, moves, end):
                if found[1]:
                    yield text[at : found.end()].strip()
                    at = found.end()
        if game := text[at:end].strip():
            yield game
        at = end


def tags_of(game: str, strict: bool = True) -> tuple[dict[str, str], str]:
    """A game's tags, and the rest of its text."""
    tags, end = {}, _end_of(_HEADING, game, 0)
    for tag in _TAG.finditer(game, 0, end):
        name, value, unclosed = tag.groups()
        if strict and unclosed is not None:
            raise InputError(f"cannot read the tag {quoted(tag[0], 40)}")
        tags[_NAMES.get(name.lower(), name)] = (
            re.sub(r'\\([\\"])', r"\1", value) if "\\" in value else value
        )
    return tags, game[end:]


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _after_title(text: str) -> int:
    end = _end_of(_MOVETEXT, text, 0)
    if end < len(text) and not re.search(r"1 ?\. ?[a-hN\u2658][a-h1-4]", text[:end]):
        return end  # Tags follow, and no game comes before them.
    first = _FIRST_MOVE.search(text, 0, end)
    return first.start() if first else 0
