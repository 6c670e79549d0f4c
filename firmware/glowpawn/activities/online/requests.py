"""How a program begins and steers an online game, and how one comes back after a reset."""

import json

from ...play.game import PERSON, Player
from ...play.library.shelf import shelve
from ...play.part import Activity
from ...play.staging import fields, legal_move, number, result, take_staged
from ...play.time_control import clock_for
from ...portable import const
from ...rules.errors import InputError
from .game import FILE, Online, forget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_FORMAT = const(1)


def _online(session: "Session") -> Online:
    online = session.find(Online)
    if not online:
        raise InputError("there is no online game")
    return online


def play(session: "Session", text: str) -> None:
    _online(session)
    game = session.game
    ply, word = fields(text, 2)
    if number(ply) != game.ply:  # so a move that is sent twice is played once
        raise InputError(f"the game is at ply {game.ply}")
    game.play(legal_move(game.board, word), "remote", game.player)


def back(session: "Session", text: str) -> None:
    ply, _, reason = text.partition(" ")
    _online(session).take_back(number(ply, session.game.ply - 1), reason)


def times(session: "Session", text: str) -> None:
    online = _online(session)
    white, black, running = fields(text, 3)
    online.set_times(number(white), number(black), running == "1")


def finish(session: "Session", text: str) -> None:
    word, _, kind = text.partition(" ")
    _online(session).finish(result(word), kind)


def leave(session: "Session", _: str) -> None:
    _online(session).leave()


def _seats(side: int) -> list[Player]:
    players = [Player("remote", "your opponent")] * 2
    players[side] = PERSON
    return players


def begin(session: "Session", text: str) -> None:
    """Starts or rejoins the staged game. The one that was on the board is kept for `resume`."""
    staged = take_staged(session)
    name, side_text, control = fields(text, 3)
    side, clock, game = number(side_text, 1), clock_for(control), session.own_game
    session.detach(Activity)
    if not session.find(Online):
        shelve(session)
    stored = {"format": _FORMAT, "game": name, "side": side}
    try:
        session.storage.write(FILE, [json.dumps(stored).encode()])
    except OSError as error:  # a reset would then lift fair play
        raise InputError(f"cannot save {FILE}: storage error {error.errno}") from None
    session.attach(Online(session, name))
    start, moves, flipped = staged.start, staged.moves, session.flipped_for(side)
    game.begin(start, moves, len(moves), _seats(side), clock, flipped, "", staged.tags)


def restore(session: "Session") -> None:
    """After a reset, once the saved game is back. If the file is damaged, the lock still holds."""
    game = session.game
    if game.verdict:  # the power went just as the game ended
        forget(session)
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
    session.say("An online game is in progress: connect the computer, or leave it with new.")
