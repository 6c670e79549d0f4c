"""Refuses help and take-backs while the player's game goes on."""

from ...rules.errors import refusal
from ..sensors.reader import Reader
from ..unaided import Unaided

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...play.situation import Situation

_NEVER = ("hint", "undo", "redo", "moves")
_IN_A_GAME = (
    " link status flip board screen terminal isready quit help about mem light mute set menu press "
    "resign draw pause stop new fen pgn place yes no "
)


class Arbiter(Unaided):
    name = "tournament"

    def intercept(self, word: str, line: str, source: str) -> bool:
        session = self.session
        game, tracker = session.game, session.find(Reader)
        if not self.bars_help or game.refereed or (tracker and tracker.amending):
            return False
        playing = game.ply and not game.ending and f" {word} " not in _IN_A_GAME
        if word in _NEVER or (playing and session.command(word)):
            raise refusal(f"there is no {word} in a tournament game", "set tournament off")
        return False

    def describe(self, situation: "Situation") -> None:
        if self.bars_help:
            situation.title = situation.title or "Tournament"
            situation.actions = [each for each in situation.actions if each[1] not in _NEVER]


def engage(session: "Session") -> None:
    session.detach(Arbiter)
    wanted = session.settings["tournament"] == "on"
    session.own_game.sequel = "review" if wanted else "undo"
    if wanted:
        session.add(Arbiter(session))
        session.computer.hint, session.computer.opinion = 0, ("", "")
    session.events.emit("situation")
