"""A copy of the game to step through, on which any move may be tried."""

from ...play.clock import Clock
from ...play.declare import Command
from ...play.game import PERSON
from ...play.view import HINT, RED, View
from ...play.worker import tell
from ...rules.errors import InputError
from ..activity import Activity
from ..review.notes import shared

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.events import Event
    from ...play.session import Session
    from ..review.notes import Notes

_KEYS = ("next mistake", "back mistake", "back", "next", "try")
_SHADES = (0, RED + 4, RED + 2, RED)  # by grade: magenta, yellow, red


class Study(Activity):
    """`moves` are the game's own. `subject` is its record, and `ending` how it ended.

    `picture` is marks that the lights show in place of the board, until the next step.
    """

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        game = session.game
        self.subject, self.ending = session.autosave.record(), game.ending
        self.moves = game.moves[:]
        self.keys: tuple[str, ...] = _KEYS
        self.panel: list[str] = []
        self.picture: bytearray | None = None
        self.touched = False  # whether the player has stepped or tried a move
        self._marked = (0, 0, 0)  # a grade, the move that earned it, and the better one
        self._stale = False
        self.commands = (
            Command("done", "go back to the game", lambda *_: self._done()),
            Command("try", "let the buttons make a move", lambda *_: self.free_buttons()),
            Command("pgn", "print the game", lambda *_: self._pgn(), long=True),
        )

    @property
    def ready(self) -> bool:
        """Whether the game on the board is the copy, with nobody but the player at it."""
        return bool(self.borrowed) and self.session.game.players == [PERSON, PERSON]

    @property
    def trying(self) -> bool:
        game = self.session.game
        return game.ply > shared(self.moves, game.moves)

    @property
    def notes(self) -> "Notes | None":
        notes: Notes | None = self.session.part("notes")
        return notes if notes and notes.covers(self.subject["start"], self.moves) else None

    def show(self, ply: int, own: bool = True) -> None:
        """Goes to a ply of the game's own moves, or else of the line that is being tried."""
        game, players = self.session.game, [PERSON, PERSON]
        self.picture, self._marked = None, (0, 0, 0)
        if self.borrowed and (not own or game.moves == self.moves):
            game.go_to(ply, players, Clock())
        else:
            self.borrow_game()
            recorded = "*" if game.recorded else ""
            moves = self.moves[:]
            game.begin(game.start, moves, ply, players, Clock(), game.flipped, recorded, game.tags)

    def describe(self) -> None:
        from ..captions import caption

        session = self.session
        self.keys, self._stale = _KEYS, False
        text, remark, self.panel, self._marked = caption(self)
        tell(session, text, remark)
        self.announce()

    def announce(self) -> None:
        events = self.session.events
        events.emit("study", ply=self.session.game.ply, total=len(self.moves), trying=self.trying)
        events.emit("panel")
        events.emit("view")

    def free_buttons(self) -> None:
        self.keys, self.picture = (), None
        self.session.events.emit("view")

    def intercept(self, word: str, line: str, source: str) -> bool:
        if word in ("resign", "draw"):
            raise InputError("this is a study of the game: done goes back to it")
        if word in ("undo", "redo") and line.strip().lower() == word:
            from .stepping import step

            step(self.session, "", -1 if word == "undo" else 1)
            return True
        return False

    def hear(self, event: "Event") -> None:
        if event.kind == "move":
            self.picture, self._marked = None, (0, 0, 0)
            self.touched, self._stale = True, not self.session.part("retry")

    def update(self) -> None:
        if self._stale:
            self.describe()

    def paint(self, view: View) -> None:
        if self.picture and view.lights:
            view.blank()
            view.marks[:] = self.picture
            view.flipped, view.final = False, True
        elif self._marked[0]:
            view.mark_move(self._marked[2], HINT)
            view.marks[self._marked[1] >> 6 & 63] = _SHADES[self._marked[0]]

    def close(self) -> None:
        session = self.session
        for name in ("reviewing", "analysis", "retry"):
            session.detach(name)
        super().close()
        session.events.emit("study", ply=-1, total=len(self.moves), trying=False)
        session.events.emit("remark", text="")
        session.events.emit("panel")

    def _done(self) -> None:
        self.leave()
        self.session.say("Back to the game.")

    def _pgn(self) -> None:
        from ...play.library.listing import print_pgn

        print_pgn(self.session, self.subject, self.ending)
