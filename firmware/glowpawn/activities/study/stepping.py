"""The commands that step and jump through a game. The first of them opens a study of it."""

from ...play.declare import Command
from ...portable import quoted, whole_number
from ...rules.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from ...play.session import Session
    from .study import Study


def current_study(session: "Session") -> "Study | None":
    """It refuses during another activity, whose game is not the player's."""
    activity: Study | None = session.part("activity")
    if activity and not hasattr(activity, "subject"):
        way = "cancel" if session.command("cancel") else "done"
        raise InputError("finish what you are doing first, or type " + way)
    return activity


def own_moves(session: "Session") -> "array[int]":
    study = current_study(session)
    return study.moves if study else session.game.moves


def open_study(session: "Session") -> "Study":
    """The study that is open, or a new one, which must then be told what to `show`."""
    study = current_study(session)
    session.detach("retry")
    if not study:
        session.make_room()
        from .study import Study

        study = Study(session)
        session.attach(study)
        session.say("This is a copy of the game, where any move may be tried: done goes back.")
    return study


def _visit(session: "Session", ply: int) -> None:
    study = open_study(session)
    study.show(ply)
    study.touched = True
    study.describe()


def step(session: "Session", argument: str, way: int) -> None:
    game, study, moves = session.game, current_study(session), own_moves(session)
    ply = game.ply + way
    if argument:
        if argument.lower() != "mistake":
            raise InputError("next and back take nothing, or mistake")
        _visit(session, _marked_ply(session, way))
    elif study and study.trying:
        if ply > len(game.moves):
            raise InputError("the line that you are trying ends here: back or goto leaves it")
        session.detach("retry")
        study.show(ply, False)
        study.describe()
    elif 0 <= ply <= len(moves):
        _visit(session, ply)
    else:
        raise InputError("this is the " + ("start" if way < 0 else "end") + " of the game")


def _marked_ply(session: "Session", way: int) -> int:
    """Just after the next marked move in that direction, going round at the ends."""
    game, notes = session.game, session.part("notes")
    plies = notes.covers(game.start, own_moves(session)) if notes else 0
    if not plies:
        raise InputError("the game has not been reviewed: type review")
    from ..review.verdicts import grade_at

    marked = [ply + 1 for ply in range(plies) if grade_at(notes, ply)]
    if not marked:
        raise InputError("the review marked no move")
    beyond = [ply for ply in marked if (ply - game.ply) * way > 0]
    return (beyond or marked)[0 if way > 0 else -1]


def _goto(session: "Session", argument: str) -> None:
    text, total, start = argument.lower(), len(own_moves(session)), session.game.start
    number = whole_number(text.rstrip(". "))
    if text[:4] == "ply ":
        ply = whole_number(text[4:].strip())
    elif number is None:
        ply = {"start": 0, "end": total}.get(text)
    else:
        ply = 2 * (number - int(start.split()[-1])) + 1 + text.endswith("..") - (" b " in start)
        if ply <= 0:  # before the first move, which is the start only if Black made it
            ply = 1 if ply == 0 and " b " in start else -1 if number else 0
    if ply is None:
        raise InputError("goto takes a move such as 12 or 12..., start, end, or ply N")
    if not 0 <= ply <= total:
        raise InputError(f"the game has no move {quoted(argument)}")
    _visit(session, ply)


COMMANDS = (
    Command("next [mistake]", "step forward through the game", lambda s, a: step(s, a, 1)),
    Command("back [mistake]", "step back, keeping the game", lambda s, a: step(s, a, -1)),
    Command("goto N|N...|start|end", "jump to White's or Black's move N", _goto),
)
