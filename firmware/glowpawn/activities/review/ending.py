"""What follows a review: its report, or the retrying of its mistakes."""

from ...engine.chances import MISTAKE
from ...rules.spot import COLOUR_NAMES
from ..study.entering import study_of
from .keeping import keep
from .retry import Retry
from .story import own_sides, story
from .summary import accuracies, headline, picture, report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from .notes import Notes


def sum_up(session: "Session", notes: "Notes", scripted: bool) -> None:
    """A script's game stays on the board. A person is given a study, to see the verdicts."""
    # The study outlasts the code of the report, so it is loaded first and leaves no gaps.
    study = study_of(session) if notes.plies and not scripted else None
    accuracy, total, told = accuracies(notes), len(notes.moves), []
    text = headline(accuracy) if notes.plies else "The review was stopped before any verdict."
    if 0 < notes.plies < total:
        text += f" (in {notes.plies} of {total} plies)"
    if notes.plies:
        told = story(notes, session.own_game, own_sides(session.own_game))
        if study:
            study.show(total)
            # A result that the board shows is on every face already.
            study.introduce([text] + told[bool(study.game.ending) :], picture(notes))
        for lines in (told, report(notes, session.own_game)):
            for line in lines:
                session.say(line, "detail")
    session.events.emit("review", accuracy=accuracy, plies=notes.plies, total=total, story=told)
    session.say(text, "task" if study else "remark", text)


def set_mistakes(session: "Session", notes: "Notes", named: list[int]) -> None:
    """Those of the side that was named, or else the player's own, or else any person's."""
    game = session.own_game
    people = [x for x in (0, 1) if not game.tags.get(COLOUR_NAMES[x], "").startswith("Glowpawn")]
    own = own_sides(game)
    if named and named[0] in people and not own:  # The player has said whose game it was.
        keep(session, notes, 0, named)
    sides = named or own or people or [0, 1]
    plies = [x for x in range(notes.plies) if notes.side(x) in sides and notes.grade(x) >= MISTAKE]
    if not plies:
        session.say("The review found no mistake of yours.")
        return
    study = study_of(session)
    study.quiet = True
    study.show(plies[0])
    retrying = Retry(study, notes, plies)
    session.attach(retrying)
    retrying.go_on()
