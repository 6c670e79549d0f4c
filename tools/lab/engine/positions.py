"""Generates the quiet, labelled positions that the evaluation is fitted to.

Stockfish plays itself from random openings. Random moves on the way give the lopsided
positions that a search meets and that good games lack. The output is a run of RECORDs.
"""

import argparse
import random
import struct
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chess
from tqdm import tqdm

from . import stockfish

# Bitboards of the six kinds and of White's men; whether White is to move; the mover's score.
RECORD = struct.Struct("<7Q?h")
LABEL_DEPTH = 7
RANDOM_MOVE_CHANCE = 0.04
DECIDED = 1000  # centipawns


def labelled(judge: stockfish.Judge, dice: random.Random) -> Iterator[bytes]:
    while True:
        board = chess.Board()
        random_plies = dice.randint(2, 10)
        level_plies = decided_plies = 0
        while any(board.legal_moves) and board.halfmove_clock < 20 and level_plies < 10:
            if board.ply() < random_plies or dice.random() < RANDOM_MOVE_CHANCE:
                board.push(dice.choice(list(board.legal_moves)))
                continue
            move, score = judge.ask(board)
            decided_plies += abs(score) > DECIDED
            if decided_plies > 4 or abs(score) == stockfish.MATE or board.occupied.bit_count() < 4:
                break
            level_plies = level_plies + 1 if score == 0 else 0
            if not (board.is_check() or board.is_capture(move) or move.promotion):
                kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens
                white = board.occupied_co[chess.WHITE]
                yield RECORD.pack(*kinds, board.kings, white, board.turn, score)
            board.push(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    records = islice(labelled(stockfish.Judge(LABEL_DEPTH), random.Random(args.seed)), args.count)
    with args.out.open("wb") as out:
        out.writelines(tqdm(records, total=args.count, unit="position", disable=None))


if __name__ == "__main__":
    main()
