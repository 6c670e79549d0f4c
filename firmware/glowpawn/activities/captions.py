"""What a study says about the position that it shows."""

from ..rules.numbering import with_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .study.study import Study

_WIDTH = 36  # of the screen's panel
_GRAPH_ROWS = 3


def caption(study: "Study") -> tuple[str, str, list[str], tuple[int, int, int]]:
    """A sentence, a shorter one, the panel, and a marked move's grade, itself and the better."""
    game, notes = study.session.game, study.notes
    ply, marked = game.ply - 1, (0, 0, 0)
    text = remark = "The start of the game"
    if ply >= 0:
        board = game.board.copy()
        board.unmake()
        text = remark = with_number(board, game.moves[ply])
        if study.trying:
            remark = "Trying " + text
            text = remark + ". The game is kept: back and goto return to its moves"
        elif notes and ply < notes.covers(game.start, study.moves):
            from .review.verdicts import grade_at, sentence

            text, remark = sentence(notes, board, ply), sentence(notes, board, ply, True)
            marked = (grade_at(notes, ply), notes.moves[ply], notes.best(ply))
    if not notes:
        return text, remark, ["Study: back, next, goto, done"] + _wrapped(text), marked
    from .review.summary import accuracies, graph, headline

    rows = graph(notes, _WIDTH, _GRAPH_ROWS)
    here = max(0, min(ply, notes.plies - 1)) * len(rows[0]) // notes.plies
    rows = [row[:here] + "|" + row[here + 1 :] for row in rows]
    return text, remark, [headline(accuracies(notes))] + rows + _wrapped(text), marked


def _wrapped(text: str) -> list[str]:
    lines = [""]
    for word in text.split():
        if len(lines[-1]) + len(word) > _WIDTH:
            lines.append("")
        lines[-1] += word + " "
    return [line.rstrip() for line in lines[:3]]
