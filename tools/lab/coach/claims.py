"""Checks the reasons that a review gives, from their words alone, with python-chess."""

import re
from collections.abc import Callable, Iterable

import chess

WORTH = dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 99), strict=True))
# Suggests moves for a side that should mate in so many. The proof is python-chess's.
Guide = Callable[[chess.Board, int], Iterable[chess.Move]]


def checks_first(board: chess.Board, _: int) -> list[chess.Move]:
    return sorted(board.legal_moves, key=board.gives_check, reverse=True)


def _after(board: chess.Board, move: chess.Move) -> chess.Board:
    board = board.copy(stack=False)
    board.push(move)
    return board


def _forces_mate(board: chess.Board, move: chess.Move, moves: int, guide: Guide) -> bool:
    board = _after(board, move)
    if moves == 1 or not any(board.legal_moves):
        return board.is_checkmate()
    return all(_has_mate(_after(board, reply), moves - 1, guide) for reply in board.legal_moves)


def _has_mate(board: chess.Board, moves: int, guide: Guide) -> bool:
    if any(_forces_mate(board, move, 1, guide) for move in board.legal_moves):
        return True
    return moves > 1 and any(_forces_mate(board, m, moves, guide) for m in guide(board, moves))


def _worth(board: chess.Board, square: int) -> int:
    return WORTH.get(board.piece_type_at(square) or 0, 0)


def _wins_on(board: chess.Board, square: int) -> int:
    """The most that the side to move gains by legal captures on one square."""
    captures = board.generate_legal_captures(to_mask=chess.BB_SQUARES[square])
    worth = _worth(board, square)
    return max([0] + [worth - _wins_on(_after(board, move), square) for move in captures])


def _name(board: chess.Board, square: int) -> str:
    return chess.PIECE_NAMES[board.piece_type_at(square) or 0] or ""


def _patterns(board: chess.Board, move: chess.Move) -> set[str]:
    """The forks, pins and skewers that a move makes with a man that cannot be won."""
    board, at = _after(board, move), move.to_square
    if _wins_on(board, at):
        return set()

    def at_risk(square: int) -> bool:
        dearer = _worth(board, square) > _worth(board, at)
        return dearer or not board.is_attacked_by(board.turn, square)

    found = set()
    enemies = board.occupied_co[board.turn]
    attacked = [square for square in board.attacks(at) & enemies if at_risk(square)]
    for near in attacked:
        name = _name(board, near)
        found |= {f"a fork of {name} and {_name(board, far)}" for far in attacked if far != near}
        without = board.copy(stack=False)
        without.remove_piece_at(near)
        for far in without.attacks(at) & ~board.attacks(at) & enemies:
            if _name(board, far) == "king" and board.is_pinned(board.turn, near):
                found.add(f"a pin of the {name}")
            elif at_risk(far) and _worth(board, near) > _worth(board, far):
                found.add(f"a skewer of {name} and {_name(board, far)}")
    return found


def holds(
    reason: str, board: chess.Board, move: chess.Move, best: chess.Move, guide: Guide = checks_first
) -> bool:
    """Whether `reason` is true of `move` in this position, where `best` is called better."""
    verb, _, rest = reason.partition(" ")
    missed = verb == "misses"
    scene = board if missed else _after(board, move)
    moves = [best] if missed else list(scene.legal_moves)
    if reason == "gives stalemate":
        return scene.is_stalemate()
    if rest.startswith("mate in "):
        count = int(rest.split()[-1])
        if missed:
            return move != best and _forces_mate(board, best, count, guide)
        return _has_mate(scene, count, guide)
    if re.match("a (fork|pin|skewer) of ", rest):
        return any(rest in _patterns(scene, each) for each in moves)
    claim = re.fullmatch(r"(a|a free|the|winning the) (\w+) on ([a-h][1-8]) ?(.*)", rest)
    if not claim:
        return False
    article, man, square, tail = claim[1], claim[2], chess.parse_square(claim[3]), claim[4]
    moves = [each for each in moves if each.to_square == square]
    if man == "promotion":
        return any(each.promotion and not _wins_on(_after(scene, each), square) for each in moves)
    if _name(scene, square) != man or not moves or not _wins_on(scene, square):
        return False
    guarded = scene.is_attacked_by(not scene.turn, square)
    if article == "a free" or tail == "undefended":
        return not guarded
    if tail == "with too few defenders":
        return True
    cheaper = [m for m in moves if _worth(scene, m.from_square) < _worth(scene, square)]
    return any(tail.endswith(" a " + _name(scene, each.from_square)) for each in cheaper)
