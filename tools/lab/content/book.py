"""Builds the opening book, likeliest positions first, with Stockfish as the judge of moves.

The book offers only moves close to the best, but it also prepares answers to weaker ones,
since opponents play those.
"""

import argparse
import heapq
import math
import struct
from pathlib import Path

import chess
import chess.engine
from tqdm import tqdm

from glowpawn.engine import book
from glowpawn.rules.fen import parse_fen
from glowpawn.rules.san import parse_move

from ..engine import stockfish

DEPTH = 13
PLAYABLE = 20  # centipawns behind the best move
LOPSIDED = 150
SPREAD = 35  # centipawns that make a move e times less likely


def records(engine: chess.engine.SimpleEngine, positions: int) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    seen: set[str] = set()
    queue = [(0.0, chess.STARTING_FEN)]
    with tqdm(total=positions, unit="position") as progress:
        while queue and len(seen) < positions:
            cost, fen = heapq.heappop(queue)
            board = chess.Board(fen)
            if board.epd() in seen or board.fullmove_number > book.LAST_MOVE:
                continue
            seen.add(board.epd())
            progress.update()
            width = 20 if board.ply() < 2 else 4
            lines = engine.analyse(board, chess.engine.Limit(depth=DEPTH), multipv=width)
            scores = [line["score"].relative.score(mate_score=10_000) for line in lines]
            odds = [math.exp((score - max(scores)) / SPREAD) for score in scores]
            ours = parse_fen(fen)
            for line, score, chance in zip(lines, scores, odds, strict=True):
                move = line["pv"][0]
                if max(scores) - score <= PLAYABLE:
                    found.append((ours.key, parse_move(ours, move.uci())))
                if abs(score) < LOPSIDED:
                    board.push(move)
                    heapq.heappush(queue, (cost - math.log(chance / sum(odds)), board.fen()))
                    board.pop()
    return sorted(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=3000)
    positions = parser.parse_args().positions
    with chess.engine.SimpleEngine.popen_uci(stockfish.command()) as engine:
        packed = [struct.pack(book.RECORD, *record) for record in records(engine, positions)]
    Path(book.__file__).with_name("book.bin").write_bytes(book.HEADER + b"".join(packed))


if __name__ == "__main__":
    main()
