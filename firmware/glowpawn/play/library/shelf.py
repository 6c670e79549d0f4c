"""Decides what goes into the library when the game on the board is replaced."""

from ...rules.fen import START
from .record import record_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..game import Game
    from .keeper import Keeper


def at_stake(game: "Game") -> bool:
    """Whether a person has an unfinished game here. A live online game is the server's."""
    kinds = [player.kind for player in game.players]
    if game.ending or len(game.recorded) > 1 or game.refereed:
        return False
    if game.kept.get("moved") or game.kept.get("number"):
        return True
    first_mover = kinds[game.board.turn ^ game.ply & 1]
    return "person" in kinds and len(game.moves) > (first_mover != "person" and not game.recorded)


def shelve(session: "Keeper") -> None:
    """Call this before replacing the game."""
    game, autosave = session.own_game, session.autosave
    if at_stake(game):
        autosave.add(record_of(game))
    elif not (game.ending or len(game.recorded) > 1) and (game.moves or game.start != START):
        # A demo or a bare position has no number, and never hides a game from `resume`.
        record = record_of(game)
        record["kept"] = dict(game.kept, number=-1)
        if not autosave.waiting:
            autosave.add(record)
    autosave.finish()
