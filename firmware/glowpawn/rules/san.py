"""Moves as text: strict SAN out; SAN and coordinates in, as loosely as people type them."""

from ..portable import quoted
from .board import Board
from .errors import AmbiguousMoveError, IllegalMoveError, PromotionNeededError, UnreadableMoveError
from .spot import (
    BISHOP,
    FILES,
    KIND_NAMES,
    KING,
    KNIGHT,
    LETTERS,
    PAWN,
    QUEEN,
    RANKS,
    colour_of,
    kind_of,
    make_move,
    make_spot,
    origin_of,
    parse_square,
    promotion_of,
    square_name,
    target_of,
)

_MAX_LENGTH = 24
_PUNCTUATION = " -x:=()/+#!?\xa0\xd7\u2010\u2011\u2013\u2014\u2212\ufe0e\ufe0f\ufeff"
_FIRST_FIGURINE = 0x2654  # king, queen, rook, bishop, knight, pawn: white, then black


def format_san(board: Board, move: int) -> str:
    """A legal move in standard algebraic notation."""
    origin, target = origin_of(move), target_of(move)
    kind = kind_of(board.spots[origin])
    if kind == KING and abs(target - origin) == 2:
        text = "O-O" if target > origin else "O-O-O"
    elif kind == PAWN:
        text = (FILES[origin & 7] + "x" if (origin ^ target) & 7 else "") + square_name(target)
        if promotion_of(move):
            text += "=" + LETTERS[promotion_of(move)]
    else:
        capture = "x" if board.spots[target] else ""
        text = LETTERS[kind] + _distinction(board, origin, target) + capture + square_name(target)
    board.make(move)
    if board.in_check():
        text += "+" if board.count_moves() else "#"
    board.unmake()
    return text


def _distinction(board: Board, origin: int, target: int) -> str:
    rivals = [
        square
        for square in _squares_of(board, board.spots[origin])
        if square != origin and make_move(square, target) in board.legal_moves(square)
    ]
    if not rivals:
        return ""
    if all((square ^ origin) & 7 for square in rivals):
        return FILES[origin & 7]
    if all((square ^ origin) & 56 for square in rivals):
        return RANKS[origin >> 3]
    return square_name(origin)


def _squares_of(board: Board, spot: int) -> list[int]:
    spots, wanted = bytes(board.spots), bytes((spot,))
    squares = []
    square = spots.find(wanted)
    while square >= 0:
        squares.append(square)
        square = spots.find(wanted, square + 1)
    return squares


def parse_move(board: Board, text: str) -> int:
    """The legal move that `text` means.

    Raises UnreadableMoveError, IllegalMoveError or AmbiguousMoveError.
    """
    bare = _bare(text) if len(text) <= _MAX_LENGTH else ""
    lower = bare.lower()
    if lower.replace("0", "o") in ("oo", "ooo"):
        return _castling(board, len(bare) == 2)
    promotion = 0
    if len(lower) > 2 and lower[-1] in "nbrq":
        promotion = LETTERS.index(lower[-1].upper())
        lower = lower[:-1]
    target = parse_square(lower[-2:])
    start = lower[:-2]
    kind = PAWN
    if start and start[0] in "pnrqk":
        kind, start = LETTERS.index(start[0].upper()), start[1:]
    elif start[:1] == "b" and target is not None and _means_bishop(board, bare, start, target):
        kind, start = BISHOP, start[1:]
    origin = parse_square(start)
    if target is None or (origin is None and (len(start) > 1 or start not in FILES + RANKS)):
        raise UnreadableMoveError(f"cannot read {quoted(text)} as a move")

    if origin is not None:
        if len(lower) > 4 and kind_of(board.spots[origin]) != kind:
            raise _illegal(f"there is no {KIND_NAMES[kind]} on {start}")
        return find_move(board, origin, target, promotion)
    if kind == PAWN and not start:
        start = FILES[target & 7]
    origins = [
        square
        for square in _squares_of(board, make_spot(kind, board.turn))
        if start in square_name(square)
    ]
    return _choose(board, kind, origins, target, promotion)


def _bare(text: str) -> str:
    """The letters and digits of a move, without its number, punctuation or `e.p.`."""
    text = text.strip()
    if "." in text and text.lstrip("0123456789")[:1] == ".":
        text = text.lstrip("0123456789").lstrip(".")
    chars = []
    for char in text:
        figurine = ord(char) - _FIRST_FIGURINE
        if 0 <= figurine < 12:
            chars.append("KQRBNP"[figurine % 6])
        elif char.lower() not in _PUNCTUATION:
            chars.append(char if char <= "~" else "?")
    bare = "".join(chars)
    for suffix in ("e.p.", "e.p", "ep"):
        if bare.lower().endswith(suffix):
            return bare[: -len(suffix)]
    return bare


def _means_bishop(board: Board, bare: str, start: str, target: int) -> bool:
    """Tells the letter of the bishop from the name of the file."""
    if len(start) > 1 and start[1] in FILES:
        return True
    if len(start) > 1:  # B2c3 is a bishop on the second rank; B2B4 and b2c3 are coordinates
        return bare[0] == "B" and bare != bare.upper() and _bishop_reaches(board, target)
    if bare[0] == "B" and bare != bare.upper():
        return True
    return not any(
        square & 7 == 1 and target & 7 != 1 and _is_candidate(board, square, target)
        for square in _squares_of(board, make_spot(PAWN, board.turn))
    ) and (target & 7 not in (0, 2) or _bishop_reaches(board, target))


def _bishop_reaches(board: Board, target: int) -> bool:
    bishops = _squares_of(board, make_spot(BISHOP, board.turn))
    return any(_is_candidate(board, square, target) for square in bishops)


def _promotes(board: Board, origin: int, target: int) -> bool:
    return kind_of(board.spots[origin]) == PAWN and not 8 <= target < 56


def _any_move(board: Board, origin: int, target: int) -> int:
    return make_move(origin, target, QUEEN if _promotes(board, origin, target) else 0)


def _is_candidate(board: Board, origin: int, target: int) -> bool:
    return board.is_candidate(_any_move(board, origin, target))


def _choose(board: Board, kind: int, origins: list[int], target: int, promotion: int) -> int:
    able = [square for square in origins if _is_candidate(board, square, target)]
    if len(able) > 1:
        legal = [at for at in able if _any_move(board, at, target) in board.legal_moves(at)]
        if len(legal) > 1:
            choices = [format_san(board, _any_move(board, at, target)) for at in legal]
            raise AmbiguousMoveError("ambiguous move: say " + " or ".join(choices))
        able = legal or able
    if not able and len(origins) != 1:
        raise _illegal(f"no {KIND_NAMES[kind]} of yours can go to {square_name(target)}")
    origin = (able or origins)[0]
    if kind == KING and not able:  # Kh1 is a slip, where e1h1 is a way to write castling
        raise _illegal(_obstacle(board, origin, target))
    return find_move(board, origin, target, promotion)


def find_move(board: Board, origin: int, target: int, promotion: int = 0) -> int:
    """The legal move between two squares, or an error that says why there is none."""
    spot = board.spots[origin]
    if not spot:
        raise _illegal(f"there is no piece on {square_name(origin)}")
    if colour_of(spot) != board.turn:
        raise _illegal(f"the {KIND_NAMES[kind_of(spot)]} on {square_name(origin)} is not yours")
    promotes = _promotes(board, origin, target)
    if promotion and not promotes:
        raise _illegal("only a pawn that reaches the last rank promotes")
    at_home = kind_of(spot) == KING and origin == 4 + 56 * board.turn
    if at_home and target - origin in (2, 3, -2, -4):
        return _castling(board, target > origin)
    move = _any_move(board, origin, target)
    if move not in board.legal_moves(origin):
        if board.is_candidate(move):
            raise _illegal("your king would be in check")
        raise _illegal(_obstacle(board, origin, target))
    if promotes and not promotion:
        error = PromotionNeededError("promote to which piece? Add Q, R, B or N")
        error.move = make_move(origin, target)
        raise error
    return make_move(origin, target, promotion)


def _obstacle(board: Board, origin: int, target: int) -> str:
    spot = board.spots[origin]
    kind = kind_of(spot)
    across, up = abs((target & 7) - (origin & 7)), (target >> 3) - (origin >> 3)
    if board.spots[target] and colour_of(board.spots[target]) == board.turn:
        return f"your own {KIND_NAMES[kind_of(board.spots[target])]} is on {square_name(target)}"
    if kind == PAWN:
        ahead = -up if board.turn else up
        if across == 1 and ahead == 1:
            return "a pawn moves diagonally only to capture"
        in_line = not across and (ahead == 1 or (ahead == 2 and origin >> 3 == 1 + 5 * board.turn))
    else:
        diagonal, straight = across == abs(up), not across or not up
        in_line = KNIGHT < kind < KING and (diagonal, straight, diagonal or straight)[kind - BISHOP]
    if in_line:
        return f"the way to {square_name(target)} is blocked"
    return f"a {KIND_NAMES[kind]} cannot move from {square_name(origin)} to {square_name(target)}"


def _castling(board: Board, short: bool) -> int:
    king = 4 + 56 * board.turn
    move = make_move(king, king + (2 if short else -2))
    if not board.castling >> 2 * board.turn & (1 if short else 2):
        raise _illegal("you cannot castle once the king or that rook has moved")
    if not board.is_candidate(move):
        raise _illegal("you cannot castle with a piece in the way")
    if board.in_check():
        raise _illegal("you cannot castle out of check")
    if board.is_attacked(king + (1 if short else -1), board.turn ^ 1):
        raise _illegal("you cannot castle through check")
    if move not in board.legal_moves(king):
        raise _illegal("your king would be in check")
    return move


def _illegal(reason: str) -> IllegalMoveError:
    return IllegalMoveError("illegal move: " + reason)
