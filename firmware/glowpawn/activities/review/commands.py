"""The commands `review` and `retry`."""

from ...engine.chances import MISTAKE
from ...play.openings import opening
from ...rules.errors import InputError
from ..study.entering import require_own_game, study_of
from .notes import Notes
from .retry import Retry
from .reviewed import Reviewed
from .reviewer import Review
from .summary import accuracies, headline, picture, report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...play.session import Session


def _with_notes(session: "Session", then: "Callable[[Notes], None]") -> None:
    """Reviews as much of the game as has not been reviewed yet."""
    require_own_game(session)
    game = session.own_game
    if not game.moves:
        raise InputError("there is no move to review yet")
    old, notes = session.find(Reviewed), Notes(game.start, game.moves[:])
    if old:
        notes.plies = old.covers(game.start, game.moves)
        for ply in range(notes.plies + 1 if notes.plies else 0):
            notes.keep(ply, old.notes.score(ply), old.notes.line(ply))
    session.attach(Reviewed(session, notes))
    session.attach(Review(session, notes, lambda: then(notes)))


def review(session: "Session", _: str) -> None:
    scripted = session.scripted
    _with_notes(session, lambda notes: _sum_up(session, notes, scripted))


def _sum_up(session: "Session", notes: Notes, scripted: bool) -> None:
    """A script's game stays on the board. A person is given a study, to see the verdicts."""
    accuracy, total = accuracies(notes), len(notes.moves)
    text = headline(accuracy) if notes.plies else "The review was stopped before any verdict."
    if notes.plies and not scripted:
        study = study_of(session)
        study.show(total)
        study.caption()
        study.picture = picture(notes)
        session.events.emit("view")
    if notes.plies:
        if name := opening(session.game):
            session.say("Opening: " + name, "detail")
        for line in report(notes):
            session.say(line, "detail")
    if 0 < notes.plies < total:
        text += f" (in {notes.plies} of {total} plies)"
    session.events.emit("review", accuracy=accuracy, plies=notes.plies, total=total)
    session.say(text, "remark", text)


def retry(session: "Session", argument: str) -> None:
    game = session.own_game
    sides = {"white": [0], "black": [1], "": [0, 1]}.get(argument.lower())
    if not sides:
        raise InputError("retry takes nothing, white or black")
    if not (argument or game.recorded) and game.players.count(session.computer) == 1:
        sides = [game.players.index(session.computer) ^ 1]
    _with_notes(session, lambda notes: _set_mistakes(session, notes, sides))


def _set_mistakes(session: "Session", notes: Notes, sides: list[int]) -> None:
    own = [ply for ply in range(notes.plies) if (notes.first ^ ply) & 1 in sides]
    plies = [ply for ply in own if notes.grade(ply) >= MISTAKE]
    if not plies:
        session.say("The review found no mistake of yours.")
        return
    study = study_of(session)
    study.quiet = True
    study.show(plies[0])
    retrying = Retry(study, notes, plies)
    session.attach(retrying)
    retrying.go_on()
