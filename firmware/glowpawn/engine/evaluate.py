"""Scores a position: material and placement kept up move by move, plus `terms.py`.

A packed score is middlegame + (endgame << 15), modulo 2**30. Sums of packed scores may run past
32 bits, where the runtimes differ, but only the low 30 are ever read.
"""

from ..overlays import shed
from ..portable import zeros
from ..viper import const, micropython, ptr8, ptr32
from .endings import ending
from .terms import positional

_PAWN = const(1)
_KNIGHT = const(2)
_BISHOP = const(3)
_ROOK = const(4)
_QUEEN = const(5)
_WHITE_SIDE = const(16)
_BLACK_SIDE = const(24)
_SIDE = const(0)
_CLOCK = const(3)
_KEY = const(6)
_SPECIAL = const(1)

_NOISE = const(4)
_SEED = const(5)
_FRAME = const(18)
_ALPHA = const(0)
_BETA = const(1)
_MOVE = const(3)
_TAKEN = const(4)
_MATERIAL = const(5)
_POSITIONAL = const(6)

_DRAW = const(16384)
_PACKED = const(0x3FFFFFFF)
_HALVES = const(0x20004000)  # lifts both halves of a packed score above zero
_WEIGHT_COUNT = const(647)
_TEMPO = const(12)
_MAX_SCORE = const(12000)


def _packed_weights() -> ptr32:
    from .weights import TABLES

    packed = zeros("I", _WEIGHT_COUNT)
    index = 0
    for middlegame, endgame in TABLES:
        for early, late in zip(middlegame, endgame):
            packed[index] = (early + (late << 15)) & _PACKED
            index += 1
    return packed


WEIGHTS = _packed_weights()
del _packed_weights
shed("engine.weights")


@micropython.viper
def evaluate(
    spots: ptr8, state: ptr32, tables: ptr8, weights: ptr32, frames: ptr32, at: int, slack: int
) -> int:
    """The score, biased by _DRAW, for the side to move at the node whose frame is `at`.

    If the parent's positional terms put it more than `slack` outside the window, they stand in
    for this node's own, which cost five times the rest.
    """
    # 1. Material and placement, from the parent's and the move between.
    side = state[_SIDE]
    taken = frames[at + _TAKEN]
    if taken == _SPECIAL:
        material = 0
        for square in range(64):
            spot = spots[square]
            if spot & 8:
                material -= weights[(((spot & 7) - 1) << 6) + (square ^ 56)]
            elif spot:
                material += weights[(((spot & 7) - 1) << 6) + square]
    else:
        material = frames[at + (_MATERIAL - _FRAME)]
        move = frames[at + _MOVE]
        if move:
            flip = 56 if side == _WHITE_SIDE else 0
            target = (move >> 6) & 63
            row = ((spots[target] & 7) - 1) << 6
            gain = weights[row + (target ^ flip)] - weights[row + ((move & 63) ^ flip)]
            if taken:
                gain += weights[(((taken & 7) - 1) << 6) + (target ^ flip ^ 56)]
            material = material - gain if flip else material + gain
    material &= _PACKED
    frames[at + _MATERIAL] = material

    # 2. Blend the two halves by the pieces left: 32 at the start, 0 with none.
    phase = (
        state[_WHITE_SIDE + _KNIGHT]
        + state[_BLACK_SIDE + _KNIGHT]
        + state[_WHITE_SIDE + _BISHOP]
        + state[_BLACK_SIDE + _BISHOP]
        + 3 * (state[_WHITE_SIDE + _ROOK] + state[_BLACK_SIDE + _ROOK])
        + 6 * (state[_WHITE_SIDE + _QUEEN] + state[_BLACK_SIDE + _QUEEN])
    )
    if phase > 32:
        phase = 32
    guess = int(taken != _SPECIAL)
    terms = frames[at + (_POSITIONAL - _FRAME)] if guess else 0
    while True:
        if not guess:
            terms = int(positional(spots, tables, state, weights))
        total = (material + terms if side == _WHITE_SIDE else 0 - material - terms) + _HALVES
        score = ((total & 0x7FFF) * phase + ((total >> 15) & 0x7FFF) * (32 - phase)) >> 5
        score += _TEMPO - _DRAW

        # 3. Thin endings.
        leader = side if score > 0 else side ^ 8
        if not state[leader + _PAWN] or not state[(leader ^ 8) + _PAWN]:
            if not phase and not state[leader + _PAWN] and state[(leader ^ 8) + _PAWN]:
                leader ^= 8
            if leader == side:
                score = int(ending(spots, tables, state, leader, score))
            else:
                score = 0 - int(ending(spots, tables, state, leader, 0 - score))
        if not guess or not (
            frames[at + _ALPHA] - slack < score + _DRAW < frames[at + _BETA] + slack
        ):
            break
        guess = 0
    frames[at + _POSITIONAL] = terms

    # 4. A lead fades as the fifty-move rule nears; and the lower levels misjudge on purpose.
    if 20 < state[_CLOCK] <= 100:
        score = score * (276 - state[_CLOCK]) >> 8
    if frames[_NOISE]:
        roll = (((state[_KEY] ^ frames[_SEED]) & 0x7FFF) * 25173 >> 7) & 255
        score += (roll - 128) * frames[_NOISE] >> 7
    if score > _MAX_SCORE:
        return _DRAW + _MAX_SCORE
    if score < 0 - _MAX_SCORE:
        return _DRAW - _MAX_SCORE
    return _DRAW + score
