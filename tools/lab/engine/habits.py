"""Has each level play itself, and reports how good and how human its moves are."""

import argparse
from collections import Counter
from collections.abc import Iterator

import chess

from glowpawn.engine.chooser import choose
from glowpawn.engine.levels import TOP
from glowpawn.engine.search import Limits, Search
from glowpawn.rules.board import Board
from glowpawn.rules.spot import coordinates

from . import stockfish
from .players import PICO_HASH_KB, PICO_SECOND

JUDGE_DEPTH = 8
_PLIES = 80
_DECIDED = 1000  # centipawns: scores are kept within this
_CLEAR_GAIN = 200  # a capture that Stockfish chooses is obvious if missing it loses this much
_EARLY_PLIES = 30


def game(search: Search, level: int, seed: int) -> Iterator[tuple[chess.Board, chess.Move]]:
    """Each position of the level's game against itself, with the move played."""
    board, referee = Board(), chess.Board()
    while referee.ply() < _PLIES and not referee.is_game_over():
        limits = Limits(nodes=5 * PICO_SECOND)
        choose(search, board, limits, level, True, seed)
        while not search.step(limits.nodes):
            pass
        move = chess.Move.from_uci(coordinates(search.best_move))
        yield referee, move
        board.make(search.best_move)
        referee.push(move)


def _verdict(judge: stockfish.Judge, board: chess.Board) -> tuple[chess.Move, int]:
    if not any(board.legal_moves):
        return chess.Move.null(), -_DECIDED * board.is_check()
    move, score = judge.ask(board)
    return move, max(-_DECIDED, min(score, _DECIDED))


def tally(level: int, games: int, judge: stockfish.Judge) -> Counter[str]:
    search, counts = Search(), Counter[str]()
    search.table.wanted_kb = PICO_HASH_KB
    for seed in range(1, games + 1):
        best, before = _verdict(judge, chess.Board())
        for board, move in game(search, level, seed):
            counts["castles"] += board.is_castling(move)
            if board.ply() < _EARLY_PLIES and not board.is_check():
                steps = board.piece_type_at(move.from_square) == chess.KING
                counts["king steps"] += steps and not (
                    board.is_castling(move) or board.is_capture(move)
                )
            chance = ""
            if board.is_capture(best):
                back = board.ply() and board.peek().to_square == best.to_square
                chance = "recapture" if back else "capture"
            taken = move.to_square == best.to_square
            board.push(move)
            best, after = _verdict(judge, board)
            board.pop()
            loss, before = max(0, before + after), after
            counts.update({"moves": 1, "loss": loss})
            if chance and (taken or loss >= _CLEAR_GAIN):
                counts.update({chance + " chances": 1, chance: taken})
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=int, nargs="*", default=range(TOP + 1))
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--depth", type=int, default=JUDGE_DEPTH)
    args = parser.parse_args()
    judge = stockfish.Judge(args.depth)
    for level in args.levels:
        counts = tally(level, args.games, judge)
        made = [
            counts[kind] / max(1, counts[kind + " chances"]) for kind in ("recapture", "capture")
        ]
        print(
            f"level {level}: {counts['loss'] / counts['moves']:.0f} cp lost a move; "
            f"castles {counts['castles'] / (2 * args.games):.0%}; "
            f"{counts['king steps'] / (2 * args.games):.2f} early king steps a game; "
            f"recaptures {made[0]:.0%}; takes what hangs {made[1]:.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
