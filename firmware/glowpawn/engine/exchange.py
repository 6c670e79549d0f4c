"""The exchange test: does a move lose material once both sides have traded on its square?"""

from ..viper import const, micropython, ptr8

_KNIGHT = const(2)
_KING = const(6)
_NORTH = const(64)
_KNIGHT_RAYS = const(576)
_HITS = const(1328)
_BIT = const(1808)
_WORTH = const(0xF953310)  # in pawns, four bits for each type


@micropython.viper
def exchange(spots: ptr8, tables: ptr8, move: int) -> int:
    """What the mover gains in pawns, ignoring pins. Each side takes with its cheapest man."""
    origin = move & 63
    square = (move >> 6) & 63
    mover = spots[origin]
    spots[origin] = 0

    # Count each side's attackers, four bits for each type. One that stands behind a dearer
    # one counts as the dearer, since it cannot come first.
    ours = 0
    theirs = 0
    hits = _HITS + 119 + square + (square & 56)
    ray = _NORTH
    while ray != _KNIGHT_RAYS:
        front = 0
        link = tables[ray + square]
        while link:
            link -= 64
            spot = spots[link]
            if spot:
                if not tables[hits - link - (link & 56)] & tables[_BIT + spot]:
                    break
                if spot & 7 > front:
                    front = spot & 7
                if (spot ^ mover) & 8:
                    theirs += 1 << (front << 2)
                else:
                    ours += 1 << (front << 2)
                if front == _KING:
                    break
            link = tables[ray + link]
        link = tables[ray + square + (_KNIGHT_RAYS - _NORTH)]
        if link and spots[link - 64] & 7 == _KNIGHT:
            if (spots[link - 64] ^ mover) & 8:
                theirs += 1 << (_KNIGHT << 2)
            else:
                ours += 1 << (_KNIGHT << 2)
        ray += 64
    spots[origin] = mover

    # Trade. Each side may stop when it likes, so the result lies between `low` and `high`.
    gain = (_WORTH >> ((spots[square] & 7) << 2)) & 15
    standing = (mover & 7) << 2
    low = -99
    high = gain
    while theirs:
        gain -= (_WORTH >> standing) & 15
        if gain > low:
            low = gain
        if not ours or low >= high:
            return low if low < high else high
        standing = 4
        while not (theirs >> standing) & 15:
            standing += 4
        theirs -= 1 << standing
        gain += (_WORTH >> standing) & 15
        if gain < high:
            high = gain
        if high <= low:
            return low
        standing = 4
        while not (ours >> standing) & 15:
            standing += 4
        ours -= 1 << standing
    return high
