"""What the weights cannot know: which thin endings are drawn, and how the won ones are won."""

from ..viper import const, micropython, ptr8, ptr32

_PAWN = const(1)
_KNIGHT = const(2)
_BISHOP = const(3)
_ROOK = const(4)
_QUEEN = const(5)
_WHITE_SIDE = const(16)
_DISTANCE = const(1568)
_SIDE = const(0)


@micropython.viper
def _pawn_ending(tables: ptr8, pawn: int, king: int, defender: int, to_move: int) -> int:
    """King and pawn against king, with the pawn going up the board. The search does the rest."""
    rank = pawn >> 3
    file = pawn & 7
    from_king = _DISTANCE + 119 - king - (king & 56)
    from_defender = _DISTANCE + 119 - defender - (defender & 56)
    wide = pawn + (pawn & 56)
    run = 7 - rank if rank > 1 else 5
    wins = 0
    if tables[from_defender + 112 + file] + to_move > run + 1 and (king & 7 != file or king < pawn):
        wins = 1  # the defender is outside the pawn's square
    elif (
        file and file != 7 and tables[from_defender + wide] + to_move > tables[from_king + wide] - 1
    ):
        lead = (king >> 3) - rank
        beside = (king & 7) - file
        safe = tables[from_king + wide] == 1 or tables[from_defender + wide] + to_move > 1
        if safe and -1 <= beside <= 1 and (lead == 2 or (lead == 1 and rank > 3)):
            wins = 1  # the king stands on a key square
    escort = tables[from_king + wide + 16]
    if wins:
        return 400 + 40 * rank - 4 * escort
    return 30 + 2 * tables[from_defender + wide + 16] - 4 * escort


@micropython.viper
def ending(spots: ptr8, tables: ptr8, state: ptr32, side: int, score: int) -> int:
    """Corrects `score`, which favours `side`, when that side has no pawn or the other no piece."""
    enemy = side ^ 8
    knights = state[side + _KNIGHT]
    pawns = state[side + _PAWN]
    force = (
        3 * (knights + state[side + _BISHOP]) + 5 * state[side + _ROOK] + 9 * state[side + _QUEEN]
    )
    defence = (
        3 * (state[enemy + _KNIGHT] + state[enemy + _BISHOP])
        + 5 * state[enemy + _ROOK]
        + 9 * state[enemy + _QUEEN]
    )
    if not pawns:
        if force < 4 or (force == 6 and knights == 2):
            return 0 if not state[enemy + _PAWN] else score >> 4
        if force - defence < 4:
            return score >> 2
    if defence or state[enemy + _PAWN]:
        return score

    king = state[side]
    defender = state[enemy]
    if not force:
        if pawns > 1:
            return score + 150
        pawn = 8
        while spots[pawn] != side + _PAWN:
            pawn += 1
        flip = 0 if side == _WHITE_SIDE else 56
        to_move = int(state[_SIDE] == side)
        return int(_pawn_ending(tables, pawn ^ flip, king ^ flip, defender ^ flip, to_move))
    if force < 4:
        return score + 150

    # A bare king: drive it to a corner, and bring ours up.
    file = defender & 7
    rank = defender >> 3
    files_apart = (king & 7) - file
    ranks_apart = (king >> 3) - rank
    apart = (files_apart if files_apart > 0 else 0 - files_apart) + (
        ranks_apart if ranks_apart > 0 else 0 - ranks_apart
    )
    drive = 20 * ((file - 4 if file > 3 else 3 - file) + (rank - 4 if rank > 3 else 3 - rank))
    if force == 6 and not pawns:
        shades = 0
        for square in range(64):
            if spots[square] == side + _BISHOP:
                shades |= 1 << ((square ^ square >> 3) & 1)
        if knights:  # mate is only in a corner that the bishop covers
            along = file + rank - 7 if shades == 1 else file - rank
            drive = (drive >> 2) + 30 * (along if along > 0 else 0 - along)
        elif shades != 3:
            return 0
    return 800 + 100 * (force + pawns) + drive - 10 * apart + (score >> 4 if pawns else 0)
