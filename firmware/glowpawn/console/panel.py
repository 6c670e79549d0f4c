"""What stands beside the board: the players, their captures and clocks, the moves, the opinion."""

from ..play.clock import format_time
from ..play.session import Session
from ..rules.spot import COLOUR_NAMES
from .canvas import Canvas
from .printer import captured_by, led_cell

_MOVE_ROWS = 8


def draw_players(canvas: Canvas, session: Session) -> None:
    game = session.game
    for colour, name in enumerate(COLOUR_NAMES):
        row = 2 if colour != game.flipped else 5
        who = "you" if game.computer else ""
        if game.computer >> colour & 1:
            who = "level " + session.settings["level"]
        clock = format_time(game.time_left(colour)) if game.clock.base else ""
        to_move = colour == game.board.turn and not game.result
        title = f"{'>' if to_move else ' '} {name} {who:<9}{clock:>7}"
        canvas.text(row, canvas.panel, title, canvas.style.accent if to_move else "")
        lead = game.balance() * (-1 if colour else 1)
        men = "".join([canvas.style.man(spot, False) for spot in captured_by(game, colour)])
        canvas.text(row + 1, canvas.panel, f"  {men} +{lead}" if lead > 0 else "  " + men)


def draw_moves(canvas: Canvas, session: Session) -> None:
    game = session.game
    turn = game.board.turn
    rows = min(_MOVE_ROWS, canvas.below - 13)
    sans = game.recent(2 * rows - turn) if rows > 0 else []
    if (len(sans) ^ turn) & 1:  # the list opens with a move of Black's
        sans = ["..."] + sans
    number = game.board.fullmove_number - len(sans) // 2
    for index in range(rows):
        pair = sans[2 * index : 2 * index + 2]
        text = f"{number + index:>3}. {pair[0]:<8}{''.join(pair[1:])}" if pair else ""
        canvas.text(8 + index, canvas.panel, text)


def draw_opinion(canvas: Canvas, session: Session) -> None:
    verdict, _, line = session.opponent.opinion.partition(" line ")
    row = min(9 + _MOVE_ROWS, canvas.below - 4)
    canvas.text(row, canvas.panel, verdict)
    canvas.text(row + 1, canvas.panel, line)


def draw_leds(canvas: Canvas, frame: bytes) -> None:
    """The desktop's stand-in for the LEDs: under the panel if there is room, else beside it."""
    colours = canvas.style.colours
    rows = [
        "".join([led_cell(frame, 8 * rank + file, colours) for file in range(8)])
        for rank in range(7, -1, -1)
    ]
    for index, row in enumerate(["LEDs"] + rows):
        canvas.text(7 + index, canvas.panel + 23, row, room=16)
