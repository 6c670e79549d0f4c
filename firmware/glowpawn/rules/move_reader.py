"""Reads a move in SAN or coordinates, as loosely as people type and print it."""

from ..portable import const, quoted
from .board import Board
from .errors import AmbiguousMoveError, UnreadableMoveError
from .move_finder import castling, illegal, men_reaching, move_among, move_between
from .signs import MARKS, REMARKS, plain, unknown_sign
from .spot import BISHOP, FILES, KIND_NAMES, LETTERS, PAWN, RANKS, kind_of, parse_square

_MAX_LENGTH = const(32)
# Capitals that could be a file or a pawn, each with the pieces that it names in other languages:
# alfil, cavalier, Dame, fou, ferz, goniec, hetman, huszar, paard.
_FOREIGN = {"A": "B", "C": "N", "D": "Q", "F": "BQ", "G": "B", "H": "QN", "P": "N"}
_ADVICE = ": the pieces are K, Q, R, B and N"


def read_move(board: Board, text: str, wanted: str = "a move") -> int:
    """`wanted` is what a refusal says that the text should have been."""
    core = _core(plain(text)) if len(text) <= _MAX_LENGTH else ""
    # These part a move's letters and digits. One that comes first stands where a piece was lost.
    bare = core[:1] + "".join([char for char in core[1:] if char not in " -xX:=()/"])
    lower = bare.lower()
    if lower.replace("0", "o") in ("oo", "ooo"):
        return castling(board, len(bare) == 2)
    promotion = 0
    if len(lower) > 2 and lower[-1] in "nbrq":
        promotion = LETTERS.index(lower[-1].upper())
        lower = lower[:-1]
    target = parse_square(lower[-2:])
    start = lower[:-2].replace("kt", "n", 1)
    if "-" in core and parse_square(start[-2:]) is None and _is_descriptive(core):
        raise _unreadable(text, wanted, ": descriptive notation is not read")
    if target is None or (core[-1] in RANKS and (core[-2] in "x:=/()" or core[-3:-1] == "B-")):
        raise _unreadable(text, wanted, "")
    kind = PAWN
    if start and start[0] in "pnrqk":
        kind, start = LETTERS.index(start[0].upper()), start[1:]
    elif start[:1] == "b" and _means_bishop(board, bare, start, target):
        kind, start = BISHOP, start[1:]
    origin = parse_square(start)
    if origin is None:
        files = FILES.replace(lower[-2], "") if kind == PAWN else FILES + RANKS
        if len(start) > 1 or start not in files:
            raise _unreadable(text, wanted, _ADVICE if "A" <= bare[0] <= "Z" else "")
    if origin is not None:
        if len(lower) > 4 and kind_of(board.spots[origin]) != kind:
            raise illegal(f"there is no {KIND_NAMES[kind]} on {start}")
        return move_between(board, origin, target, promotion)
    _refuse_foreign(board, bare, lower[1:-2], target)
    if kind == PAWN and not start:
        if "x" in core.lower():
            raise _unreadable(text, wanted, ": a pawn's capture begins with its file")
        start = lower[-2]
    return move_among(board, kind, start, target, promotion)


def _core(text: str) -> str:
    """A move without the number and quotes before it, or the marks and remarks after it."""
    text = text.lstrip(" \"'(")
    rest = text.lstrip("0123456789")
    if rest[:1] in (".", " ") and text[0] != "0":
        text = rest.lstrip(". ")
    while text and text[-1] not in RANKS:
        text = text.rstrip(MARKS + " \"'().:;xX")
        for remark in REMARKS:
            if text.lower().endswith(remark):
                text = text[: -len(remark)]
                break
        else:
            break
    return text


def _is_descriptive(core: str) -> bool:
    """Whether it ends as P-K4 and N-QB3 do. N-B3 would otherwise pass for Nb3."""
    square = core.split("-")[-1].strip()
    return len(square) > 1 and square[-1] in RANKS and not square[:-1].strip("KQRBNt")


def _means_bishop(board: Board, bare: str, start: str, target: int) -> bool:
    """Tells the letter of the bishop from the name of the file."""
    capital = bare[0] == "B" and bare != bare.upper()
    if len(start) > 1:  # B2c3 is a bishop on the second rank; B2B4 and b2c3 are coordinates
        return start[1] in FILES or (capital and bool(men_reaching(board, BISHOP, "", target)))
    if capital or target & 7 not in (0, 2):
        return True
    return not men_reaching(board, PAWN, "b", target) and bool(
        men_reaching(board, BISHOP, "", target)
    )


def _refuse_foreign(board: Board, bare: str, start: str, target: int) -> None:
    """Dxe5 is the d-pawn's capture only if no queen could be meant."""
    capital = bare[0]
    for letter in _FOREIGN.get(capital, ""):
        kind = LETTERS.index(letter)
        if bare != bare.upper() and men_reaching(board, kind, start, target):
            raise AmbiguousMoveError(
                f"ambiguous move: {capital} may mean a {KIND_NAMES[kind]}. "
                f"Write {letter} for that, or else a small {capital.lower()}"
            )


def _unreadable(text: str, wanted: str, reason: str) -> UnreadableMoveError:
    reason = unknown_sign(text[:_MAX_LENGTH]) or reason
    error = UnreadableMoveError(f"cannot read {quoted(text)} as {wanted}{reason}")
    error.remedies = () if reason else ("help",)
    return error
