"""An activity that borrows the board for a game of its own."""

from ..play.clock import Clock
from ..play.game import Game
from ..play.part import Activity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from ..play.game import Player
    from ..play.session import Session


class Borrower(Activity):
    """Every input plays its game as it plays any other, but that game is not saved or kept.

    The player's game waits untouched, with its clock stopped, and comes back at the end.
    """

    holds = ""  # one word for what the board holds, such as puzzle
    game_type = Game

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.game = self.game_type(session.events, session.parts, self.holds)

    def begin(
        self, start: str, moves: "array[int]", ply: int, players: "list[Player]", flipped: bool
    ) -> None:
        """Puts this game on the board. The first call attaches the activity."""
        session, own = self.session, self.session.own_game
        if self not in session.parts:  # first, so that whatever goes wrong, the game comes back
            session.attach(self)
        if own.clock.running is not None:
            own.clock.bank()
            own.clock.run(None)
            own.seat(own.players)  # which saves the time that was used
        session.put_on_board(self.game)
        recorded, tags = ("*" * bool(own.recorded), own.tags) if self.game.copied else ("", None)
        self.game.begin(start, moves, ply, players, Clock(), flipped, recorded, tags)

    def leave(self) -> None:
        self.session.dismiss(self)

    def close(self) -> None:
        session = self.session
        session.put_on_board(session.own_game)
        session.game.changed = True
        session.events.emit("new", returned=True)
        session.events.emit("situation")
