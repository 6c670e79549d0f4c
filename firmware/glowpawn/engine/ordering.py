"""Hands the search one move at a time, likeliest first, and skips the hopeless ones.

Moves are generated in stages, because a cut-off often comes before the quiet ones are needed.
`lists` is one buffer of 16-bit words:

    0          a stack of moves; each node's run starts where its parent's ends
    _RANKS     beside each move, its rank: the highest goes first
    _HISTORY   by (spot & 15) * 64 + target: how often that quiet move has cut off
"""

from ..rules.movegen import generate
from ..viper import const, micropython, ptr8, ptr16, ptr32
from .exchange import exchange

_PAWN = const(1)
_QUEEN = const(5)
_KING = const(6)
_LINE = const(1088)
_HITS = const(1328)
_BIT = const(1808)
_SIDE = const(0)
_CHECKER = const(5)
_NOISY = const(64)
_QUIET = const(128)
_ONE_PIECE = const(256)
_WORTH = const(0xF953310)

_FRAME = const(18)
_ALPHA = const(0)
_BETA = const(1)
_DEPTH = const(2)
_MOVE = const(3)
_STATIC = const(7)
_BEST = const(8)
_HASH_MOVE = const(10)
_KILLER = const(11)
_STAGE = const(12)
_NEXT = const(13)
_END = const(14)
_TRIED = const(15)
_ROOT = const(16)

_HORIZON = const(64)
_LOSING = const(1640)
_WINNING = const(31128)
_RANKS = const(960)
_HISTORY = const(1856)  # its first 64 words would belong to type 0, and overlap the ranks
_NEUTRAL = const(4096)  # history runs from 0 to twice this

_HASH_STAGE = const(1)
_LIST_NOISY = const(2)
_NOISY_STAGE = const(3)
_KILLER_STAGE = const(4)
_LIST_QUIET = const(5)
_QUIET_STAGE = const(6)

_UNDERPROMOTION_RANK = const(1)
_BAD_RANK = const(2)
_QUIET_RANK = const(1000)
_CHECK_RANK = const(10000)
_GOOD_RANK = const(30000)

_LATE = const(0x8000)  # on a returned move: quiet, and so open to reduction


@micropython.viper
def next_move(spots: ptr8, lists: ptr16, tables: ptr8, state: ptr32, frames: ptr32, at: int) -> int:
    """The next candidate of the node whose frame is `at`, or 0 when it has no more."""
    stage = frames[at + _STAGE]
    depth = frames[at + _DEPTH] - _HORIZON
    index = frames[at + _NEXT]
    end = frames[at + _END]
    hash_move = frames[at + _HASH_MOVE]
    killer = frames[at + _KILLER] & 0x7FFF
    checked = state[_CHECKER]
    # Nothing is skipped until a move has been found that is not mated, nor in looking for a
    # shorter mate, where a quiet move is as likely as any.
    may_skip = int(frames[at + _BEST] > _LOSING)
    if at == _ROOT or (depth > 0 and frames[at + _ALPHA] > _WINNING):
        may_skip = 0
    shortfall = frames[at + _ALPHA] - frames[at + _STATIC]

    while True:
        if stage == _NOISY_STAGE or stage == _QUIET_STAGE:
            # Bring the highest rank to the front.
            top = 0
            found = 0
            scan = end + _RANKS
            while scan != index + _RANKS:
                scan -= 1
                if lists[scan] >= top:
                    top = lists[scan]
                    found = scan
            if stage == _NOISY_STAGE and top < _GOOD_RANK:
                if depth <= 0 and may_skip:
                    return 0
                stage = _KILLER_STAGE
                continue
            if not top:
                return 0
            move = lists[found - _RANKS]
            lists[found - _RANKS] = lists[index]
            lists[found] = lists[index + _RANKS]
            lists[index] = move
            lists[index + _RANKS] = top
            target = (move >> 6) & 63

            if top >= _GOOD_RANK:
                victim = (_WORTH >> ((spots[target] & 7) << 2)) & 15
                kind = spots[move & 63] & 7
                if kind != _KING and victim < (_WORTH >> (kind << 2)) & 15 and kind != _PAWN:
                    loss = 0 - int(exchange(spots, tables, move))
                    if loss > 0:
                        if may_skip and loss > depth and depth < 4 and not top & 1:
                            index += 1
                        else:
                            lists[index + _RANKS] = _BAD_RANK + (top & 1) * (_CHECK_RANK - 3)
                        continue
            elif top >= _CHECK_RANK:
                if int(exchange(spots, tables, move)) < 0:
                    if may_skip and depth < 2:
                        index += 1
                        continue
                    move |= _LATE
            elif top >= _QUIET_RANK and top != _CHECK_RANK - 1:
                if may_skip and not checked and depth < 5:
                    if frames[at + _TRIED] > 2 + depth * depth + depth:
                        return 0
                    if (
                        spots[move & 63] & 7 != _PAWN
                        and int(exchange(spots, tables, move)) < 1 - depth
                    ):
                        index += 1
                        continue
                move |= _LATE
            frames[at + _STAGE] = stage
            frames[at + _NEXT] = index + 1
            frames[at + _END] = end
            return move

        if stage == _HASH_STAGE or stage == _KILLER_STAGE:
            # A remembered move may come from another position: play it only if the
            # generator finds it in this one.
            move = hash_move
            wanted = _NOISY | _QUIET if depth > 0 or checked else _NOISY
            if stage == _KILLER_STAGE:
                move = 0 if killer == hash_move or spots[(killer >> 6) & 63] else killer
                wanted = _QUIET
            stage += 1
            if move and spots[move & 63] & 24 == state[_SIDE]:
                scan = int(
                    generate(spots, tables, state, lists, end, wanted | _ONE_PIECE | move & 63)
                )
                while scan != end:
                    scan -= 1
                    if lists[scan] == move:
                        frames[at + _STAGE] = stage
                        frames[at + _NEXT] = index
                        frames[at + _END] = end
                        return move
            continue

        # Generate and rank a stage's moves.
        side = state[_SIDE]
        king = state[side ^ 8]
        to_king = 119 + king + (king & 56)
        futile = 0
        if may_skip and not checked and depth < 5 and shortfall > 40 + 90 * depth:
            futile = 1
        scan = end
        last = int(
            generate(spots, tables, state, lists, end, _NOISY if stage == _LIST_NOISY else _QUIET)
        )
        while scan != last:
            move = lists[scan]
            scan += 1
            if move == hash_move:
                continue
            target = (move >> 6) & 63
            mover = spots[move & 63]
            span = to_king - target - (target & 56)
            checks = 0
            if tables[_HITS + span] & tables[_BIT + mover]:
                ray = tables[_LINE + span] << 6
                link = tables[ray + target] - 64 if ray else king
                while not spots[link]:
                    link = tables[ray + link] - 64
                checks = int(link == king)
            if stage == _LIST_QUIET:
                if move == killer:
                    continue
                if checks:
                    rank = _CHECK_RANK + lists[_HISTORY + ((mover & 15) << 6) + target]
                elif futile:
                    continue
                elif move == frames[at + _KILLER] >> 15:
                    rank = _CHECK_RANK - 2
                else:
                    rank = _QUIET_RANK + lists[_HISTORY + ((mover & 15) << 6) + target]
            elif move >> 12:
                rank = _GOOD_RANK + 400 if move >> 12 == _QUEEN else _UNDERPROMOTION_RANK
            else:
                victim = (_WORTH >> ((spots[target] & 7) << 2)) & 15 if spots[target] else 1
                if depth <= 0 and not checked:
                    if not checks and victim * 110 + 130 < shortfall:
                        continue
                    if depth < -5 and target != (frames[at + _MOVE] >> 6) & 63:
                        continue  # far past the horizon, only recapture
                rank = _GOOD_RANK + (victim << 5) + ((7 - (mover & 7)) << 1) + checks
            lists[end] = move
            lists[end + _RANKS] = rank
            end += 1
        stage += 1


@micropython.viper
def reward(spots: ptr8, lists: ptr16, frames: ptr32, at: int, move: int) -> int:
    """Remembers the quiet move that cut off, at the cost of the ones tried before it."""
    killers = frames[at + _KILLER]
    if killers & 0x7FFF != move:
        frames[at + _KILLER] = (killers & 0x7FFF) << 15 | move
    depth = frames[at + _DEPTH] - _HORIZON
    bonus = 32 * depth * depth if depth < 6 else 1024
    if at != _ROOT:
        index = frames[at + (_END - _FRAME)]
        while index != frames[at + _NEXT]:
            tried = lists[index]
            if tried != move and _QUIET_RANK <= lists[index + _RANKS] < _GOOD_RANK:
                slot = _HISTORY + ((spots[tried & 63] & 15) << 6) + ((tried >> 6) & 63)
                lists[slot] -= lists[slot] * bonus >> 12
            index += 1
    slot = _HISTORY + ((spots[move & 63] & 15) << 6) + ((move >> 6) & 63)
    lists[slot] += (2 * _NEUTRAL - lists[slot]) * bonus >> 12
    return 0
