"""Makes a repertoire of a PGN file with variations, and installs it over the link."""

import asyncio
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

from glowpawn.activities.trainer.repertoire import LONGEST, MOST_LINES, file_of
from glowpawn.rules.errors import InputError
from glowpawn.rules.fen import START
from glowpawn.rules.spot import COLOUR_NAMES
from glowpawn.text import harmless

from . import HostError
from .link.client import Link, chosen_port
from .pgn.collection import MOST_BYTES, read_file
from .pgn.tree import NULL, Node, Tree

SIDES = ("white", "black")
_MOST_GAMES = 1000
_CONNECT_S = 30
_TITLE = 40  # characters

Line = tuple[str, tuple[str, ...]]  # a FEN and the moves from it


@dataclass
class Repertoire:
    """`notices` tell of whatever was guessed or left out."""

    name: str
    title: str
    side: int
    lines: list[Line]
    notices: list[str] = field(default_factory=list)

    def rows(self) -> Iterator[str]:
        yield f"Repertoire: {self.name}, {self.title}"
        yield "Side: " + SIDES[self.side]
        fen = START
        for start, moves in self.lines:
            if start != fen:
                yield "FEN: " + (fen := start)
            yield "Line: " + " ".join(moves)

    def report(self) -> str:
        count = f"{len(self.lines)} line{'s' * (len(self.lines) != 1)}"
        done = f"Installed {self.name}: {count} for {COLOUR_NAMES[self.side]}."
        return " ".join([done, *self.notices])


def convert(raw: bytes, title: str, side: str = "") -> Repertoire:
    """Raises InputError. With no `side`, the file's tags or its branches show which it is for."""
    entries = read_file(raw)
    if len(entries) > _MOST_GAMES:
        raise InputError(f"a repertoire comes from at most {_MOST_GAMES:,} games")
    if side not in ("", *SIDES):
        raise InputError("the side is white or black")
    trees = [tree for entry in entries if (tree := entry.read())]
    notices = [f"Left out game {at}: {x.fault}." for at, x in enumerate(entries, 1) if x.fault]
    notices[5:] = [f"{len(notices) - 5} more games were left out."] * (len(notices) > 5)
    if not side:
        side = _side_of(trees)
        notices.append(
            f"It seems to be for {side.title()}; if not, install it with the other side."
        )
    ours = SIDES.index(side)
    lines = _whole([line for tree in trees for line in _lines(tree.root, ours)])
    if not lines:
        faults = [entry.fault for entry in entries if entry.fault]
        raise InputError(faults[0] if faults else f"there is no move of {side.title()}'s in that")
    if len(lines) > MOST_LINES:
        raise InputError(f"that has {len(lines):,} lines, and the most is {MOST_LINES}: split it")
    if any(len(moves) >= LONGEST - 1 for _, moves in lines):
        notices.append(f"Lines end after {LONGEST // 2} moves.")
    title = " ".join(harmless(title).split())[:_TITLE] or "Repertoire"
    return Repertoire(name_from(title), title, ours, lines, notices)


def name_from(title: str) -> str:
    """One word that is safe in a command and in a file's name."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    plain = re.sub(r"^lichess_study_|_by_.*", "", plain)
    name = "-".join(re.findall("[a-z0-9]+", plain))
    if len(name) > 24 or not name:  # What is lost must still tell two titles apart.
        name = f"{name[:19].strip('-') or 'lines'}-{crc32(title.encode()) & 0xFFFF:04x}"
    return name


def _side_of(trees: list[Tree]) -> str:
    """A repertoire has one move for its own side, and branches at the other's."""
    turned = [tree.tags.get("Orientation", "").strip().lower() for tree in trees]
    if turned.count("white") != turned.count("black"):
        return max(SIDES, key=turned.count)
    moves: dict[str, set[int]] = {}
    for node in (node for tree in trees for node in tree.root.walk()):
        moves.setdefault(node.fen, set()).update(child.move for child in node.children)
    lead = sum((len(each) - 1) * (1 if " w " in fen else -1) for fen, each in moves.items() if each)
    return SIDES[lead > 0]


def _lines(root: Node, side: int) -> Iterator[Line]:
    """Each ends with a move of that side's. One of its own that is marked ? or ?? is left out."""
    waiting: list[tuple[Node, tuple[str, ...]]] = [(root, ())]
    while waiting:
        node, moves = waiting.pop()
        children = [
            child
            for child in node.children
            if child.move != NULL
            and len(moves) < LONGEST
            and not (child.side == side and {2, 4} & set(child.glyphs))
        ]
        waiting += [(child, (*moves, child.san)) for child in reversed(children)]
        if not children and (moves := moves if node.side == side else moves[:-1]):
            yield root.fen, moves


def _whole(lines: list[Line]) -> list[Line]:
    """Without those that repeat another, or only begin one."""
    begun = {(fen, moves[:length]) for fen, moves in lines for length in range(len(moves))}
    return [line for line in dict.fromkeys(lines) if line not in begun]


async def send(link: Link, repertoire: Repertoire) -> None:
    await link.request(":repertoire begin", quiet=True)
    for row in repertoire.rows():
        await link.request(":repertoire add " + row, quiet=True)
    await link.request(":repertoire keep " + repertoire.name, quiet=True)


def install(path: Path | None, port: str | None, name: str, side: str, remove: str) -> None:
    if bool(remove) == bool(path):
        raise HostError("name a PGN file, or else give --remove NAME")
    try:
        if path:
            with path.open("rb") as file:
                repertoire = convert(file.read(MOST_BYTES + 1), name or path.stem, side)
        else:
            file_of(remove := remove.lower())
    except InputError as error:
        raise HostError(f"{path or remove}: {error}") from None

    async def converse() -> None:
        async with Link(chosen_port(port)) as link:
            try:
                await asyncio.wait_for(link.up.wait(), _CONNECT_S)
            except asyncio.TimeoutError:
                raise HostError(link.state["text"]) from None
            if path:
                await send(link, repertoire)
                print(repertoire.report(), f"`train {repertoire.name}` drills it.")
            else:
                await link.request(":repertoire remove " + remove)
                print(f"Removed {remove}.")
            print(link.state["text"].replace("Connected to", "That was on"))

    asyncio.run(converse())
