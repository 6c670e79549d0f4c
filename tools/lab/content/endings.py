"""Solves a king and a queen, rook or pawn against a king, backwards from mate, for the drills."""

import chess
import numpy as np
from numpy.typing import NDArray

from glowpawn.activities.drills.tablebase import place_of
from glowpawn_host.build.sources import PACKAGE

PATH = PACKAGE / "activities" / "drills" / "endings.bin"
FORMAT = 1
_NEVER = 99
_KING_STEPS = [(file, rank) for file in (-1, 0, 1) for rank in (-1, 0, 1) if file or rank]
_RAYS = {chess.QUEEN: _KING_STEPS, chess.ROOK: [step for step in _KING_STEPS if 0 in step]}

# Every array is indexed by White's king, White's man and Black's king.
Squares = NDArray[np.int64]
Mask = NDArray[np.bool_]
Move = tuple[Mask, Squares]  # where it can be played, and the flat index that it leads to
_KING, _MAN, _DEFENDER = (axis.ravel() for axis in np.indices((64, 64, 64)))


def _stepped(squares: Squares, file: int, rank: int) -> tuple[Mask, Squares]:
    files, ranks = squares % 8 + file, squares // 8 + rank
    return (files >= 0) & (files < 8) & (ranks >= 0) & (ranks < 8), (8 * ranks + files) % 64


def _apart(one: Squares, other: Squares) -> Mask:
    return (abs(one % 8 - other % 8) > 1) | (abs(one // 8 - other // 8) > 1)


def _index(king: Squares, man: Squares, defender: Squares) -> Squares:
    return king << 12 | man << 6 | defender


def _man_moves(kind: int) -> tuple[list[Move], Mask]:
    """Its moves, and where it gives check."""
    moves, check = [], np.zeros(len(_MAN), bool)
    for file, rank in _RAYS.get(kind, [(0, 1)]):
        free = np.ones(len(_MAN), bool)
        for steps in range(1, 3 if kind == chess.PAWN else 8):
            inside, target = _stepped(_MAN, file * steps, rank * steps)
            free = free & inside & (target != _KING)
            if kind != chess.PAWN:
                check |= free & (target == _DEFENDER)
            elif steps == 2:
                free &= _MAN < 16
            free = free & (target != _DEFENDER)
            moves.append((free, _index(_KING, target, _DEFENDER)))
    for file in (-1, 1) if kind == chess.PAWN else ():
        inside, target = _stepped(_MAN, file, 1)
        check |= inside & (target == _DEFENDER)
    return moves, check


def solve(kind: int, promoted: Squares | None = None) -> tuple[Squares, Squares]:
    """White's moves to mate with White to move, and with Black. `promoted` is the latter too."""
    attacks, check = _man_moves(kind)
    defences = []
    for step in _KING_STEPS:
        inside, target = _stepped(_KING, *step)
        legal = inside & (target != _MAN) & _apart(target, _DEFENDER)
        attacks.append((legal, _index(target, _MAN, _DEFENDER)))
        inside, target = _stepped(_DEFENDER, *step)
        after = _index(_KING, _MAN, target)
        defences.append((inside & _apart(target, _KING) & ~check[after], after))
    stuck = ~np.any([legal for legal, _ in defences], axis=0)
    white_moves, black_moves = (
        [(np.flatnonzero(legal), after[legal]) for legal, after in moves]
        for moves in (attacks, defences)
    )
    white = np.full(len(_MAN), _NEVER)
    while True:
        black = np.where(stuck & ~check, _NEVER, 0)
        for where, after in black_moves:
            black[where] = np.maximum(black[where], white[after])
        if promoted is not None:
            black = np.where(_MAN >= 56, promoted, black)
        better = white.copy()
        for where, after in white_moves:
            better[where] = np.minimum(better[where], black[after] + 1)
        better[_MAN == _DEFENDER] = _NEVER  # it has been taken
        if (better == white).all():
            return white, black
        white = better


def _arranged(kind: int, values: Squares, count: int) -> Squares:
    table = np.zeros(count << 12, np.int64)
    for index, value in enumerate(values.tolist()):
        king, man, defender = index >> 12, index >> 6 & 63, index & 63
        if 8 <= man < 56 and man & 7 < 4 if kind == chess.PAWN else king >> 3 <= king & 7 < 4:
            table[place_of(kind, king, man, defender)] = value
    return table


def tables() -> bytes:
    out, after_promotion = bytes([FORMAT]), []
    for kind in (chess.QUEEN, chess.ROOK):
        white, black = solve(kind)
        after_promotion.append(black)
        halves = _arranged(kind, np.minimum(white, 16) - 1, 10).astype(np.uint8)
        out += (halves[::2] | halves[1::2] << 4).tobytes()
    white, _ = solve(chess.PAWN, np.minimum(*after_promotion))
    wins = _arranged(chess.PAWN, (white < _NEVER).astype(np.int64), 24)
    return out + np.packbits(wins, bitorder="little").tobytes()


if __name__ == "__main__":
    PATH.write_bytes(tables())
