"""What puzzles, drills and the editor share: each borrows the game, and tells how it is going."""

from array import array

from ..play.clock import Clock
from ..play.declare import Command
from ..rules.fen import START
from .activity import Activity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..play.game import Player
    from ..play.session import Session


class Task(Activity):
    """`title` says what is asked, and `over` that there is no more to do."""

    task = title = ""
    over = False
    rating = 0
    panel: "Sequence[str]" = ()

    def __init__(self, session: "Session") -> None:
        earlier = session.part("activity")
        men = earlier.standing() if hasattr(earlier, "standing") else _matched(session)
        super().__init__(session)
        self._men: bytes = men or _matched(session)

    def standing(self) -> bytes:
        """The real pieces by physical square, as they were last known. It may be empty."""
        self._men = _matched(self.session) or self._men
        return self._men

    def _offer(self, *commands: Command) -> None:
        self.commands = commands + (
            Command("done", "go back to your game", lambda *_: self._finish(), at_once=True),
        )

    def _show(
        self, start: str, moves: "Sequence[int]", players: "list[Player]", flip: bool
    ) -> None:
        session = self.session
        if self not in session.parts:  # first, so that whatever goes wrong, the game comes back
            session.attach(self)
        self.borrow_game()
        session.game.begin(start, array("H", moves), len(moves), players, Clock(), flip)

    def _tell(self, state: str, text: str, aloud: bool = True) -> None:
        events = self.session.events
        if aloud:
            events.say(text)
        events.emit("task", task=self.task, state=state, text=text, rating=self.rating)

    def _finish(self) -> None:
        before = self.standing()
        self.leave()
        self.session.say("Back to your game.")
        place(self.session, before)

    def close(self) -> None:
        self.session.detach("placing")
        super().close()
        self._tell("left", "", False)


def _matched(session: "Session") -> bytes:
    """The men that the guide knows of, or those of this game when the pieces last matched it."""
    placing, tracker, game = session.part("placing"), session.part("sensors"), session.game
    if placing:
        return bytes(placing.men)
    if not tracker:
        return b""
    board = game.board.copy()
    while sum([1 << square for square in range(64) if board.spots[square]]) != tracker.matched:
        if not board.remembered:
            return b""
        board.unmake()
    return bytes([board.spots[square ^ 63 * game.flipped] for square in range(64)])


def place(session: "Session", before: bytes) -> None:
    """On a sensor board, guides the pieces from `before`. The start position needs no guide."""
    if session.part("sensors") and (session.game.ply or session.game.start != START):
        session.make_room()
        from ..tabletop.sensors.placing import guide

        guide(session, before)
