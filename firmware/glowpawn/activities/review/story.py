"""A reviewed game in a few sentences: who won, where it turned, and what was played well."""

from ...engine.book import book_moves
from ...engine.chances import DECIDED, MISTAKE, SIGNS, loss_of
from ...play.game import PERSON
from ...play.library.personal import SIDES_TAG, players_in
from ...rules.fen import START, parse_fen
from ...rules.numbering import with_number
from ...rules.outcome import WINS
from ...rules.spot import COLOUR_NAMES
from .notes import PUNISHED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.game import Game
    from .notes import Notes

_TURNS = 3
_BETTER = 100  # centipawns


def story(notes: "Notes", game: "Game", sides: list[int]) -> list[str]:
    """The praise is for `sides`, or for both if there are none."""
    plies = range(notes.plies)
    turns = [ply for ply in plies if notes.grade(ply) >= MISTAKE]
    turns = sorted(turns, key=lambda ply: (-loss_of(*notes.outcome(ply)), ply))[:_TURNS]
    own = [ply for ply in plies if notes.side(ply) in (sides or (0, 1))]
    mark, finest = max([(notes.mark(ply), -ply) for ply in own] + [(0, 0)])
    lines, praise, book = [_result(notes, game)], [], []
    board, in_book = parse_fen(notes.start), notes.start == START
    for ply in plies:
        move = notes.moves[ply]
        if ply in turns:
            text = with_number(board, move) + SIGNS[notes.grade(ply)] + " " + notes.reason(ply)
            lines.append(f"Turning point: {text.strip()}.")
        if mark >= PUNISHED and ply == -finest:
            praise = [f"Well played: {with_number(board, move)} {notes.reason(ply)}."]
        if move in book_moves(board):  # Another order of moves may lead back into it.
            in_book, book = True, ["The game never left the book."] * (ply + 1 == len(notes.moves))
        elif in_book:
            in_book, book = False, [f"The game left the book with {with_number(board, move)}."]
        board.make(move)
    best = len([ply for ply in own if notes.best(ply) == notes.moves[ply]])
    if best > 1 and not praise:
        whose = "your" if sides else "the"
        praise = [f"Well played: the engine agrees with {best} of {whose} {len(own)} moves."]
    return lines + praise + book


def _result(notes: "Notes", game: "Game") -> str:
    ending, score = game.ending, notes.white_score(notes.plies)
    if ending:
        cause = "." if ending.kind == "as recorded" else f" by {ending.kind}."
        if ending.result in WINS:
            return COLOUR_NAMES[WINS.index(ending.result)] + " won" + cause
        return "The game was drawn" + cause
    if notes.plies < len(notes.moves):
        return "The game is not over."
    leader = COLOUR_NAMES[score < 0] + (" is winning" if abs(score) >= DECIDED else " is better")
    return f"The game is not over, and {leader if abs(score) >= _BETTER else 'it is level'}."


def own_sides(game: "Game") -> list[int]:
    """Those that were played at this board. A game from the library has only its tags to say."""
    if game.recorded and SIDES_TAG in game.tags:
        return [side for side in (0, 1) if players_in(game.tags[SIDES_TAG])[side]]
    if game.recorded:
        return [side for side in (0, 1) if game.tags.get(COLOUR_NAMES[side]) == "Player"]
    return [side for side in (0, 1) if game.players[side] is PERSON]
