"""Packs the names in openings.txt, each `ECO name: moves`, into the firmware's openings.bin."""

import struct
from itertools import accumulate
from pathlib import Path

from glowpawn.play.openings import HEADER, LAST_PLY
from glowpawn.rules.board import Board
from glowpawn.rules.san import parse_move
from glowpawn_host.build.sources import PACKAGE

SOURCE = Path(__file__).with_suffix(".txt")
PATH = PACKAGE / "play" / "openings.bin"
_LONGEST = 52  # characters of a name


def entries() -> list[tuple[str, list[str]]]:
    rows = [line.split(": ") for line in SOURCE.read_text(encoding="ascii").splitlines()]
    return [(name, moves.split()) for name, moves in rows]


def packed() -> bytes:
    names: dict[int, str] = {}
    for name, moves in entries():
        board = Board()
        for text in moves:
            board.make(parse_move(board, text))
        if board.key in names or len(name) > _LONGEST or len(moves) > LAST_PLY:
            raise SystemExit(f"error: {name} is too long, or its position has a name already")
        names[board.key] = name
    keys = struct.pack(f"<H{len(names)}I", len(names), *names)
    lines = [name.encode() + b"\n" for name in names.values()]
    offsets = accumulate(map(len, lines[:-1]), initial=len(HEADER + keys) + 2 * len(lines))
    return HEADER + keys + struct.pack(f"<{len(lines)}H", *offsets) + b"".join(lines)


if __name__ == "__main__":
    PATH.write_bytes(packed())
