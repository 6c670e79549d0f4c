"""The positional half of the evaluation: pawn structure, piece activity and king safety.

Every term is one lookup in `weights`, whose tables `weights.py` names and shows. A weight holds
a middlegame and an endgame value in one word (see `evaluate.py`), so one addition scores both.
"""

from ..viper import const, micropython, ptr8, ptr32

_BISHOP = const(3)
_ROOK = const(4)
_QUEEN = const(5)
_KING = const(6)
_WHITE_SIDE = const(16)
_BLACK_SIDE = const(24)

_DISTANCE = const(1568)
_FIRST_RAY = const(1872)
_LAST_RAY = const(1880)
_LOWEST = const(1888)
_ZONES = const(2144)
_PIECE_FILES = const(16)
_PAWN_FILES = const(17)

_FREE = const(1)
_KING_MARK = const(193)
_PACKED = const(0x3FFFFFFF)
_PASSED = const(384)
_PASSED_BLOCKED = const(392)
_PASSED_OWN_KING = const(400)
_PASSED_ENEMY_KING = const(408)
_SUPPORTED = const(416)
_PHALANX = const(424)
_WEAK_PAWN = const(432)
_MOBILITY = const(436)
_TOUCH = const(500)
_PAWN_THREAT = const(564)
_OUTPOST = const(568)
_ROOK_FILE = const(572)
_BISHOP_PAIR = const(574)
_SHELTER = const(575)
_KING_ATTACK = const(599)


@micropython.viper
def positional(spots: ptr8, tables: ptr8, state: ptr32, weights: ptr32) -> int:
    """The packed sum of the terms, from White's side.

    One long function, because it runs at most nodes and a call costs as much as ten terms.
    """
    total = 0
    side = _BLACK_SIDE
    flip = 56  # turns a square into the one it would be for White
    while side != _WHITE_SIDE - 8:
        total = 0 - total
        enemy = side ^ 8
        king = state[side]
        from_king = _DISTANCE + 119 - king - (king & 56)
        from_enemy_king = _DISTANCE + 119 - state[enemy] - (state[enemy] & 56)
        # What reaching each square adds to a piece's tally: _FREE, and 32 for each point of
        # nearness to the enemy king. Nearness counts only with a queen, and is worked out
        # again only when that king has moved.
        marks = _ZONES - 64 + ((side & 8) << 3)
        queens = state[side + _QUEEN]
        if not tables[marks + 64] or (queens and tables[marks + 64 + state[enemy]] != _KING_MARK):
            for other in range(64):
                near = 6 >> tables[(other & 56) + other + from_enemy_king]
                tables[other + 64 + marks] = near << 5 | _FREE
        danger = 0
        attackers = 0
        ours = _PAWN_FILES + side + side
        theirs = _PAWN_FILES + enemy + enemy
        own_pawns = 0
        enemy_pawns = 0
        own_next = state[ours]
        enemy_next = state[theirs]
        file = 0
        while file != 8:
            own_beside = own_pawns
            enemy_beside = enemy_pawns
            own_pawns = own_next
            enemy_pawns = enemy_next
            own_next = state[file + 1 + ours]
            enemy_next = state[file + 1 + theirs]
            own_beside |= own_next
            enemy_beside |= enemy_next
            # Ranks of this file that each side's pawns attack.
            if flip:
                guarded = own_beside >> 1
                menaced = enemy_beside << 1
            else:
                guarded = own_beside << 1
                menaced = enemy_beside >> 1

            # Pawns.
            men = own_pawns
            while men:
                square = tables[_LOWEST + men] + file
                men &= men - 1
                bit = 1 << (square >> 3)
                ahead = bit - 1 if flip else 256 - bit - bit
                rank = (square ^ flip) >> 3
                if guarded & bit:
                    total += weights[_SUPPORTED + rank]
                if own_beside & bit:
                    total += weights[_PHALANX + rank]
                elif not own_beside & (ahead ^ 255):
                    total += weights[_WEAK_PAWN + (1 if enemy_pawns else 2)]
                    if not own_beside:
                        total += weights[_WEAK_PAWN + 3]
                if own_pawns & ahead:
                    total += weights[_WEAK_PAWN]
                elif not (enemy_pawns | enemy_beside) & ahead:
                    square = square - 8 if flip else square + 8
                    total += weights[(_PASSED_BLOCKED if spots[square] else _PASSED) + rank]
                    square += square & 56
                    total += weights[_PASSED_OWN_KING + rank] * tables[from_king + square]
                    total += weights[_PASSED_ENEMY_KING + rank] * tables[from_enemy_king + square]

            # Pieces.
            men = state[_PIECE_FILES + side + file]
            while men:
                square = tables[_LOWEST + men] + file
                men &= men - 1
                kind = spots[square] & 7
                if kind == _KING:
                    continue
                bit = 1 << (square >> 3)
                piece = kind - 2
                if menaced & bit:
                    total += weights[_PAWN_THREAT + piece]
                if kind == _ROOK:
                    if not own_pawns:
                        total += weights[_ROOK_FILE + (1 if enemy_pawns else 0)]
                elif kind != _QUEEN and not enemy_beside & (bit - 1 if flip else 256 - bit - bit):
                    total += weights[_OUTPOST + piece + (2 if guarded & bit else 0)]
                touch = _TOUCH + (piece << 4)
                tally = 0
                ray = tables[_FIRST_RAY + kind] << 6
                if piece:
                    rays = 8 if kind == _QUEEN else 4
                    while rays:
                        target = tables[ray + square]
                        while target:
                            tally += tables[marks + target]
                            target -= 64
                            if spots[target]:
                                total += weights[((spots[target] ^ side) & 15) + touch]
                                tally -= _FREE
                                break
                            target = tables[ray + target]
                        ray += 64
                        rays -= 1
                else:
                    ray += square
                    rays = 8
                    while rays:
                        target = tables[ray]
                        if target:
                            tally += tables[marks + target]
                            target = spots[target - 64]
                            if target:
                                total += weights[((target ^ side) & 15) + touch]
                                tally -= _FREE
                        ray += 64
                        rays -= 1
                free = tally & 31
                if kind == _QUEEN:
                    free >>= 1
                total += weights[_MOBILITY + (piece << 4) + free]
                if tally >> 5:
                    attackers += 1
                    danger += tally >> 5
            file += 1

        if state[side + _BISHOP] > 1:
            total += weights[_BISHOP_PAIR]

        # The attack on the other king.
        if queens and attackers:
            danger = (danger >> 1) if danger < 24 else 12
            total += weights[_KING_ATTACK + ((attackers - 1 if attackers < 3 else 2) << 4) + danger]

        # The three files in front of this one.
        bit = 1 << (king >> 3)
        close = bit | bit >> 1 if flip else bit | bit << 1
        storm = close >> 2 | close >> 1 if flip else close << 2 | close << 1
        file = (king & 7) - 1
        while file != (king & 7) + 2:
            if not file & 8:
                shape = 12 if file == king & 7 else 0
                if state[ours + file]:
                    shape += (
                        1 if state[ours + file] & close else 2 if state[ours + file] & storm else 3
                    )
                if state[theirs + file]:
                    shape += 4 if state[theirs + file] & storm else 8
                total += weights[_SHELTER + shape]
            file += 1
        side -= 8
        flip = 0
    return total & _PACKED
