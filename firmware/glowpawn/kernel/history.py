"""What a search learns as it goes: how well each quiet move does, by man and target.

A move has one record for all positions, and another as a reply to the move before it. There is no
room for every pair of moves, so the replies share a few places.
"""

from .buffers import I16
from .geometry import man_of
from .spot import origin_of, target_of
from .state import HISTORY_SIZE, REPLIES, Frame, State

_LIMIT_BITS = 12  # a record stays within so many bits, either way
_BONUS_A_PLY = 240
_FULL_BONUS = 1400
_GAIN_BONUS = 4  # for each centipawn that a move adds to the static score
_FULL_GAIN_BONUS = 500
_TEMPO = 25  # centipawns: the two sides' static scores each count the right to move


def _slot(state: State, man_at: int, move: int) -> int:
    return 64 * (man_of(state.position.spots[man_at]) - 1) + target_of(move)


def context_of(state: State, frame: Frame) -> int:
    """Where the replies to the move that led to a node start."""
    return _slot(state, target_of(frame.move), frame.move) * 40503 >> 4 if frame.move else 0


def history_of(state: State, frame: Frame, move: int) -> int:
    slot = _slot(state, origin_of(move), move)
    return 3 * state.history[slot] + 2 * state.replies[slot + frame.context & REPLIES - 1] >> 2


def _nudge(records: I16, slot: int, bonus: int) -> None:
    records[slot] += bonus - (records[slot] * abs(bonus) >> _LIMIT_BITS)


def credit(state: State, frame: Frame, move: int, cut_off: bool) -> None:
    size = min(_BONUS_A_PLY * frame.depth, _FULL_BONUS)
    bonus = size if cut_off else -size
    slot = _slot(state, origin_of(move), move)
    _nudge(state.history, slot, bonus)
    _nudge(state.replies, slot + frame.context & REPLIES - 1, bonus)


def credit_gain(state: State, frame: Frame) -> None:
    """Credits the quiet move that led to a node with what the network thinks of it."""
    gain = _TEMPO - frame.static - state.frames[state.height - 1].static
    bonus = max(-_FULL_GAIN_BONUS, min(_GAIN_BONUS * gain, _FULL_GAIN_BONUS))
    _nudge(state.history, _slot(state, target_of(frame.move), frame.move), bonus)


def forget_history(state: State) -> None:
    for index in range(HISTORY_SIZE):
        state.history[index] = 0
    for index in range(REPLIES):
        state.replies[index] = 0
