"""The board as lines of plain ASCII."""

from ..play.clock import format_time
from ..play.game import Game
from ..rules.spot import COLOUR_NAMES, FILES, colour_of, kind_of, letter_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def last_move(game: Game) -> str:
    """As in a score sheet: `12. Nf3` or `12... Nf6`."""
    board = game.board
    number = f"{board.fullmove_number}." if board.turn else f"{board.fullmove_number - 1}..."
    return number + " " + game.recent(1)[0]


def captured_by(game: Game, colour: int) -> list[int]:
    """The spots that a side has taken, dearest first."""
    taken = [spot for spot in game.captured if colour_of(spot) != colour]
    return sorted(taken, key=kind_of, reverse=True)


def led_cell(frame: bytes, square: int, colours: str) -> str:
    """Two coloured characters that look like a square's LED."""
    red, green, blue = frame[3 * square : 3 * square + 3]
    if colours == "8":
        half = max(red, green, blue, 80) // 2
        return f"\x1b[4{(red > half) + 2 * (green > half) + 4 * (blue > half)}m  \x1b[0m"
    if colours == "none":
        return " .:o#"[(max(red, green, blue) + 63) // 64] + " "
    cube = [0 if value < 20 else max(1, (value - 35) // 40) for value in (red, green, blue)]
    dim = max(red, green, blue) < 56
    code = 232 + max(red, green, blue) // 10 if dim else 16 + 36 * cube[0] + 6 * cube[1] + cube[2]
    return f"\x1b[48;5;{code}m  \x1b[0m"


def board_lines(game: Game, frame: bytes = b"", colours: str = "none") -> "Iterator[str]":
    """The last move's squares are in brackets. With a `frame`, the LEDs are drawn alongside."""
    turn = 7 if game.flipped else 0
    edge = "  +" + "-" * 24 + "+"
    yield edge + ("   LEDs" if frame else "")
    for row in range(7, -1, -1):
        line = f"{(row ^ turn) + 1} |"
        for column in range(8):
            square = (row ^ turn) * 8 + (column ^ turn)
            letter = letter_of(game.board.spots[square])
            line += f"[{letter}]" if square in game.touched else f" {letter} "
        line += "|"
        if frame:
            line += "   " + "".join([led_cell(frame, row * 8 + at, colours) for at in range(8)])
        yield line
    yield edge
    yield "    " + "  ".join([FILES[column ^ turn] for column in range(8)])
    for colour, name in enumerate(COLOUR_NAMES):
        taken = captured_by(game, colour)
        if taken:
            yield f"{name} has captured: " + " ".join([letter_of(spot) for spot in taken])
    if game.clock.base:
        white, black = format_time(game.time_left(0)), format_time(game.time_left(1))
        yield f"Clock: White {white}, Black {black}"
    if game.ply:
        yield "Last move: " + last_move(game)
    yield game.status()
