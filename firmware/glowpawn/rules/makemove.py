"""Makes and unmakes moves. `tables.py` and `board.py` draw the buffers."""

from ..viper import const, micropython, ptr8, ptr16, ptr32
from .movegen import attacker

_PAWN = const(1)
_KING = const(6)
_SIDE_BITS = const(24)

_KEPT = const(0)
_LINE = const(1088)
_HITS = const(1328)
_BIT = const(1808)
_GROUP = const(1840)

_CASTLING_KEYS = const(0)
_SIDE_KEY = const(32)
_PASSANT_KEYS = const(448)

_SIDE = const(0)
_CASTLING = const(1)
_EN_PASSANT = const(2)
_CLOCK = const(3)
_PLY = const(4)
_CHECKER = const(5)
_KEY = const(6)
_LOCK = const(7)
_PAWN_FILES = const(17)
_TRAIL = const(76)
_TRAIL_MASK = const(127)

# What `make` returns, when it is not the captured spot or 0.
_ILLEGAL = const(-1)
_SPECIAL = const(1)  # castling, en passant or promotion


@micropython.viper
def make(spots: ptr8, state: ptr32, tables: ptr8, keys: ptr32, move: int) -> int:
    """Plays a candidate from `generate`, or passes if `move` is 0.

    Returns _ILLEGAL and changes nothing if the mover's king would be attacked. This runs at
    every node, so it looks for attacks only when a cheap sign says there may be one.
    """
    side = state[_SIDE]
    enemy = side ^ 8
    origin = move & 63
    target = (move >> 6) & 63
    mover = 0
    placed = 0
    taken = 0
    taken_at = target
    rook_from = 0
    rook_to = 0
    special = 0

    # 1. Move the men, and put them back if that exposes the king.
    if move:
        mover = spots[origin]
        placed = mover
        king = state[side]
        suspect = state[_CHECKER]
        if mover & 7 == _PAWN:
            if move >> 12:
                placed = side | move >> 12
                special = _SPECIAL
            elif target == state[_EN_PASSANT]:
                taken_at = target ^ 8
                special = _SPECIAL
                suspect = 1
        elif origin == king:
            king = target
            suspect = 1
            if target - origin == 2 or origin - target == 2:
                rook_to = (origin + target) >> 1
                rook_from = origin + 3 if target > origin else origin - 4
                special = _SPECIAL
                if int(attacker(spots, tables, rook_to, enemy)):
                    return _ILLEGAL
        taken = spots[taken_at]
        spots[taken_at] = 0
        spots[origin] = 0
        spots[target] = placed
        if not suspect:
            ray = tables[_LINE + 119 + origin + (origin & 56) - king - (king & 56)] << 6
            if ray:
                link = tables[ray + king]
                while link and not spots[link - 64]:
                    link = tables[ray + link - 64]
                if link and spots[link - 64] & _SIDE_BITS == enemy:
                    suspect = (0x38 >> (spots[link - 64] & 7)) & 1  # bishop, rook or queen
        if suspect and int(attacker(spots, tables, king, enemy)):
            spots[target] = 0
            spots[taken_at] = taken
            spots[origin] = mover
            return _ILLEGAL
        state[side] = king

    # 2. Record what `unmake` cannot work out.
    key = state[_KEY]
    lock = state[_LOCK]
    passant = state[_EN_PASSANT]
    rights = state[_CASTLING]
    record = _TRAIL + ((state[_PLY] & _TRAIL_MASK) << 2)
    state[record] = key
    state[record + 1] = lock
    state[record + 2] = move | state[_CLOCK] << 15
    state[record + 3] = taken | taken_at << 5 | rights << 11 | passant << 15 | state[_CHECKER] << 21
    state[_PLY] += 1
    state[_SIDE] = enemy
    state[_CHECKER] = 0
    key ^= keys[_SIDE_KEY]
    lock ^= keys[_SIDE_KEY + 1]
    if passant:
        key ^= keys[_PASSANT_KEYS + passant]
        lock ^= keys[_PASSANT_KEYS + 1 + passant]
        state[_EN_PASSANT] = 0
    if not move:
        state[_CLOCK] = 0  # no repetition reaches across a pass
        state[_KEY] = key
        state[_LOCK] = lock
        return 0

    # 3. Bring the keys, file masks, counts, clock and rights up to date.
    state[_CLOCK] = (state[_CLOCK] + 1) & 0x7FFF
    left = (mover & 15) << 6 | origin
    arrived = (placed & 15) << 6 | target
    key ^= keys[left] ^ keys[arrived]
    lock ^= keys[left + 1] ^ keys[arrived + 1]
    state[tables[_GROUP + mover] + (origin & 7)] ^= 1 << (origin >> 3)
    state[tables[_GROUP + placed] + (target & 7)] ^= 1 << (target >> 3)
    if taken:
        left = (taken & 15) << 6 | taken_at
        key ^= keys[left]
        lock ^= keys[left + 1]
        state[tables[_GROUP + taken] + (taken_at & 7)] ^= 1 << (taken_at >> 3)
        state[taken] -= 1
        state[_CLOCK] = 0
    if mover & 7 == _PAWN:
        state[_CLOCK] = 0
        if placed != mover:
            state[mover] -= 1
            state[placed] += 1
        elif origin ^ target == 16:
            pawns = _PAWN_FILES + enemy + enemy + (target & 7)
            if ((state[pawns - 1] | state[pawns + 1]) >> (target >> 3)) & 1:
                passant = target ^ 8
                state[_EN_PASSANT] = passant
                key ^= keys[_PASSANT_KEYS + passant]
                lock ^= keys[_PASSANT_KEYS + 1 + passant]
    elif rook_to:
        rook = spots[rook_from]
        spots[rook_from] = 0
        spots[rook_to] = rook
        left = (rook & 15) << 6 | rook_from
        arrived = (rook & 15) << 6 | rook_to
        key ^= keys[left] ^ keys[arrived]
        lock ^= keys[left + 1] ^ keys[arrived + 1]
        state[tables[_GROUP + rook] + (rook_from & 7)] ^= 1 << (origin >> 3)
        state[tables[_GROUP + rook] + (rook_to & 7)] ^= 1 << (origin >> 3)
    if rights:
        kept = rights & tables[_KEPT + origin] & tables[_KEPT + target]
        state[_CASTLING] = kept
        key ^= keys[_CASTLING_KEYS + rights] ^ keys[_CASTLING_KEYS + kept]
        lock ^= keys[_CASTLING_KEYS + 1 + rights] ^ keys[_CASTLING_KEYS + 1 + kept]
    state[_KEY] = key
    state[_LOCK] = lock

    # 4. See whether it gives check, directly or by discovery.
    king = state[enemy]
    wide = king + (king & 56)
    suspect = special | (
        tables[_HITS + 119 + wide - target - (target & 56)] & tables[_BIT + placed]
    )
    ray = tables[_LINE + 119 + origin + (origin & 56) - wide] << 6
    if ray:
        link = tables[ray + king]
        while link and not spots[link - 64]:
            link = tables[ray + link - 64]
        if link and spots[link - 64] & _SIDE_BITS == side:
            suspect |= (0x38 >> (spots[link - 64] & 7)) & 1
    if suspect:
        state[_CHECKER] = int(attacker(spots, tables, king, side))
    return special if special else taken


@micropython.viper
def unmake(spots: ptr8, state: ptr32, tables: ptr8) -> int:
    """Takes back the last move that `make` accepted."""
    state[_PLY] -= 1
    record = _TRAIL + ((state[_PLY] & _TRAIL_MASK) << 2)
    side = state[_SIDE] ^ 8
    move = state[record + 2] & 0x7FFF
    before = state[record + 3]
    state[_SIDE] = side
    state[_KEY] = state[record]
    state[_LOCK] = state[record + 1]
    state[_CLOCK] = state[record + 2] >> 15
    state[_CASTLING] = (before >> 11) & 15
    state[_EN_PASSANT] = (before >> 15) & 63
    state[_CHECKER] = before >> 21
    if not move:
        return 0

    origin = move & 63
    target = (move >> 6) & 63
    mover = spots[target]
    spots[target] = 0
    state[tables[_GROUP + mover] + (target & 7)] ^= 1 << (target >> 3)
    if move >> 12:
        state[mover] -= 1
        mover = side | _PAWN
        state[mover] += 1
    elif mover & 7 == _KING:
        state[side] = origin
        if target - origin == 2 or origin - target == 2:
            rook_to = (origin + target) >> 1
            rook_from = origin + 3 if target > origin else origin - 4
            spots[rook_from] = spots[rook_to]
            spots[rook_to] = 0
            state[tables[_GROUP + mover] + (rook_from & 7)] ^= 1 << (origin >> 3)
            state[tables[_GROUP + mover] + (rook_to & 7)] ^= 1 << (origin >> 3)
    spots[origin] = mover
    state[tables[_GROUP + mover] + (origin & 7)] ^= 1 << (origin >> 3)
    taken = before & 31
    if taken:
        taken_at = (before >> 5) & 63
        spots[taken_at] = taken
        state[taken] += 1
        state[tables[_GROUP + taken] + (taken_at & 7)] ^= 1 << (taken_at >> 3)
    return 0


@micropython.viper
def keep_legal(spots: ptr8, state: ptr32, tables: ptr8, keys: ptr32, moves: ptr16, end: int) -> int:
    """Packs the legal ones of `end` candidates at the front of `moves`, and counts them."""
    count = 0
    for index in range(end):
        if int(make(spots, state, tables, keys, moves[index])) != _ILLEGAL:
            unmake(spots, state, tables)
            moves[count] = moves[index]
            count += 1
    return count
