"""What follows when the pieces stand still, and show neither the game nor a plain move."""

from ..roles import Buttons, Doubt
from .chooser import Chooser
from .hands import START_SQUARES, squares_in
from .men import UNKNOWN
from .reader import PUZZLED, SETTLED, STALE, Reader
from .slides import on_the_way
from .stories import doubt_capture, explain


def on_rest(tracker: Reader, stage: int) -> None:
    game, hands, move = tracker.game, tracker.hands, tracker.tentative
    cursor = tracker.session.cursor
    if cursor.awaits(move) and hands.placed >= 0 and hands.sees(hands.placed):
        offered = cursor.promotion_squares()
        if hands.placed in offered:
            cursor.choose(offered.index(hands.placed))
            return
    if tracker.is_whole(move):
        if stage == STALE:
            game.clock.landed = None
            doubt_capture(tracker, move)
        return
    _make_sense(tracker, stage)
    if stage == STALE:
        if not (hands.seen or hands.changed_at):
            tracker.warn("they see no pieces")
        if tracker.guiding and hands.seen == tracker.expected:
            tracker.catch_up()  # the pieces were swapped too fast for the sensor to notice
        game.clock.landed = None  # pieces that show no move do not stop the clock for ever
    tracker.unreported = True
    if not tracker.adrift:
        game.events.emit("view")


def _make_sense(tracker: Reader, stage: int) -> None:
    """A spare piece opens the menu. Otherwise a story fits, or the lights show what is wrong."""
    game, session = tracker.game, tracker.session
    # Just after a move, a piece that joins the others may be coming back to where it was.
    returning = tracker.hand_ply == game.ply and (
        tracker.spare() in game.touched or tracker.retreated()
    )
    if (stage == SETTLED and not returning and _choose(tracker)) or tracker.chooser():
        tracker.puzzled = tracker.spare() >= 0  # once the menu has closed, it is in the way
    elif stage >= (due := _explains_at(tracker)) and not session.find(Doubt):
        told = stage == due and _needs_explaining(tracker) and explain(tracker)
        told = told or (stage == PUZZLED and returning and _choose(tracker))
        if not (told or tracker.adrift or session.cursor.promoting) and _is_wrong(tracker, stage):
            tracker.puzzled = True
            session.cursor.pick(None)
        tracker.withheld = False


def _choose(tracker: Reader) -> bool:
    """Says whether the spare piece has the board's attention."""
    session, spare, chooser = tracker.session, tracker.spare(), tracker.chooser()
    if chooser and spare >= 0:
        chooser.put(spare)
    elif spare < 0 or not tracker.alone or tracker.men.spots[spare] != UNKNOWN:
        return False
    elif not (tracker.guiding or session.find(Buttons)):
        session.launch(lambda: session.attach(Chooser(session, tracker.matched)))
    return bool(chooser or tracker.chooser())


def _explains_at(tracker: Reader) -> int:
    """A piece that rests on the way of the move that is lit may yet go on."""
    touched, hands = tracker.game.touched, tracker.hands
    way = tracker.guiding and not hands.sees(touched[0]) and on_the_way(touched[0], touched[1])
    return STALE if hands.seen & way else PUZZLED


def _needs_explaining(tracker: Reader) -> bool:
    """It saves loading the stories while a piece is in the air."""
    seen = tracker.hands.seen
    added = seen & ~tracker.expected > 0
    return tracker.guiding or added or seen == START_SQUARES or tracker.retreated()


def _is_wrong(tracker: Reader, stage: int) -> bool:
    """Anything but a move in the making: two men in the air, or later one and its victim."""
    hands, cursor = tracker.hands, tracker.session.cursor
    guided = tracker.game.touched if tracker.guiding else ()
    odd = [at for at in squares_in(tracker.expected ^ hands.seen) if at not in guided]
    if any(hands.sees(at) for at in odd):
        return True
    if stage == STALE:
        return any(at != cursor.picked and at not in cursor.targets for at in odd)
    return len(odd) > 2
