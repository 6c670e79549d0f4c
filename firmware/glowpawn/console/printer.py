"""The board as lines of plain ASCII."""

from ..play.clock import format_time
from ..play.game import Game
from ..play.openings import name_among
from ..play.view import MOVED_FROM, MOVED_TO, STAR, View
from ..portable import quoted
from ..rules.spot import COLOUR_NAMES, MEN, colour_of, kind_of, letter_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_OPENING_PLIES = 24  # after these, the names are not worth loading


def captured_by(game: Game, colour: int) -> list[int]:
    """The spots that a side has taken, dearest first."""
    taken = [spot for spot in game.captured if colour_of(spot) != colour]
    return sorted(taken, key=kind_of, reverse=True)


def recorded_name(game: Game, colour: int, length: int) -> str:
    """Who played this side of a loaded game, if its tags say."""
    name = game.tags.get(COLOUR_NAMES[colour], "") if game.recorded else ""
    return "" if name == "?" else quoted(name, length)[1:-1]


def board_lines(game: Game, view: View, beside: list[str]) -> "Iterator[str]":
    """The last move's squares are in brackets. `beside` is nine lines more, or none."""
    turn = 7 if view.flipped else 0
    edge = "  +------------------------+"
    own = view.spots is game.board.spots
    marks = view.marks
    moved = game.touched if own else [at for at in range(64) if MOVED_FROM <= marks[at] <= MOVED_TO]
    yield edge + ("   " + beside[0] if beside else "")
    for row in range(7, -1, -1):
        line = bytearray(b"  |" + b" " * 24 + b"|")
        line[0] = 49 + (row ^ turn)
        for column in range(8):
            square = (row ^ turn) * 8 + (column ^ turn)
            line[4 + 3 * column] = MEN[view.spots[square] & 15]
            if marks[square] == STAR and not view.spots[square]:
                line[4 + 3 * column] = 42  # *
            if square in moved:
                line[3 + 3 * column], line[5 + 3 * column] = b"[]"
        yield line.decode() + "   " + beside[8 - row] if beside else line.decode()
    yield edge
    yield "    h  g  f  e  d  c  b  a" if turn else "    a  b  c  d  e  f  g  h"
    if not own:  # an activity is showing another position, and says what it is
        return
    for colour, name in enumerate(COLOUR_NAMES):
        if recorded_name(game, colour, 1):
            yield name + ": " + recorded_name(game, colour, 40)
        taken = captured_by(game, colour)
        if taken:
            yield f"{name} has captured: " + " ".join([letter_of(spot) for spot in taken])
    if game.clock.base:
        white, black = format_time(game.time_left(0)), format_time(game.time_left(1))
        yield f"Clock: White {white}, Black {black}"
    if 0 < game.ply <= _OPENING_PLIES and (name := name_among(game, [game.board.key])):
        yield "Opening: " + name
    if game.ply:
        number = game.board.fullmove_number
        yield "Last move: " + (f"{number}. " if game.board.turn else f"{number - 1}... ") + game.san
    yield game.status()
