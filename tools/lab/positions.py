"""Generates the quiet, labelled positions that the evaluation is fitted to.

Stockfish plays itself from random openings. Random moves on the way give the lopsided
positions that a search meets and that good games lack. A line of output is `FEN;centipawns`,
seen from White's side.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chess
import chess.engine
from tqdm import tqdm

from . import stockfish

LABEL_DEPTH = 7
RANDOM_MOVE_CHANCE = 0.04
DECIDED = 900  # centipawns


def labelled(engine: chess.engine.SimpleEngine, dice: random.Random) -> Iterator[str]:
    while True:
        board = chess.Board()
        random_plies = dice.randint(2, 8)
        level_plies = 0
        while not board.is_game_over() and board.halfmove_clock < 24 and level_plies < 16:
            if board.ply() < random_plies or dice.random() < RANDOM_MOVE_CHANCE:
                board.push(dice.choice(list(board.legal_moves)))
                continue
            info = engine.analyse(board.copy(stack=False), chess.engine.Limit(depth=LABEL_DEPTH))
            move = info["pv"][0]
            score = info["score"].white().score(mate_score=10_000)
            if abs(score) > DECIDED:
                break
            level_plies = level_plies + 1 if score == 0 else 0
            if not (board.is_check() or board.is_capture(move) or move.promotion):
                yield f"{board.fen()};{score}\n"
            board.push(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with chess.engine.SimpleEngine.popen_uci(stockfish.command()) as engine:
        lines = islice(labelled(engine, random.Random(args.seed)), args.count)
        with args.out.open("w") as out:
            out.writelines(tqdm(lines, total=args.count, unit="position"))


if __name__ == "__main__":
    main()
