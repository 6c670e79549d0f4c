"""Reads a FEN, and refuses a position that no game could reach."""

from ..portable import quoted, whole_number
from .board import Board
from .errors import FenError, InputError
from .spot import (
    BISHOP,
    COLOUR_NAMES,
    KING,
    KNIGHT,
    LETTERS,
    PAWN,
    QUEEN,
    ROOK,
    colour_of,
    kind_of,
    make_spot,
    parse_square,
)

_RIGHTS = "KQkq"
_MAX_LENGTH = 200
_MAX_COUNTER = 9999


def read_fen(text: str) -> Board:
    if len(text) > _MAX_LENGTH:
        raise FenError("bad FEN: it is too long")
    for pasted, plain in (("\ufeff", ""), ("\xa0", " "), ("\u2013", "-"), ("\u2014", "-")):
        text = text.replace(pasted, plain)
    fields = text.strip().strip("\"'").split()
    if not 1 <= len(fields) <= 6:
        raise FenError(f"bad FEN: it has {len(fields)} fields, not 1 to 6")
    placement, turn, rights, passant, clock, number = (
        fields + ["", "w", _RIGHTS, "-", "0", "1"][len(fields) :]
    )
    if turn.lower() not in ("w", "b"):
        raise FenError(f"bad FEN: the side to move is w or b, not {quoted(turn)}")
    if rights != "-" and rights.strip(_RIGHTS):
        raise FenError(f"bad FEN: castling rights are - or from KQkq, not {quoted(rights)}")
    square = 0 if passant == "-" else parse_square(passant)
    if square is None:
        raise FenError(f"bad FEN: en passant is - or a square, not {quoted(passant)}")
    spots = _placement(placement)
    counters = _counter(clock), max(1, _counter(number))
    castling = sum([1 << bit for bit in range(4) if _RIGHTS[bit] in rights])
    board = Board()
    try:
        board.arrange(spots, "wb".index(turn.lower()), castling, square, *counters)
        _check_armies(board)
        _check_checks(board)
    except InputError as error:
        raise FenError(f"impossible position: {error}") from None
    return board


def _counter(text: str) -> int:
    value = whole_number(text)
    if value is None or value > _MAX_COUNTER:
        raise FenError(f"bad FEN: a move counter is 0 to {_MAX_COUNTER}, not {quoted(text)}")
    return value


def _placement(text: str) -> bytearray:
    rows = text.rstrip("/").split("/")
    if len(rows) != 8:
        raise FenError(f"bad FEN: it has {len(rows)} ranks, not 8")
    spots = bytearray()
    for rank in range(8):
        for char in rows[7 - rank]:
            if "1" <= char <= "8":
                spots.extend(bytes(int(char)))
            elif char in "PNBRQKpnbrqk":
                spots.append(make_spot(LETTERS.index(char.upper()), int(char >= "a")))
            else:
                raise FenError(f"bad FEN: {quoted(char)} is not a piece")
        if len(spots) != 8 * rank + 8:
            raise FenError(f"bad FEN: rank {rank + 1} has {len(spots) - 8 * rank} squares, not 8")
    return spots


def _check_armies(board: Board) -> None:
    for colour, name in enumerate(COLOUR_NAMES):
        kings = board.count(KING, colour)
        if kings != 1:
            raise InputError(f"{name} has {kings} kings" if kings else f"{name} has no king")
        pawns = board.count(PAWN, colour)
        if pawns > 8:
            raise InputError(f"{name} has more than 8 pawns")
        for kind, usual in ((KNIGHT, 2), (BISHOP, 2), (ROOK, 2), (QUEEN, 1)):
            pawns += max(0, board.count(kind, colour) - usual)
        if pawns > 8:
            raise InputError(f"{name} has more promoted pieces than missing pawns")


def _check_checks(board: Board) -> None:
    turn = board.turn
    if board.is_attacked(board.king(turn ^ 1), turn):
        raise InputError(f"{COLOUR_NAMES[turn ^ 1]} is in check but not to move")
    if not board.in_check():
        return
    king = board.king(turn)
    spots = board.spots
    enemies = [at for at in range(64) if spots[at] and colour_of(spots[at]) != turn]
    checkers = []
    for square in enemies:
        # Turn the others' coats, so that they still block but do not attack.
        others = [at for at in enemies if at != square]
        for at in others:
            spots[at] ^= 8
        if board.is_attacked(king, turn ^ 1):
            checkers.append(square)
        for at in others:
            spots[at] ^= 8
    if len(checkers) > 2:
        raise InputError("more than two men give check")
    if len(checkers) == 2:
        first, second = [((at & 7) - (king & 7), (at >> 3) - (king >> 3)) for at in checkers]
        in_line = first[0] * second[1] == first[1] * second[0]
        if in_line or max([kind_of(spots[at]) for at in checkers]) <= KNIGHT:
            raise InputError("no move could have given this double check")
