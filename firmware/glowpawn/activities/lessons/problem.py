"""Makes an exercise from its lines, and names the line of any mistake."""

from ...portable import const, quoted
from ...rules.errors import InputError
from ...rules.fen import format_fen, parse_fen
from ...rules.loose import LooseBoard
from ...rules.move_reader import read_move
from ...rules.notation import exact_move, square_named
from ...rules.spot import KING, LETTERS, PAWN, make_spot
from ..sheet import Sheet, listed
from .course import exercises
from .goals import GOALS, Problem, meets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from .course import Fields, Listing

_MOST_STARS = const(5)
_SIDES = ("white", "black")


def problem_at(
    session: "Session", lesson: "Listing", index: int, board: LooseBoard
) -> tuple[Problem, int]:
    """That exercise, or else the last; and how many the lesson has. `board` is scratch."""
    count = 0
    with Sheet(session, lesson[2]) as sheet:
        for fields in exercises(sheet, lesson[0]):
            if count <= index:
                wanted = fields
            count += 1
    return problem_from(sheet, wanted, board), count


def problem_from(sheet: Sheet, fields: "Fields", board: LooseBoard) -> Problem:
    reading = _Reading(fields)
    try:
        return reading.problem(board)
    except InputError as error:
        raise sheet.fault(reading.line, error) from None


class _Reading:
    """`line` is that of the value that was last asked for."""

    def __init__(self, fields: "Fields") -> None:
        self._fields = fields
        self.line = 0

    def _value(self, key: str) -> str:
        self.line, value = self._fields.get(key, (self.line, ""))
        return value

    def problem(self, board: LooseBoard) -> Problem:
        problem = Problem()
        problem.about, problem.wrong, problem.right, problem.task = [
            self._value(key) for key in ("about", "wrong", "right", "task")
        ]
        kinds = [key for key in ("stars", "goal", "play") if key in self._fields]
        if len(kinds) != 1 or not problem.task:
            raise InputError("an exercise needs its task in words, and one of Stars, Goal or Play")
        self._set_up(board)
        problem.start = format_fen(board)
        for word in listed(self._value("after")):
            problem.before.append(_move(board, word))
            board.make(problem.before[-1])
        problem.side, value = board.turn, self._value(kinds[0])
        if not value:
            raise InputError("nothing follows " + kinds[0])
        if kinds[0] == "stars":
            problem.stars = _stars(board, value, bool(problem.before))
        elif kinds[0] == "play":
            problem.plies = _plies(board, listed(value))
        else:
            problem.goal = value.lower().replace("checkmate", "mate")
            if problem.goal not in GOALS:
                raise InputError("a goal is one of: " + " ".join(GOALS))
            moves = [move for move in board.legal_moves() if meets(board, move, problem.goal)]
            if not moves:
                raise InputError("no move meets that goal")
            problem.plies = [moves]
        return problem

    def _set_up(self, board: LooseBoard) -> None:
        board.setup()
        turn = self._value("turn").lower() or "white"
        if turn not in _SIDES:
            raise InputError("the turn is white's or black's")
        mover = _SIDES.index(turn)
        listing = "white" in self._fields or "black" in self._fields
        if fen := self._value("fen"):
            if listing:
                raise InputError("give a FEN or lists of men, and not both")
            board.copy_from(parse_fen(fen))
        elif listing:
            spots = bytearray(64)
            for side, key in enumerate(_SIDES):
                for word in listed(self._value(key)):
                    kind = LETTERS.find(word[0].upper()) if len(word) == 3 else PAWN
                    square = square_named(word[1:] if len(word) == 3 else word)
                    if kind < PAWN:
                        raise InputError(f"{quoted(word)} is not a man, such as Nf3 or e4")
                    if spots[square]:
                        raise InputError("two men stand on " + word[-2:])
                    spots[square] = make_spot(kind, side)
                board.arrange(spots, mover, 15)
                if board.count(KING, side) > 1:
                    raise InputError("a side has at most one king")
            if board.count(KING, mover ^ 1) and board.is_attacked(board.king(mover ^ 1), mover):
                raise InputError("the side that is not to move is in check")


def _move(board: LooseBoard, word: str) -> int:
    try:
        move = exact_move(board, word) or read_move(board, word)
        board.make(move)
        board.unmake()
    except InputError as error:
        raise InputError(f"at {quoted(word)}, {error}") from None
    return move


def _stars(board: LooseBoard, value: str, after: bool) -> list[int]:
    """The squares that are named, and those of Black's men."""
    men = [at for at in range(64) if board.spots[at]]
    ours = [at for at in men if not board.spots[at] & 8]
    named = [square_named(word) for word in listed(value) if word.lower() != "men"]
    stars = sorted(set(named + [at for at in men if at not in ours]))
    if len(ours) != 1 or board.count(KING, 1) or after or board.turn:
        raise InputError("stars need just one white man to move, no black king and no After")
    if ours[0] in stars or not 0 < len(stars) <= _MOST_STARS:
        raise InputError(f"give 1 to {_MOST_STARS} stars, with Black's men, and none under White's")
    return stars


def _plies(board: LooseBoard, words: list[str]) -> list[list[int]]:
    plies: list[list[int]] = []
    for word in words:
        if plies:
            if len(plies[-1]) > 1:
                raise InputError("only the last move may be a choice")
            board.make(plies[-1][0])
        plies.append([_move(board, each) for each in word.split("/")])
    return plies
