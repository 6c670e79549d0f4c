"""Finds attacks and candidate moves. `tables.py` and `board.py` draw the buffers.

`const` does not cross modules, so offsets are repeated here; a test holds the copies equal.
"""

from ..viper import const, micropython, ptr8, ptr16, ptr32

_KNIGHT = const(2)
_QUEEN = const(5)
_KING = const(6)
_WHITE_SIDE = const(16)
_SIDE_BITS = const(24)

_NORTH = const(64)
_NORTH_EAST = const(320)
_SOUTH_EAST = const(448)
_KNIGHT_RAYS = const(576)
_LINE = const(1088)
_HITS = const(1328)
_BIT = const(1808)
_FIRST_RAY = const(1872)
_LAST_RAY = const(1880)
_LOWEST = const(1888)

_SIDE = const(0)
_CASTLING = const(1)
_EN_PASSANT = const(2)
_CHECKER = const(5)
_PIECE_FILES = const(16)
_PAWN_FILES = const(17)

# What `generate` is asked for. With _ONE_PIECE, the low six bits name its square.
_NOISY = const(64)  # captures and promotions
_QUIET = const(128)
_ONE_PIECE = const(256)


@micropython.viper
def attacker(spots: ptr8, tables: ptr8, square: int, side: int) -> int:
    """A link to one of `side`'s men that attacks `square`, or 0."""
    ray = _NORTH
    while ray != _KNIGHT_RAYS:
        link = tables[ray + square]
        while link:
            link -= 64
            spot = spots[link]
            if spot:
                if spot & _SIDE_BITS == side:
                    span = square + (square & 56) - link - (link & 56)
                    if tables[_HITS + 119 + span] & tables[_BIT + spot]:
                        return link + 64
                break
            link = tables[ray + link]
        link = tables[ray + square + (_KNIGHT_RAYS - _NORTH)]
        if link and spots[link - 64] == side + _KNIGHT:
            return link
        ray += 64
    return 0


@micropython.viper
def generate(spots: ptr8, tables: ptr8, state: ptr32, moves: ptr16, end: int, wanted: int) -> int:
    """Appends candidates to `moves` from `end`, and returns the new end.

    A candidate may still leave the king attacked: `make` refuses those. One long function,
    because a call for each piece would cost more than the piece's moves do.
    """
    start = end
    side = state[_SIDE]
    enemy = side ^ 8
    noisy = wanted & _NOISY
    quiet = wanted & _QUIET
    passant = state[_EN_PASSANT]
    file = 0
    files_end = 8
    ranks = 255
    if wanted & _ONE_PIECE:
        file = wanted & 7
        files_end = file + 1
        ranks = 1 << ((wanted >> 3) & 7)
    forward = 8
    pawn_ray = _NORTH_EAST
    flip = 0
    if side != _WHITE_SIDE:
        forward = -8
        pawn_ray = _SOUTH_EAST
        flip = 56

    while file != files_end:
        # Pawns.
        men = state[_PAWN_FILES + side + side + file] & ranks
        while men:
            origin = tables[_LOWEST + men] + file
            men &= men - 1
            first = end
            rank = (origin ^ flip) >> 3
            if noisy:
                ray = pawn_ray
                while ray != pawn_ray + 128:
                    target = tables[ray + origin] - 64
                    if target >= 0 and (
                        spots[target] & _SIDE_BITS == enemy or (passant and target == passant)
                    ):
                        moves[end] = origin | target << 6
                        end += 1
                    ray += 64
            target = origin + forward
            if rank == 6:
                if noisy and not spots[target]:
                    moves[end] = origin | target << 6
                    end += 1
                last = end
                while first != last:
                    for kind in range(_KNIGHT, _QUEEN):
                        moves[end] = moves[first] | kind << 12
                        end += 1
                    moves[first] |= _QUEEN << 12
                    first += 1
            elif quiet and not spots[target]:
                moves[end] = origin | target << 6
                end += 1
                target += forward
                if rank == 1 and not spots[target]:
                    moves[end] = origin | target << 6
                    end += 1

        # Pieces.
        men = state[_PIECE_FILES + side + file] & ranks
        while men:
            origin = tables[_LOWEST + men] + file
            men &= men - 1
            kind = spots[origin] & 7
            steps_once = (0x44 >> kind) & 1  # knight or king
            ray = tables[_FIRST_RAY + kind] << 6
            rays = tables[_LAST_RAY + kind] - tables[_FIRST_RAY + kind] + 1
            while rays:
                target = tables[ray + origin]
                while target:
                    target -= 64
                    if spots[target]:
                        if noisy and (spots[target] ^ side) & 8:
                            moves[end] = origin | target << 6
                            end += 1
                        break
                    if quiet:
                        moves[end] = origin | target << 6
                        end += 1
                    if steps_once:
                        break
                    target = tables[ray + target]
                ray += 64
                rays -= 1
            if quiet and kind == _KING and not state[_CHECKER]:
                rights = state[_CASTLING] >> (flip >> 4 & 2)
                if rights & 1 and not spots[origin + 1] | spots[origin + 2]:
                    moves[end] = origin | (origin + 2) << 6
                    end += 1
                if rights & 2 and not spots[origin - 1] | spots[origin - 2] | spots[origin - 3]:
                    moves[end] = origin | (origin - 2) << 6
                    end += 1
        file += 1

    # In check, keep only what moves the king, takes the checker or lands on its line.
    checker = state[_CHECKER]
    if checker:
        checker -= 64
        king = state[side]
        lines = _LINE + 119 - king - (king & 56)
        line = tables[lines + checker + (checker & 56)]
        last = end
        end = start
        while start != last:
            move = moves[start]
            start += 1
            target = (move >> 6) & 63
            if (
                move & 63 == king
                or target == checker
                or (line and tables[lines + target + (target & 56)] == line)
                or (passant and target == passant)
            ):
                moves[end] = move
                end += 1
    return end
