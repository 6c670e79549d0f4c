"""The commands that end a game."""

from ...engine.search import SLICE, Limits
from ...portable import const
from ...rules.errors import refusal
from ...rules.outcome import DRAW, WINS
from ...rules.spot import COLOUR_NAMES
from ..game import PERSON, Ending, Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..session import Session

_OFFER_NODES = const(300)


def _asking_side(game: Game) -> int:
    game.require_ongoing()
    if PERSON not in game.players:
        raise refusal("only the computer is playing", "new")
    return game.board.turn ^ (game.player is not PERSON)


def resign(session: "Session", _: str) -> None:
    session.game.end(Ending(WINS[_asking_side(session.game) ^ 1], "resignation"))


def draw(session: "Session", _: str) -> None:
    """Of two people, the second offer accepts the first."""
    game = session.game
    side = _asking_side(game)
    against_computer = game.players[side ^ 1] is session.computer
    if _computer_accepts(session) if against_computer else game.draw_offered:
        game.end(Ending(DRAW, "agreement"))
        session.say("Draw agreed.")
    elif against_computer:
        session.say("The computer declines the draw.")
    else:
        session.say(f"{COLOUR_NAMES[side]} offers a draw: draw again accepts.")
        game.draw_offered = game.changed = True


def _computer_accepts(session: "Session") -> bool:
    """Yes when it stands worse, or when a long game is level."""
    game, search = session.game, session.search
    session.computer.restart()
    search.start(game.board.copy(), Limits(nodes=_OFFER_NODES, alike=True))
    while not search.step(SLICE):
        pass
    lead = search.score if game.player is session.computer else -search.score
    return lead < -100 or (lead < 30 and game.board.fullmove_number > 30)
