"""The board's geometry and the hash keys, worked out once at import.

GEOMETRY is one buffer, so that viper code takes it as one pointer:

    offset    size   indexed by     holds
    _KEPT       64   square         the castling rights that survive a move from or to it
    _NORTH.. 16x64   ray + square   a link to the next square along that ray
    _LINE      239   span           the sliding ray that leads along it, / 64; else 0
    _HITS      239   span           a bit for each piece that attacks along it on an open board
    _DISTANCE  239   span           its length in king moves
    _BIT        32   spot           its bit in _HITS
    _GROUP      32   spot           where the state keeps its file masks
    _FIRST_RAY   8   type           its first ray / 64
    _LAST_RAY    8   type           its last ray / 64
    _LOWEST    256   file mask      8 x the lowest rank in it
    _ZONES    2x64   square         scratch for the evaluation, which alone writes here

A link is a square plus 64, or 0 off the board: testing for zero is viper's cheapest branch.
The rays run N, S, E, W, NE, NW, SE, SW, then the eight knight's moves.
The span from a to b is wide(b) - wide(a) + 119, where wide(s) = s + (s & 56) spreads the ranks
apart so that each direction and distance has a number of its own.
"""

from ..portable import zeros
from ..viper import const, micropython, ptr8, ptr32

_KEPT = const(0)
_NORTH = const(64)
_LINE = const(1088)
_HITS = const(1328)
_DISTANCE = const(1568)
_BIT = const(1808)
_GROUP = const(1840)
_FIRST_RAY = const(1872)
_LAST_RAY = const(1880)
_LOWEST = const(1888)
_GEOMETRY_SIZE = const(2272)

_PIECE_FILES = const(16)
_PAWN_FILES = const(17)
_KEY_COUNT = const(961)


def _geometry() -> bytearray:
    table = bytearray(_GEOMETRY_SIZE)
    table[_KEPT : _KEPT + 64] = b"\x0d\x0f\x0f\x0f\x0c\x0f\x0f\x0e" + b"\x0f" * 48 + (
        b"\x07\x0f\x0f\x0f\x03\x0f\x0f\x0b"
    )  # fmt: skip
    table[_FIRST_RAY : _FIRST_RAY + 7] = bytes((0, 0, 9, 5, 1, 1, 1))
    table[_LAST_RAY : _LAST_RAY + 7] = bytes((0, 0, 16, 8, 4, 8, 8))
    rights = (0, 0, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 2, -2, 2, -2)
    ups = (1, -1, 0, 0, 1, 1, -1, -1, 2, 2, -2, -2, 1, 1, -1, -1)
    for ray in range(16):
        right, up = rights[ray], ups[ray]
        for rank in range(max(0, -up), min(8, 8 - up)):
            for square in range(rank * 8 + max(0, -right), rank * 8 + min(8, 8 - right)):
                table[_NORTH + ray * 64 + square] = 64 + square + up * 8 + right
        step = up * 16 + right
        if ray >= 8:
            table[_HITS + 119 + step] = 1 << 2
            continue
        for length in range(1, 8):
            table[_LINE + 119 + step * length] = ray + 1
            table[_HITS + 119 + step * length] = 1 << 5 | 1 << (4 if ray < 4 else 3)
        table[_HITS + 119 + step] |= 1 << 6 | (0 if ray < 4 else 2 if up > 0 else 1)
    for up in range(-7, 8):
        for right in range(-7, 8):
            table[_DISTANCE + 119 + up * 16 + right] = max(abs(up), abs(right))
    for side in (16, 24):
        for kind in range(2, 7):
            table[_BIT + side + kind] = 1 << kind
            table[_GROUP + side + kind] = _PIECE_FILES + side
        table[_BIT + side + 1] = 2 if side == 16 else 1
        table[_GROUP + side + 1] = _PAWN_FILES + 2 * side
    for mask in range(2, 256, 2):
        table[_LOWEST + mask] = table[_LOWEST + (mask >> 1)] + 8
    return table


@micropython.viper
def _fill_keys(keys: ptr32) -> int:
    """Thirty-bit keys from three small congruential generators, the same on every runtime.

    The opening book is indexed by these keys: changing them means `make book`.
    """
    a = 1
    b = 2
    c = 3
    for index in range(_KEY_COUNT):
        a = a * 171 % 30269
        b = b * 172 % 30307
        c = c * 170 % 30323
        keys[index] = (((a + b + c) & 0x7FFF) << 15) | (((a * b >> 7) + c) & 0x7FFF)
    return 0


GEOMETRY: ptr8 = _geometry()
# A piece's key is at (spot & 15) * 64 + square. The rows of types 0 and 7 hold the rest.
KEYS: ptr32 = zeros("I", _KEY_COUNT)
_fill_keys(KEYS)
del _geometry, _fill_keys  # their code is as big as what they made
