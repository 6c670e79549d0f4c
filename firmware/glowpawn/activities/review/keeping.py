"""Puts a review into the library, with the player's mistakes, and brings it back."""

from ...engine.chances import MISTAKE
from ...play.library.mistakes import revise
from ...play.library.personal import SIDES_TAG, current, players_in
from ...play.library.reviews import keep_review, kept_review, key_of
from ...rules.errors import InputError
from ...rules.fen import format_fen, parse_fen
from ...rules.spot import coordinates
from .reading import add_note
from .story import own_sides

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.game import Game
    from ...play.session import Session
    from .notes import Notes


def _player_of(game: "Game", side: int) -> int:
    seated = game.kept.get("players")
    if seated and not game.recorded:
        return int(seated[-side if game.players[0] is game.players[1] else 0][0])
    return players_in(game.tags.get(SIDES_TAG, ""))[side]


def recall(session: "Session", notes: "Notes") -> None:
    """Adds what the library has beyond these notes. What cannot be read is judged again."""
    board, ply, sound = parse_fen(notes.start), 0, True
    try:
        for note in kept_review(session, key_of(notes.start, notes.moves)):
            # It reads to the end, because MicroPython closes no file of an abandoned generator.
            if sound and ply < len(notes.moves):
                try:
                    if ply == notes.plies:
                        add_note(notes, board, note)
                except InputError:
                    sound = False
                board.make(notes.moves[ply])
                ply += 1
    except OSError:
        pass


def keep(session: "Session", notes: "Notes", first: int, named: list[int] | None) -> None:
    """Keeps the notes, and the player's mistakes from ply `first`; or only those of `named`."""
    sides = named or own_sides(session.own_game)
    owners = [current(session) if named else _player_of(session.own_game, x) for x in (0, 1)]
    try:
        for player in set([owners[side] for side in sides]):
            theirs = [side for side in sides if owners[side] == player]
            cleared, found = _mistakes(notes, first, theirs)
            revise(session, cleared, found, player)
        if not named:
            lines = (notes.note(ply) for ply in range(notes.plies))
            keep_review(session, key_of(notes.start, notes.moves), lines)
    except OSError as error:
        cause = "the flash is short" if error.errno == 28 else f"storage error {error.errno}"
        session.warn("the review is not kept: " + cause)


def _mistakes(notes: "Notes", first: int, sides: list[int]) -> tuple[set[str], list[str]]:
    """The names of the moves that are no mistake, and a line for each that is."""
    board, cleared = parse_fen(notes.start), set()
    found: list[str] = []
    for ply in range(notes.plies):
        move = notes.moves[ply]
        if ply >= first and notes.side(ply) in sides:
            name = f"{coordinates(move)}-{board.key}"
            if notes.grade(ply) < MISTAKE:
                cleared.add(name)
            elif not any(line.startswith(name + " ") for line in found):
                best = coordinates(notes.best(ply))
                found.append(f"{name} 0 {notes.outcome(ply)[0]} {best} {format_fen(board)}")
        board.make(move)
    return cleared, found
