"""Proofs that no mate can follow. Where there is no proof, a mate counts as possible."""

from ..portable import const
from .board import Board
from .material import can_mate, is_locked
from .spot import KING, PAWN, colour_of, kind_of, make_spot

_PROOF_PLIES = const(16)
_PROOF_MOVES = const(200)  # bounds the pause after a flag falls


def may_mate(board: Board, colour: int) -> bool:
    """False if every line of play soon leaves `colour` without a mate. It changes `board`."""
    untried: list[list[int]] = []  # for each position of the line being followed
    line: list[bytes] = []
    for _ in range(_PROOF_MOVES):
        moves = board.legal_moves()
        if not moves and board.in_check() and board.turn != colour:
            return True
        position = bytes(board.spots) + bytes((board.turn, board.castling, board.en_passant))
        if (
            position in line
            or not can_mate(board, colour)
            or (is_locked(board) and wall_holds(board))
        ):
            moves = []
        if moves and len(line) == _PROOF_PLIES:
            return True
        untried.append(moves)
        line.append(position)
        while not untried[-1]:
            untried.pop()
            line.pop()
            if not line:
                return False
            board.unmake()
        board.make(untried[-1].pop())
    return True


def wall_holds(board: Board) -> bool:
    """Whether nothing can ever take a pawn, be taken by one, or give check.

    Every pawn must have a pawn in front of it, and the other men must be kings and bishops.
    """
    if board.en_passant:
        return False
    spots = board.spots
    for origin in range(64):
        spot = spots[origin]
        if not spot:
            continue
        enemy = colour_of(spot) ^ 1
        region = _region(board, origin)
        for square in region:
            if spots[square] == make_spot(PAWN, enemy):
                return False
            if kind_of(spot) != KING and _guarded(board, square, enemy):
                return False
        if PAWN < kind_of(spot) < KING:
            for square in _region(board, board.king(enemy)):
                if square in region:
                    return False
    return True


def _region(board: Board, origin: int) -> list[int]:
    """The squares that a man could ever stand on if only the pawns were in its way."""
    spots = board.spots
    kind, colour = kind_of(spots[origin]), colour_of(spots[origin])
    region = [origin]
    if kind == PAWN:
        return region
    for square in region:  # it grows as it is walked
        for step in (-9, -7, 7, 9, -8, -1, 1, 8)[: 8 if kind == KING else 4]:
            target = square + step
            if (
                _touches(square, target)
                and target not in region
                and spots[target] != make_spot(PAWN, colour)
                and not (kind == KING and _guarded(board, target, colour ^ 1))
            ):
                region.append(target)
    return region


def _guarded(board: Board, square: int, colour: int) -> bool:
    """Whether a pawn of `colour` attacks the square."""
    behind = square + (8 if colour else -8)
    for origin in (behind - 1, behind + 1):
        if _touches(square, origin) and board.spots[origin] == make_spot(PAWN, colour):
            return True
    return False


def _touches(square: int, target: int) -> bool:
    """Whether one step from `square` stayed on the board."""
    return 0 <= target < 64 and abs((square & 7) - (target & 7)) < 2
