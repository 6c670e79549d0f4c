"""`set resigns on`: the computer gives up a hopeless game."""

from ..engine.search import SLICE, Limits, Search
from ..portable import const
from ..rules.fen import parse_fen
from ..rules.material import lead_of
from ..rules.outcome import WINS
from ..rules.spot import COLOUR_NAMES
from .events import OWN
from .game import Ending, Game

_FIRST_PLY = const(20)
_LOST_PAWNS = const(5)  # since the game began, so that odds do not count
_HOPELESS = const(-700)  # centipawns
_NODES = const(2000)  # with no handicap, since a low level misjudges
_SHORT_MS = const(30000)  # An opponent with less time than this may yet lose by it.


def resigns(search: Search, game: Game) -> bool:
    """Ends the game if it is hopeless for the side to move, and says whether it did."""
    side = game.board.turn
    lost = lead_of(parse_fen(game.start), side) - lead_of(game.board, side)
    hurried = game.clock.base and game.clock.left(side ^ 1) < _SHORT_MS
    if game.owner != OWN or game.ply < _FIRST_PLY or lost < _LOST_PAWNS or hurried:
        return False
    search.start(game.board.copy(), Limits(nodes=_NODES, alike=True))
    while not search.step(SLICE):
        pass
    if search.score > _HOPELESS:
        return False
    game.events.say(COLOUR_NAMES[side] + " resigns.")
    game.end(Ending(WINS[side ^ 1], "resignation"))
    return True
