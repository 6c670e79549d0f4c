"""What the display says about the game, as rows of text with a style each."""

from ...play.clock import format_time
from ...play.game import PERSON
from ...rules.spot import COLOUR_NAMES, KIND_NAMES, PAWN, square_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.game import Game
    from ...play.session import Session

PLAIN = 0
INVERSE = 1
UPPER = 2  # large text takes two rows, and has 11 columns
LOWER = 3
COLUMNS = 21
ROWS = 8


def wrap(text: str) -> list[str]:
    rows = []
    for line in text.split("\n"):
        while len(line) > COLUMNS:
            end = line.rfind(" ", 1, COLUMNS + 1)
            end = end if end > 0 else COLUMNS
            rows.append(line[:end])
            line = line[end:].lstrip()
        if line:
            rows.append(line)
    return rows


def paged(rows: list[str], room: int, page: int) -> list[str]:
    """As many as fit, starting again after the last page."""
    start = page % ((len(rows) + room - 1) // room or 1) * room
    return rows[start : start + room]


def in_words(game: "Game", captured: int) -> str:
    """The last move as a hand must make it, such as `Knight g8 to f6`."""
    touched, promotion = game.touched, game.moves[game.ply - 1] >> 12
    names = [square_name(square) for square in touched]
    piece = KIND_NAMES[PAWN if promotion else game.board.spots[touched[1]] & 7]
    verb = "takes" if captured and len(names) == 2 else "to"
    text = f"{piece[0].upper()}{piece[1:]} {names[0]} {verb} {names[1]}"
    if promotion:
        return text + " and becomes a " + KIND_NAMES[promotion]
    if len(names) == 4:
        return f"{text} and rook {names[2]} to {names[3]}"
    return text + " and takes " + names[2] if len(names) == 3 else text


def game_rows(
    session: "Session", words: str, message: list[str], page: int
) -> list[tuple[str, int]]:
    """The players, the clocks, the last move, what to do next, and then the message."""
    game, activity = session.game, session.part("activity")
    if getattr(activity, "task", "") == "setup":  # the game meanwhile is a dummy
        rows = [(activity.title, PLAIN), (activity.panel[1], INVERSE)]
        return rows + [(line, PLAIN) for line in paged(message, ROWS - 2, page)]
    step = wrap(_next_step(session, words))[:2]
    if not message and game.player is PERSON and not session.part("sensors"):
        message = wrap(words)
    rows = [(_spread(_player(session, 0), _player(session, 1), COLUMNS), PLAIN)]
    if game.clock.base:
        white, black = _time(game, 0), _time(game, 1)
        if len(step) + len(message) <= ROWS - 4:
            large = _spread(white, black, 11)
            rows += [(large, UPPER), (large, LOWER)]
        else:
            rows = [(_spread("W " + white, black + " B", COLUMNS), PLAIN)]
    rows.append((_last_move(game), PLAIN))
    rows += [(line, INVERSE) for line in step]
    return rows + [(line, PLAIN) for line in paged(message, ROWS - len(rows), page)]


def _spread(left: str, right: str, width: int) -> str:
    return left + " " * (width - len(left) - len(right)) + right


def _player(session: "Session", side: int) -> str:
    game = session.game
    name = COLOUR_NAMES[side]
    if game.players[side] is session.computer:
        name = "Lv " + session.settings["level"]
    if game.ending or game.board.turn != side:
        return name
    return ">" + name if side else name + "<"


def _time(game: "Game", side: int) -> str:
    """Five characters at most: hours and minutes, once there are 100 minutes."""
    text = format_time(game.time_left(side))
    if len(text) > 5:
        return "%dh%02d" % divmod(int(text[:-3]), 60)
    return text


def _last_move(game: "Game") -> str:
    if not game.san:
        return ""
    number = game.board.fullmove_number
    return f"{number}. {game.san}" if game.board.turn else f"{number - 1}... {game.san}"


def _next_step(session: "Session", words: str) -> str:
    game, tracker, cursor = session.game, session.part("sensors"), session.part("cursor")
    if session.occupied or session.part("reviewing"):
        return ""
    if tracker:
        wrong = tracker.misplaced()
        if wrong:
            return _put_right(game, wrong)
        if tracker.guiding:
            return words
    if game.ending:
        return game.status()
    if cursor and cursor.promoting:
        from ...play.cursor import PROMOTIONS

        return "Promote to " + KIND_NAMES[PROMOTIONS[cursor.choice]]
    if "pause" in game.clock.holds:
        return "Clock paused"
    if game.player is session.computer:
        return "Thinking"
    if cursor and cursor.picked is not None:
        return f"Move the {KIND_NAMES[game.board.spots[cursor.picked] & 7]} where?"
    return COLOUR_NAMES[game.board.turn] + (" is in check" if game.board.in_check() else " to move")


def _put_right(game: "Game", wrong: list[int]) -> str:
    """A stray piece first, since it may be the one that is missing elsewhere."""
    spots = game.board.spots
    for square in wrong:
        if not spots[square]:
            return "Take the piece off " + square_name(square)
    spot = spots[wrong[0]]
    return f"{COLOUR_NAMES[spot >> 3 & 1]} {KIND_NAMES[spot & 7]} on {square_name(wrong[0])}"
