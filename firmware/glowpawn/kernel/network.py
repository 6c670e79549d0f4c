"""The network's weights and sums. docs/network.md describes it and its file.

Each side has a view of the board, with a sum for each unit. A word holds four weights or two
sums, none of them negative, so that one addition serves two units.
"""

from .buffers import I32
from .geometry import BLACK_SIDE, WHITE_SIDE, flip_for, opponent
from .makemove import SPECIAL
from .position import Position, king_of
from .spot import KING, PAWN, QUEEN, colour_of, kind_of, origin_of, target_of
from .state import BLOCKS, PLIES_KEPT, Frame, State

# A small heap has no room for all of it in one piece. The first block is the head, the last has
# the sums, and those between have 64 rows each.
_HEAD = 0
_SUMS = BLOCKS - 1

# The head is this header, then the terms, the biases and the outputs.
FORMAT = 0x314E5047  # "GPN1"
_FORMAT_AT = 0
WIDTH_AT = 1  # units a side, a multiple of four
_CHECKSUM_AT = 2
HEADER = 3

STAGES = 8  # of the game, by the number of men
TERMS = 6  # for each stage: a constant, and the worth of each type but the king
ROWS = 704  # one for each man on each square where it can stand
_BIASES = HEADER + STAGES * TERMS

WEIGHT_ZERO = 128  # how a weight of nothing is stored
BIAS_ZERO = 1024
CEILING = 255  # of a unit, where 128 stands for 1
_OUTPUT_BITS = 14  # the fraction in a unit's square
_LANES = 0x00FF00FF


def block_bytes(_: State, width: int, block: int) -> int:
    """It takes a state since every entry does."""
    return 4 * (_BIASES + (width >> 1) + STAGES * width) if block == _HEAD else 64 * width


def checksum(total: int, words: I32, start: int, end: int) -> int:
    for index in range(start, end):
        total = 31 * total + (words[index] & 0xFFFF) + 3 * (words[index] >> 16) & 0xFFFFFF
    return total


def adopt(state: State, width: int) -> bool:
    """Whether what was read into blocks made for this width is a whole network."""
    state.width = width
    head = state.blocks[_HEAD].words
    total = checksum(0, head, HEADER, block_bytes(state, width, _HEAD) >> 2)
    for block in range(1, _SUMS):
        total = checksum(total, state.blocks[block].words, 0, 16 * width)
    return head[_FORMAT_AT] == FORMAT and head[WIDTH_AT] == width and head[_CHECKSUM_AT] == total


def row_of(kind: int, theirs: int, square: int) -> int:
    """`square` is as the view has it: its own king is on files a to d, and its pawns go up."""
    if kind == PAWN:
        return 48 * theirs + square - 8
    if kind == KING and not theirs:
        return 672 + (square >> 1 & 28 | square & 3)
    return 64 * (kind + 4 * theirs) + square - 32


def _turn(position: Position, side: int) -> int:
    """A square, xor this, is the same square in that side's view."""
    return flip_for(side) | (7 if king_of(position, side) & 4 else 0)


def _row(side: int, spot: int, square: int) -> int:
    return row_of(kind_of(spot), colour_of(spot ^ side), square)


def _sums_at(state: State, height: int, side: int) -> int:
    return (2 * (height & PLIES_KEPT - 1) + colour_of(side)) * (state.width >> 1)


def _add_up(state: State, side: int) -> None:
    """Works out a view's sums afresh."""
    spots = state.position.spots
    sums = state.blocks[_SUMS].words
    head = state.blocks[_HEAD].words
    at = _sums_at(state, state.height, side)
    turn = _turn(state.position, side)
    for index in range(state.width >> 1):
        sums[at + index] = head[_BIASES + index]
    for square in range(64):
        if spots[square]:
            _add(state, at, _row(side, spots[square], square ^ turn), 1)


def _add(state: State, at: int, row: int, sign: int) -> None:
    sums = state.blocks[_SUMS].words
    weights = state.blocks[1 + (row >> 6)].words
    words = state.width >> 2
    start = (row & 63) * words
    for index in range(words):
        four = weights[start + index]
        sums[at + index] += sign * (four & _LANES)
        sums[at + words + index] += sign * (four >> 8 & _LANES)


def _shift(state: State, at: int, before: int, left: int, reached: int) -> None:
    """Copies the sums from `before`, with one row in place of another."""
    sums = state.blocks[_SUMS].words
    lost = state.blocks[1 + (left >> 6)].words
    gained = state.blocks[1 + (reached >> 6)].words
    words = state.width >> 2
    left = (left & 63) * words
    reached = (reached & 63) * words
    # Two loops, since a Cortex-M0+ has too few registers for one that does it all.
    for index in range(words):
        change = (gained[reached + index] & _LANES) - (lost[left + index] & _LANES)
        sums[at + index] = sums[before + index] + change
    for index in range(words):
        change = (gained[reached + index] >> 8 & _LANES) - (lost[left + index] >> 8 & _LANES)
        sums[at + words + index] = sums[before + words + index] + change


def _follow(state: State, frame: Frame, side: int) -> None:
    """Works out a view's sums from the parent's. After a pass, the king moves to where it is."""
    position = state.position
    origin = origin_of(frame.move) if frame.move else king_of(position, side)
    target = target_of(frame.move) if frame.move else origin
    mover = position.spots[target]
    if mover == side + KING and (origin ^ target) & 4:
        _add_up(state, side)
        return
    turn = _turn(position, side)
    at = _sums_at(state, state.height, side)
    before = _sums_at(state, state.height - 1, side)
    _shift(state, at, before, _row(side, mover, origin ^ turn), _row(side, mover, target ^ turn))
    if frame.taken:
        _add(state, at, _row(side, frame.taken, target ^ turn), -1)


def update(state: State, frame: Frame) -> None:
    """Brings the sums up to the node in hand. A long line overwrites those of its first plies."""
    height = state.height
    afresh = frame.taken == SPECIAL or state.summed[height - 1 & PLIES_KEPT - 1] != height - 1
    state.summed[height & PLIES_KEPT - 1] = height
    for side in range(WHITE_SIDE, BLACK_SIDE + 1, BLACK_SIDE - WHITE_SIDE):
        if afresh:
            _add_up(state, side)
        else:
            _follow(state, frame, side)


def _weigh(state: State, at: int, outputs: int) -> int:
    sums = state.blocks[_SUMS].words
    head = state.blocks[_HEAD].words
    zero = BIAS_ZERO + WEIGHT_ZERO * state.position.men
    total = 0
    for index in range(state.width >> 1):
        pair = sums[at + index]
        weights = head[outputs + index]
        unit = (pair & 0xFFFF) - zero
        if unit > 0:
            unit = min(unit, CEILING)
            total += unit * unit * ((weights & 0xFFFF ^ 0x8000) - 0x8000)
        unit = (pair >> 16) - zero
        if unit > 0:
            unit = min(unit, CEILING)
            total += unit * unit * (weights >> 16)
    return total >> _OUTPUT_BITS


def stage_of(men: int) -> int:
    return men - 1 >> 2


def output(state: State) -> int:
    """The network's score for the side to move, in centipawns."""
    counts = state.position.counts
    ours = state.position.side
    head = state.blocks[_HEAD].words
    stage = stage_of(state.position.men)
    terms = HEADER + TERMS * stage
    total = 0
    for view in range(2):
        outputs = _BIASES + (1 + 2 * stage + view) * (state.width >> 1)
        total += _weigh(state, _sums_at(state, state.height, ours ^ 8 * view), outputs)
    for kind in range(PAWN, QUEEN + 1):
        total += head[terms + kind] * (counts[ours + kind] - counts[opponent(ours) + kind])
    return total + head[terms]


# Inside their callers, these loops would be short of registers.
NOT_INLINED = (_shift, output)
