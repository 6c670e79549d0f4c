"""One iteration of principal-variation search, as a state machine that can stop after any node.

The RP2040's C stack holds about 24 viper frames, so the plies live in `frames`, a buffer of
32-bit words: a header, then one frame a ply from _ROOT on. Scores are stored plus _DRAW and
depths plus _HORIZON, because a negative word reads back differently on each runtime.
"""

from ..rules.makemove import make, unmake
from ..rules.tables import GEOMETRY, KEYS
from ..viper import const, micropython, ptr8, ptr16, ptr32
from .evaluate import WEIGHTS, evaluate
from .ordering import next_move, reward

_KNIGHT = const(2)
_BISHOP = const(3)
_ROOK = const(4)
_QUEEN = const(5)
_SIDE = const(0)
_CLOCK = const(3)
_PLY = const(4)
_CHECKER = const(5)
_KEY = const(6)
_LOCK = const(7)
_TRAIL = const(76)
_TRAIL_MASK = const(127)
_ILLEGAL = const(-1)
_MAX_MOVES = const(416)
_RANKS = const(960)
_HASH_STAGE = const(1)
_LATE = const(0x8000)

# The header.
_HEIGHT = const(0)  # plies from the root to the node in hand
_PHASE = const(1)
_ENTRIES = const(2)  # of the hash table
_AGE = const(3)
_NOISE = const(4)
_SEED = const(5)
_ROOT_MOVES = const(6)  # how many moves, at the bottom of `lists`, the root may play; 0 is all
_ROOT_MOVE = const(7)  # the best so far
_ROOT_SCORE = const(8)
_RESULT = const(9)  # the iteration's score, once the phase is _DONE
_ROOT = const(16)

# A frame.
_ALPHA = const(0)
_BETA = const(1)
_DEPTH = const(2)
_MOVE = const(3)  # the move that led here
_TAKEN = const(4)  # what `make` returned for it
_MATERIAL = const(5)
_POSITIONAL = const(6)
_STATIC = const(7)
_BEST = const(8)
_BEST_MOVE = const(9)  # 0 until one raises alpha
_HASH_MOVE = const(10)
_KILLER = const(11)  # two moves, the newer in the low bits
_STAGE = const(12)
_NEXT = const(13)
_END = const(14)
_TRIED = const(15)
_REDUCED = const(16)  # plies taken off the move in hand
_SCOUTING = const(17)  # whether the move in hand has a narrower window than this node
_FRAME = const(18)

_ENTER = const(0)
_DESCEND = const(1)
_RETURN = const(2)
_DONE = const(3)
_NULL_STAGE = const(0)

_MAX_HEIGHT = const(40)
_HORIZON = const(64)
_DRAW = const(16384)
_NEGATE = const(32768)
_LOSS = const(1384)
_LOSING = const(1640)
_WINNING = const(31128)
_NEVER = const(-20000)  # a slack that no score is within
_UPPER = const(1)
_LOWER = const(2)


@micropython.viper
def _search(
    frames: ptr32,
    state: ptr32,
    spots: ptr8,
    tables: ptr8,
    keys: ptr32,
    weights: ptr32,
    lists: ptr16,
    table: ptr16,
    budget: int,
) -> int:
    """One long function: a node's steps share their locals, and a call costs 1,000 cycles."""
    # A global costs 300 cycles to look up, so look each up once.
    make_move = make
    unmake_move = unmake
    score_of = evaluate
    pick = next_move
    height = frames[_HEIGHT]
    at = _ROOT + height * _FRAME
    phase = frames[_PHASE]
    value = 0
    while True:
        if phase == _ENTER:
            phase = _RETURN
            alpha = frames[at + _ALPHA]
            beta = frames[at + _BETA]
            depth = frames[at + _DEPTH] - _HORIZON
            checked = state[_CHECKER]
            key = state[_KEY]

            if height:
                # 1. Draws by the fifty-move rule and by repetition, the game's moves included.
                value = _DRAW
                back = state[_CLOCK]
                if back >= 100 and not checked:
                    continue
                back = 86 if back > 86 else back & 126  # the trail reaches no further
                while back > 3:
                    record = _TRAIL + (((state[_PLY] - back) & _TRAIL_MASK) << 2)
                    if state[record] == key and state[record + 1] == state[_LOCK]:
                        break
                    back -= 2
                if back > 3:
                    continue

                # 2. Mate distance: no mate from here can beat one already found.
                value = _NEGATE - _LOSS - height - 1
                if value <= alpha:
                    continue
                value = _LOSS + height
                if value >= beta:
                    continue

            # 3. The hash table; `table.py` draws an entry.
            hash_move = 0
            entry = (key % frames[_ENTRIES]) << 2
            if table[entry] == state[_LOCK] & 0xFFFF and table[entry + 3] >> 10 == key >> 24:
                hash_move = table[entry + 1]
                facts = table[entry + 3]
                if (
                    height
                    and beta - alpha == 1
                    and (facts >> 2) & 63 >= depth
                    and state[_CLOCK] < 90
                ):
                    value = table[entry + 2]
                    if value > _WINNING:
                        value -= height
                    elif value < _LOSING:
                        value += height
                    if facts & (_LOWER if value >= beta else _UPPER):
                        continue
            if not height:
                hash_move = frames[_ROOT_MOVE]

            # 4. Evaluate. Past the horizon the side to move may stand on that.
            slack = _NEVER if checked else 70 + 60 * depth if depth > 0 else 70
            value = int(score_of(spots, state, tables, weights, frames, at, slack))
            first = frames[at + (_END - _FRAME)] if height else frames[_ROOT_MOVES]
            if height == _MAX_HEIGHT or first > _RANKS - _MAX_MOVES:
                continue
            best = 0
            stage = _HASH_STAGE
            if checked:
                pass
            elif depth <= 0:
                if value >= beta:
                    continue
                best = value
                if value > alpha:
                    frames[at + _ALPHA] = value
            elif height and beta - alpha == 1 and value >= beta > _LOSING:
                # 5. Far enough ahead to stop, or to see whether passing still wins.
                side = state[_SIDE]
                if depth < 6 and value - 80 * depth >= beta:
                    continue
                minors = state[side + _KNIGHT] + state[side + _BISHOP]
                majors = state[side + _ROOK] | state[side + _QUEEN]
                if depth > 1 and frames[at + _MOVE] and (majors or minors > 1):  # or zugzwang
                    stage = _NULL_STAGE
            if depth > 3 and not hash_move and height:
                frames[at + _DEPTH] -= 1
            frames[at + _STATIC] = value
            frames[at + _BEST] = best
            frames[at + _BEST_MOVE] = 0
            frames[at + _HASH_MOVE] = hash_move
            frames[at + _STAGE] = stage
            frames[at + _NEXT] = first
            frames[at + _END] = first
            frames[at + _TRIED] = 0
            phase = _DESCEND

        if phase == _RETURN:
            if not height:
                frames[_RESULT] = value
                phase = _DONE
                break
            child = at
            at -= _FRAME
            value = _NEGATE - value
            alpha = frames[at + _ALPHA]
            beta = frames[at + _BETA]
            move = frames[child + _MOVE]

            # 6. A move that did well in a short or narrow search is searched again in full.
            if (
                move
                and value > alpha
                and (frames[at + _REDUCED] or (frames[at + _SCOUTING] and value < beta))
            ):
                frames[child + _DEPTH] = frames[at + _DEPTH] - (0 if state[_CHECKER] else 1)
                frames[child + _BETA] = _NEGATE - alpha
                if frames[at + _REDUCED]:
                    frames[at + _REDUCED] = 0
                    frames[child + _ALPHA] = _NEGATE - alpha - 1
                else:
                    frames[at + _SCOUTING] = 0
                    frames[child + _ALPHA] = _NEGATE - beta
                at = child
                phase = _ENTER
                continue

            # 7. Take the move back and weigh its score.
            unmake_move(spots, state, tables)
            height -= 1
            phase = _DESCEND
            if not move:
                if value >= beta:
                    value = beta if value > _WINNING else value
                    phase = _RETURN
                    continue
            else:
                if height and state[_CLOCK] >= 100:
                    value = _DRAW  # it was in check, but not mated
                if value > frames[at + _BEST]:
                    frames[at + _BEST] = value
                    if value > alpha:
                        frames[at + _ALPHA] = value
                        frames[at + _BEST_MOVE] = move
                        if not height:
                            frames[_ROOT_MOVE] = move
                            frames[_ROOT_SCORE] = value
                        if (
                            value >= beta
                            and not frames[child + _TAKEN]
                            and frames[at + _DEPTH] > _HORIZON
                        ):
                            reward(spots, lists, frames, at, move)

        alpha = frames[at + _ALPHA]
        beta = frames[at + _BETA]
        depth = frames[at + _DEPTH] - _HORIZON
        child = at + _FRAME
        if alpha < beta:
            if not budget:
                break

            # 8. The null move.
            if frames[at + _STAGE] == _NULL_STAGE:
                frames[at + _STAGE] = _HASH_STAGE
                make_move(spots, state, tables, keys, 0)
                depth -= 4 + (depth >> 2)
                frames[child + _DEPTH] = _HORIZON + (depth if depth > 0 else 0)
                frames[child + _ALPHA] = _NEGATE - beta
                frames[child + _BETA] = _NEGATE - alpha
                frames[child + _MOVE] = 0
                frames[child + _TAKEN] = 0
                budget -= 1
                height += 1
                at = child
                phase = _ENTER
                continue

            # 9. The next move: checks are extended, late quiet moves reduced.
            move = int(pick(spots, lists, tables, state, frames, at))
            if move:
                late = move & _LATE
                move ^= late
                if not height and frames[_ROOT_MOVES]:
                    allowed = 0
                    for index in range(frames[_ROOT_MOVES]):
                        allowed |= int(lists[index] == move)
                    if not allowed:
                        continue
                checked = state[_CHECKER]
                taken = int(make_move(spots, state, tables, keys, move))
                if taken == _ILLEGAL:
                    continue
                tried = frames[at + _TRIED]
                frames[at + _TRIED] = tried + 1
                scouting = 1 if tried and depth > 0 and beta - alpha > 1 else 0
                reduced = 0
                if late and depth > 1 and tried > 1 and not checked and alpha < _WINNING:
                    reduced = 1 + ((tried + depth + depth - 4) >> 3) - scouting
                    if reduced >= depth:
                        reduced = depth - 1
                if depth <= 0 or not state[_CHECKER]:
                    depth -= 1
                frames[at + _REDUCED] = reduced
                frames[at + _SCOUTING] = scouting
                frames[child + _DEPTH] = _HORIZON + depth - reduced
                frames[child + _ALPHA] = _NEGATE - (alpha + 1 if scouting else beta)
                frames[child + _BETA] = _NEGATE - alpha
                frames[child + _MOVE] = move
                frames[child + _TAKEN] = taken
                budget -= 1
                height += 1
                at = child
                phase = _ENTER
                continue

        # 10. No move is left, or one cut off. Store the score.
        phase = _RETURN
        value = frames[at + _BEST]
        if not value:
            value = _LOSS + height if state[_CHECKER] else _DRAW
            continue
        if depth < 0:
            depth = 0
        key = state[_KEY]
        entry = (key % frames[_ENTRIES]) << 2
        facts = table[entry + 3]
        if (facts >> 2) & 63 <= depth + 2 or (facts >> 8) & 3 != frames[_AGE]:
            move = frames[at + _BEST_MOVE]
            bound = _LOWER if value >= beta else _LOWER | _UPPER if move else _UPPER
            table[entry] = state[_LOCK] & 0xFFFF
            table[entry + 1] = move if move else frames[at + _HASH_MOVE]
            table[entry + 2] = value + (
                height if value > _WINNING else 0 - height if value < _LOSING else 0
            )
            table[entry + 3] = key >> 24 << 10 | frames[_AGE] << 8 | depth << 2 | bound

    frames[_HEIGHT] = height
    frames[_PHASE] = phase
    return budget


@micropython.viper
def search(
    frames: ptr32, state: ptr32, spots: ptr8, lists: ptr16, table: ptr16, budget: int
) -> int:
    """Searches until the iteration is done or `budget` nodes are spent; returns those left."""
    # As arguments the tables become bare addresses, which are cheaper to pass on than objects.
    return int(_search(frames, state, spots, GEOMETRY, KEYS, WEIGHTS, lists, table, budget))
