"""The commands that look into a game: review, retry, analyse and opening."""

from ...play.declare import Command
from ...play.worker import in_line_mode, tell
from ...rules.errors import InputError
from ..study.stepping import current_study, open_study, own_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...play.session import Session
    from .notes import Notes


def _with_notes(session: "Session", then: "Callable[[Notes], None]") -> None:
    """Reviews as much of the game as has not been reviewed yet."""
    moves, start = own_moves(session), session.game.start
    if not moves:
        raise InputError("there is no move to review yet")
    for name in ("analysis", "retry", "reviewing", "hint", "warning"):
        session.detach(name)
    session.make_room()
    from .notes import Notes
    from .reviewer import Review

    old, notes = session.part("notes"), Notes(session, start, moves[:])
    notes.plies = old.covers(start, moves) if old else 0
    for ply in range(notes.plies + 1 if notes.plies else 0):
        notes.keep(ply, old.score(ply), old.line(ply))
    session.attach(notes)
    session.attach(Review(session, notes, lambda: then(notes)))


def _review(session: "Session", _: str) -> None:
    typed = in_line_mode(session)
    _with_notes(session, lambda notes: _sum_up(session, notes, typed))


def _sum_up(session: "Session", notes: "Notes", typed: bool) -> None:
    """Typed in line mode, it leaves the game as it is. Elsewhere the verdicts need a study."""
    session.make_room()
    from ...play.openings import opening
    from .summary import accuracies, headline, picture, report

    accuracy, total = accuracies(notes), len(notes.moves)
    text = headline(accuracy) if notes.plies else "The review was stopped before any verdict."
    if notes.plies and not typed:
        study = open_study(session)
        study.show(total)
        study.describe()
        study.picture = picture(notes)
    if notes.plies and session.console and session.console.scrolls:
        if name := opening(session.game):
            session.say("Opening: " + name)
        for line in report(notes):
            session.say(line)
    if 0 < notes.plies < total:
        text += f" (in {notes.plies} of {total} plies)"
    session.events.emit("review", accuracy=accuracy, plies=notes.plies, total=total)
    tell(session, text)


def _retry(session: "Session", argument: str) -> None:
    study = current_study(session)
    record = study.subject if study else session.autosave.record()
    sides = {"white": [0], "black": [1], "": [0, 1]}.get(argument.lower())
    if not sides:
        raise InputError("retry takes nothing, white or black")
    if not (argument or record["recorded"]) and record["computer"] in (1, 2):
        sides = [record["computer"] & 1]
    _with_notes(session, lambda notes: _set_mistakes(session, notes, sides))


def _set_mistakes(session: "Session", notes: "Notes", sides: list[int]) -> None:
    session.make_room()
    from ...engine.chances import MISTAKE
    from .retry import Retry
    from .verdicts import grade_at

    own = [ply for ply in range(notes.plies) if (notes.first ^ ply) & 1 in sides]
    plies = [ply for ply in own if grade_at(notes, ply) >= MISTAKE]
    if not plies:
        tell(session, "The review found no mistake of yours.")
        return
    retry = Retry(session, open_study(session), notes, plies)
    session.attach(retry)
    retry.go_on()


def _analyse(session: "Session", _: str) -> None:
    game, study = session.game, current_study(session)
    if game.ending and not game.verdict and game.ending.kind != "as recorded":
        raise InputError(f"the game is over here ({game.status()}): type back first")
    for name in ("retry", "reviewing"):
        session.detach(name)
    session.make_room()
    from ..study.analysis import Analysis

    if not (study and study.ready):
        study = open_study(session)
        study.show(game.ply, False)
    study.picture = None
    study.announce()
    session.attach(Analysis(session))
    session.say("Analysing: stop ends it.")


def _opening(session: "Session", _: str) -> None:
    from ...play.openings import opening

    tell(session, opening(session.game) or "The game has reached no named opening.")


COMMANDS = (
    Command("review", "judge every move of the game", _review),
    Command("retry [white|black]", "play your mistakes again", _retry),
    Command("analyse", "show the best three lines, until stop", _analyse),
    Command("analyze", "the same", _analyse),
    Command("opening", "name the opening", _opening),
)
