"""The menu's pages of the latest games."""

from ...portable import const, quoted
from ...rules.pgn.collection import games_in
from .catalogue import described, settle
from .finished import finished_files, games_of, tagged_number
from .personal import SIDES_TAG, current, players_in
from .unfinished import UNFINISHED_FILE, places_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ...rules.pgn.collection import Found
    from ..session import Session

    Choices = list[tuple[str, str]]

_MOST = const(12)
_TAIL = const(12000)  # bytes at the end of a file, which hold more than that many usual games
_WIDTH = const(19)  # characters on the display


def unfinished_choices(session: "Session") -> "Choices":
    return _gathered(session, _add_unfinished)


def finished_choices(session: "Session") -> "Choices":
    return _gathered(session, _add_finished)


def _gathered(session: "Session", add: "Callable[[Session, Choices], None]") -> "Choices":
    choices: Choices = []
    try:
        session.launch(lambda: settle(session))
        add(session, choices)
    except OSError as error:
        session.warn(f"cannot read the library: storage error {error.errno}")
    return choices[:_MOST]


def _add_unfinished(session: "Session", choices: "Choices") -> None:
    if session.storage.size(UNFINISHED_FILE):
        with session.storage.open(UNFINISHED_FILE) as file:
            for place in places_in(file):
                number = place[0]
                if place[1] and number not in (0, session.own_game.kept.get("number")):
                    game = described(session, file, place)
                    move = f"move {game['plies'] // 2 + 1}"
                    label = _label(number, game["white"], game["black"], move, session)
                    choices += [(label, f"resume {number}")] * (current(session) in game["players"])
                if len(choices) == _MOST:
                    break


def _add_finished(session: "Session", choices: "Choices") -> None:
    for name in reversed(finished_files(session.storage)):
        size = session.storage.size(name) or 0
        with session.storage.open(name) as file:
            found = _latest(session, games_in(file, size - _TAIL, size)) if size > _TAIL else []
            # The tail of a file that there was no room to number has no tag to go by.
            choices += found or _latest(session, games_of(file))
        if found or len(choices) >= _MOST:
            break


def _latest(session: "Session", games: "Iterator[Found]") -> "Choices":
    found: Choices = []
    for game in games:
        # The first game in a tail may have lost the tags with its players.
        number = game.number or (b"White" in game.tags and tagged_number(game))
        if number and current(session) in players_in(game.tag(SIDES_TAG.encode())):
            result = game.tag(b"Result", "*").replace("1/2-1/2", "draw")
            label = _label(number, game.tag(b"White"), game.tag(b"Black"), result, session)
            found = [(label, f"games {number}")] + found[: _MOST - 1]
    return found


def _label(number: int, white: str, black: str, state: str, session: "Session") -> str:
    """Such as `12 Level 3, 1-0`. The name is that of the opponent."""
    own = white == "Player" or white in [name for _, name in session.seated[:1]]
    name = (black if own else white).replace("Glowpawn level", "Level")
    room = _WIDTH - len(f"{number} , {state[:8]}")
    name = ("Two" if name == "Player" else name)[: max(0, room)]
    return quoted(f"{number} {name}, {state[:8]}")[1:-1]
