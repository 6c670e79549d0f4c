"""The games of a file, each kept as its own text until it is opened."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from bs4 import UnicodeDammit

from glowpawn.rules.errors import InputError

from .reader import read_tree
from .splitter import games_in, tags_of
from .tree import Tree

MOST_BYTES = 64 << 20
MOST_GAMES = 50_000


def _folded(text: str) -> str:
    """So that `reti` finds R\u00e9ti."""
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    return text.casefold()


@dataclass(eq=False)
class Entry:
    """`fault` is why it cannot be read, or empty; or None, until it has been read once."""

    text: str
    fault: str | None = None

    @cached_property
    def tags(self) -> dict[str, str]:
        return tags_of(self.text, strict=False)[0]

    @cached_property
    def words(self) -> str:
        return _folded(" ".join(self.tags.values()))

    @property
    def players(self) -> str:
        return f"{self.tags.get('White', '?')} \u2013 {self.tags.get('Black', '?')}"

    def read(self, described: bool = True) -> Tree | None:
        try:
            tree = read_tree(self.text, described)
        except InputError as error:
            self.fault = str(error)
            return None
        self.fault = ""
        return tree


def matching(entries: list[Entry], query: str) -> list[int]:
    """The places of the games whose tags have every word of the query."""
    words = _folded(query).split()
    return [at for at, each in enumerate(entries) if all(word in each.words for word in words)]


def read_file(raw: bytes) -> list[Entry]:
    if len(raw) > MOST_BYTES:
        raise InputError(f"a file is at most {MOST_BYTES >> 20} MB")
    return read_text(UnicodeDammit(raw, user_encodings=["utf-8", "cp1252"]).unicode_markup or "")


def read_text(text: str) -> list[Entry]:
    if "\0" in text:
        raise InputError("that is not a text file: unpack it, or export its games as PGN")
    # Files that were joined end to end keep their byte-order marks.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    entries = [Entry(game) for game in islice(games_in(text), MOST_GAMES + 1)]
    if len(entries) > MOST_GAMES:
        raise InputError(f"a PGN file has at most {MOST_GAMES:,} games: split it, and open a part")
    if not entries:
        raise InputError("there is no game in that")
    return entries


def write_file(entries: list[Entry]) -> str:
    """A game with no tags is given one, or it could pass for the end of the game before it."""
    untitled = '[Event "?"]\n\n'
    return "".join(untitled * (each.text[0] != "[") + each.text + "\n\n" for each in entries)
