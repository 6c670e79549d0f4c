"""A review's verdict on one move, as a sentence, as an event and as PGN.

Each function takes a board with the position before that move, and leaves it so.
"""

from ...engine.chances import GRADES, MATE, SIGNS, win
from ...engine.reasons import reason_for
from ...engine.scores import mate_of, score_text
from ...rules.notation import format_san
from ...rules.numbering import numbered, with_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.events import Events
    from ...rules.board import Board
    from .notes import Notes

_GLYPHS = ("", "$6", "$2", "$4")


def _reason(notes: "Notes", board: "Board", ply: int) -> str:
    before, after = notes.outcome(ply)
    best, answer = notes.best(ply), notes.best(ply + 1)
    return reason_for(board, notes.moves[ply], best, answer, before, after)[0]


def _charge(notes: "Notes", board: "Board", ply: int) -> str:
    reason = _reason(notes, board, ply)
    return GRADES[notes.grade(ply)] + (": " + reason if reason else "")


def sentence(notes: "Notes", board: "Board", ply: int, brief: bool = False) -> str:
    grade = notes.grade(ply)
    move = with_number(board, notes.moves[ply]) + SIGNS[grade]
    score = score_text(notes.white_score(ply + 1))
    if not grade:
        return f"{move} ({score})"
    better = format_san(board, notes.best(ply))
    if brief:
        return f"{move} ({better}!) {_reason(notes, board, ply) or GRADES[grade]}"
    return f"{move} ({score}) {_charge(notes, board, ply)}. Better: {better}"


def announce(events: "Events", notes: "Notes", board: "Board", ply: int) -> None:
    grade, score, move = notes.grade(ply), notes.white_score(ply + 1), notes.moves[ply]
    events.emit(
        "reviewed",
        ply=ply + 1,
        side=board.turn,
        move=move,
        san=format_san(board, move),
        score=score,
        mate=mate_of(score),
        win=round(win(score)),
        grade=GRADES[grade],
        best=notes.best(ply),
        better=" ".join(numbered(board, notes.line(ply))) if grade else "",
        reason=_reason(notes, board, ply) if grade else "",
    )


def annotation(notes: "Notes", board: "Board", ply: int) -> list[str]:
    """The words that follow the move in PGN."""
    grade, score = notes.grade(ply), notes.white_score(ply + 1)
    if abs(score) == MATE:
        return []
    comment = f"[%eval {score_text(score).lstrip('+')}]"
    if not grade:
        return ["{ " + comment + " }"]
    charge = _charge(notes, board, ply)
    prose = (charge[0].upper() + charge[1:] + ". }").split()
    line = numbered(board, notes.line(ply))
    return [_GLYPHS[grade], "{ " + comment] + prose + ["("] + line + [")"]
