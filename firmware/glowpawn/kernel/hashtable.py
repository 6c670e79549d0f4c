"""The hash table. A position may have either entry of a pair, and each is four 16-bit words:

_CHECK   16 bits of the position's lock
_MOVE    the best move
_SCORE   a mate is counted from this node
_FACTS   bits 14..10 the top of the key, 9..8 the search's age, 7..2 the depth, 1..0 the bounds
"""

from .scores import WINNING
from .state import State

_CHECK = 0
_MOVE = 1
_SCORE = 2
_FACTS = 3
_WORDS = 4

# The true score is at most, or at least, the stored one. Both make it exact.
UPPER = 1
LOWER = 2

MISSING = -1
_PAGE = 512  # entries
_DEPTH_GRACE = 3  # a result this much shallower still replaces one of the same search
_AGEING = 5  # plies of depth that an entry is reckoned to lose with each new search


def _slot(state: State, key: int) -> int:
    # A Cortex-M0+ cannot divide, so the key is scaled to the table by multiplying.
    if state.entries < _PAGE:
        return _WORDS * ((key & _PAGE - 1) * state.entries >> 9)
    page = (key >> 9 & 0xFFFF) * (state.entries >> 9) >> 16
    return _WORDS * (page * _PAGE + (key & _PAGE - 1))


def _check(lock: int) -> int:
    return (lock & 0xFFFF) - 0x8000


def _match(state: State, key: int, lock: int) -> int:
    entry = _slot(state, key)
    if state.table[entry + _CHECK] != _check(lock):
        entry ^= _WORDS
    table = state.table
    if table[entry + _CHECK] == _check(lock) and table[entry + _FACTS] >> 10 == key >> 25:
        return entry
    return MISSING


def find(state: State) -> int:
    """Where the position's entry is, or MISSING."""
    return _match(state, state.position.key, state.position.lock)


def move_in(state: State, entry: int) -> int:
    return state.table[entry + _MOVE]


def depth_in(state: State, entry: int) -> int:
    return state.table[entry + _FACTS] >> 2 & 63


def bounds_in(state: State, entry: int) -> int:
    return state.table[entry + _FACTS] & (UPPER | LOWER)


def score_in(state: State, entry: int) -> int:
    return _nearer_mate(state.table[entry + _SCORE], -state.height)


def _nearer_mate(score: int, plies: int) -> int:
    return score + plies if score > WINNING else score - plies if score < -WINNING else score


def _worth(state: State, entry: int) -> int:
    searches_ago = state.age - (state.table[entry + _FACTS] >> 8) & 3
    return depth_in(state, entry) - _AGEING * searches_ago


def store(state: State, move: int, score: int, depth: int, bounds: int) -> None:
    """Replaces the position's own entry, or else the one of the pair that is worth less."""
    position = state.position
    table = state.table
    entry = _slot(state, position.key)
    other = entry ^ _WORDS
    if table[entry + _CHECK] != _check(position.lock) and (
        table[other + _CHECK] == _check(position.lock)
        or _worth(state, other) < _worth(state, entry)
    ):
        entry = other
    if _worth(state, entry) > depth + _DEPTH_GRACE:
        return
    table[entry + _CHECK] = _check(position.lock)
    table[entry + _MOVE] = move
    table[entry + _SCORE] = _nearer_mate(score, state.height)
    table[entry + _FACTS] = position.key >> 25 << 10 | state.age << 8 | depth << 2 | bounds


def clear_table(state: State) -> None:
    table = state.table
    for index in range(_WORDS * state.entries):
        table[index] = 0


def stored_move(state: State, key: int, lock: int) -> int:
    """The move kept for any position, given its hashes; else 0. It may not be legal there."""
    entry = _match(state, key, lock)
    return 0 if entry == MISSING else move_in(state, entry)
