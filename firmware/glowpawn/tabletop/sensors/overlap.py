"""Two players' hands on the board together: the reply begins before the move has settled."""

from ...rules.spot import origin_of, promotion_of, target_of
from .hands import reverses
from .replies import first_of_two, reply_to
from .stories import amend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .reader import Reader


def read_two(tracker: "Reader", when: int) -> bool:
    """Plays the first of two moves that the squares show, and says whether there were two."""
    game, hands = tracker.game, tracker.hands
    first = tracker.session.cursor.completed(tracker.tentative)
    reply = first and reply_to(hands, game.board, tracker.expected, first)
    passed = target_of(first) == hands.placed != target_of(reply)  # it only slid over that
    if not reply or (passed and not promotion_of(first)):
        first = first_of_two(hands, game.board, tracker.expected)
        if not first:
            return False
        if _is_otherwise(tracker, first):
            return True
        tracker.landed_at = hands.changed_at[target_of(first)]
    game.clock.landed = tracker.landed_at
    if tracker.play(first):
        tracker.on_change(when)
    return True


def _is_otherwise(tracker: "Reader", move: int) -> bool:
    """If the piece that moved last went first, it was going on, or back, and is no reply."""
    game, hands, ply = tracker.game, tracker.hands, tracker.game.ply
    if not ply:
        return False
    last, origin = game.moves[ply - 1], origin_of(move)
    if ply > 1 and reverses(move, game.moves[ply - 2]) and hands.sees(origin_of(last)):
        return hands.follows(origin, origin_of(last))
    rested = target_of(last)
    went_on = not (hands.sees(rested) or hands.sees(origin)) and hands.follows(origin, rested)
    return went_on and tracker.may_go_on(hands.placed) and amend(tracker)
