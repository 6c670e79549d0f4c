"""A game against someone far away. The server judges it, and the board gives no help meanwhile."""

import json
from array import array

from ...play.clock import Clock
from ...play.game import PERSON, Ending, Player
from ...play.part import Part
from ...play.view import RED
from ...portable import const, now, since
from ...rules.errors import InputError
from ...rules.fen import START

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...play.view import View

FILE = "glowpawn-online.json"
_FORMAT = const(1)
_REFUSED_MS = const(3000)  # how long the squares of a refused move blink
_ALLOWED = " link status flip board screen terminal isready quit help about mem light set "
_ASKED_OF_THE_SERVER = " resign draw undo "
_VERDICTS = ("resignation", "agreement", "time forfeit", "timeout against insufficient material")


class Online(Part):
    """`game` is the server's name for the game."""

    name = "online"

    def __init__(self, session: "Session", game: str) -> None:
        self.game = game
        self._session = session
        self._refused: list[int] = []
        self._refused_at = 0

    def intercept(self, word: str, line: str, source: str) -> bool:
        session = self._session
        if word == "set" and "clock" in line.lower():
            raise InputError("the server keeps the clock in an online game")
        if f" {word} " in _ALLOWED or not session.command(word):
            return False
        linked = hasattr(session.console, "staged")
        if word == "new" and not linked:  # the way out if the computer has gone for good
            self.leave()
            return False
        if f" {word} " not in _ASKED_OF_THE_SERVER:
            raise InputError(f"fair play: there is no {word} during an online game")
        if not linked:
            raise InputError("the computer is not connected: connect it, or type new to leave")
        if word == "undo" and source == "sensors":  # a piece that slid must not pester anyone
            raise InputError("a move that has been sent stands, unless a takeback is agreed")
        session.events.emit("request", text=word)
        return True

    def update(self) -> None:
        clock = self._session.game.clock
        while clock.holds:  # the server's clock waits for nothing
            clock.hold(clock.holds[0], False)
        if self._refused and since(self._refused_at) > _REFUSED_MS:
            self._refused = []
            self._session.events.emit("view")

    def paint(self, view: "View") -> None:
        if self._refused:
            for square in self._refused:
                view.marks[square] = RED
            view.blinking = self._refused

    def take_back(self, ply: int, reason: str) -> None:
        """With a reason, the server has refused the last move."""
        game = self._session.game
        self._refused, self._refused_at = game.touched if reason else [], now()
        game.go_to(ply, game.players, game.clock)
        if reason:
            self._session.refuse(reason, "server")

    def set_times(self, white: int, black: int, running: bool) -> None:
        game = self._session.game
        game.clock.banked = [white, black]
        game.clock.run(game.board.turn if running else None)
        game.events.emit("clock", side=game.board.turn)

    def finish(self, result: str, kind: str) -> None:
        """The result `*` is for a game that was aborted."""
        game = self._session.game
        if result == "*":  # left standing, it would push the player's own game off the shelf
            self.leave()
            return
        game.clock.bank()
        game.clock.run(None)
        game.players = [PERSON, PERSON]
        game.repair()  # now the board's own rules may end it
        if not (game.ending and game.ending.result == result):
            game.end(Ending(result, kind if kind in _VERDICTS else "as recorded"))  # type: ignore[arg-type]
        else:
            game.events.emit("ending")
        self._release()
        game.seat(game.players)

    def leave(self) -> None:
        """The game may still be live, so its position is not kept to be studied."""
        game = self._session.game
        game.begin(START, array("H"), 0, [PERSON, PERSON], Clock(), game.flipped)
        self._release()

    def _release(self) -> None:
        _forget(self._session)
        self._session.detach(self.name)


def _forget(session: "Session") -> None:
    try:
        session.storage.remove(FILE)
    except OSError:
        pass  # it was never written


def _seats(side: int) -> list[Player]:
    players = [Player("remote", "your opponent")] * 2
    players[side] = PERSON
    return players


def begin(
    session: "Session",
    name: str,
    side: int,
    control: str,
    record: "tuple[str, array[int], dict[str, str]]",
) -> None:
    """Starts or rejoins a game. The one that was on the board is kept for `resume`."""
    from ...play.library.shelf import shelve
    from ...play.time_control import clock_for

    clock, game, settings = clock_for(control), session.game, session.settings
    for helper in ("activity", "reviewing", "hint", "warning", "pause"):
        session.detach(helper)
    if not session.part("online"):
        shelve(session)
    stored = {"format": _FORMAT, "game": name, "side": side}
    try:
        session.storage.write(FILE, [json.dumps(stored).encode()])
    except OSError as error:  # a reset would then lift fair play
        raise InputError(f"cannot save {FILE}: storage error {error.errno}") from None
    session.attach(Online(session, name))
    # A board with real pieces on it is never turned round unasked.
    real_pieces = session.part("sensors") or settings["view"] == "guide"
    flipped = game.flipped if real_pieces else side == 1
    start, moves, tags = record
    game.begin(start, moves, len(moves), _seats(side), clock, flipped, "", tags)


def restore(session: "Session") -> None:
    """After a reset, once the saved game is back. If the file is damaged, the lock still holds."""
    game = session.game
    if game.verdict:  # the power went just as the game ended
        _forget(session)
        return
    try:
        with session.storage.open(FILE) as file:
            stored = json.loads(file.read(200))
        name, side = stored["game"] + "", stored["side"] & 1
    except (OSError, ValueError, TypeError, LookupError):
        name, side = "?", 0
    session.attach(Online(session, name))
    game.players = _seats(side)
    game.repair()
    game.events.emit("refresh")
    session.say("An online game is in progress: connect the computer, or type new to leave it.")
