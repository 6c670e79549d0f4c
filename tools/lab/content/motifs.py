"""Names a puzzle's themes, as Lichess spells them, and estimates its rating from its moves."""

import chess

_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_KING = 100
_SLIDERS = (chess.BISHOP, chess.ROOK, chess.QUEEN)


def balance(board: chess.Board, side: bool) -> int:
    """How many pawns' worth a side is ahead."""
    return sum(
        value * (len(board.pieces(kind, side)) - len(board.pieces(kind, not side)))
        for kind, value in _VALUES.items()
    )


def _worth(board: chess.Board, square: int) -> int:
    kind = board.piece_type_at(square)
    return _VALUES.get(kind, _KING) if kind else 0


def _positions(fen: str, moves: list[chess.Move]) -> list[chess.Board]:
    """The position before each move, and the last."""
    boards = [chess.Board(fen)]
    for move in moves:
        boards.append(boards[-1].copy(stack=False))
        boards[-1].push(move)
    return boards


def _victims(board: chess.Board, square: int) -> list[int]:
    """The pieces that the man who has just moved here could take with profit."""
    return [
        target
        for target in board.attacks(square) & board.occupied_co[board.turn] & ~board.pawns
        if _worth(board, target) > _worth(board, square)
        or not board.is_attacked_by(board.turn, target)
    ]


def _tactics(
    after: chess.Board, move: chess.Move, reply: chess.Move, sequel: chess.Move
) -> set[str]:
    """What `move` did, judged by how the solver follows it up."""
    found, square = set(), move.to_square
    victims = _victims(after, square)
    if sequel.from_square == square:
        if len(victims) > 1 and sequel.to_square in victims:
            found.add("fork")
        front = reply.from_square
        if (
            after.piece_type_at(square) in _SLIDERS
            and front in chess.SquareSet(chess.between(square, sequel.to_square))
            and _worth(after, front) >= _worth(after, sequel.to_square) > 0
        ):
            found.add("skewer")
    opened = chess.SquareSet(chess.between(sequel.from_square, sequel.to_square))
    if (
        move.from_square in opened
        and sequel.from_square != square
        and _worth(after, sequel.to_square)
    ):
        found.add("discoveredAttack")
    if after.color_at(sequel.to_square) == after.turn and after.is_pinned(
        after.turn, sequel.to_square
    ):
        found.add("pin")
    return found


def _back_rank(end: chess.Board) -> bool:
    king = end.king(end.turn)
    assert king is not None
    home = chess.BB_RANK_1 if end.turn else chess.BB_RANK_8
    ahead = chess.BB_KING_ATTACKS[king] & ~home
    walled = (ahead & end.occupied_co[end.turn]).bit_count() >= 2
    return bool(chess.BB_SQUARES[king] & home and end.checkers_mask() & home and walled)


def themes(fen: str, moves: list[chess.Move]) -> set[str]:
    """`moves` begins with the opponent's mistake."""
    boards = _positions(fen, moves)
    posed, end, solver = boards[1], boards[-1], boards[1].turn
    pieces = (posed.occupied & ~posed.pawns & ~posed.kings).bit_count()
    early = posed.fullmove_number <= 12 and pieces >= 11
    found = {"endgame" if pieces <= 6 else "opening" if early else "middlegame"}
    if not end.is_checkmate():
        found.add("advantage")
        target = moves[1].to_square
        if _worth(posed, target) > 1 and not boards[2].is_attacked_by(not solver, target):
            found.add("hangingPiece")
    elif _back_rank(end):
        found.add("backRankMate")
    for index in range(1, len(moves), 2):
        move, before, after = moves[index], boards[index], boards[index + 1]
        if move.promotion:
            found.add("promotion")
        if after.checkers_mask() & ~chess.BB_SQUARES[move.to_square] and not before.is_castling(
            move
        ):
            found.add("discoveredAttack")
        guards = after.attackers(after.turn, move.to_square)
        if any(move.to_square not in after.pin(after.turn, guard) for guard in guards):
            found.add("pin")
        if index + 2 < len(moves):
            found |= _tactics(after, *moves[index : index + 3])
            if balance(boards[index + 2], solver) <= balance(posed, solver) - 2:
                found.add("sacrifice")
    return found


def rating(fen: str, moves: list[chess.Move], depth: int) -> int:
    """A guess from what makes a puzzle hard for people. No solver's results have been fitted."""
    boards, found = _positions(fen, moves), themes(fen, moves)
    posed, first = boards[1], moves[1]
    points = 450 if boards[-1].is_checkmate() else 400
    points += 380 * (len(moves) // 2 - 1) + 35 * min(depth - 1, 8)
    points += 6 * posed.occupied.bit_count() + 3 * posed.legal_moves.count()
    points += 25 * min(6, sum(posed.gives_check(move) for move in posed.legal_moves))
    for board, move in zip(boards[1::2], moves[1::2], strict=False):
        points += 200 * (not board.is_capture(move) and not board.gives_check(move))
    retreat = chess.square_rank(first.from_square) - chess.square_rank(first.to_square)
    points += 80 * (retreat * (1 if posed.turn else -1) > 0)
    points -= 120 * (first.to_square == moves[0].to_square)
    extras = {"sacrifice": 250, "discoveredAttack": 100, "pin": 100}
    return round(points + sum(extras.get(name, 0) for name in found), -1)
