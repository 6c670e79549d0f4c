"""Mines the built-in puzzles, or checks them again with a deeper search."""

import argparse
import itertools
import random
from collections.abc import Iterable, Iterator
from contextlib import closing

import chess
from tqdm import tqdm

from glowpawn.activities.puzzles.file import PuzzleFile
from glowpawn.rules.spot import coordinates
from glowpawn_host.board.puzzles import Row, pack, packed
from glowpawn_host.build.sources import PACKAGE

from . import mine, motifs

PATH = PACKAGE / "activities" / "puzzles" / "puzzles.bin"


def contents(finds: Iterable[mine.Find]) -> bytes:
    puzzles = {}
    for find in finds:
        moves = [chess.Move.from_uci(move) for move in find.moves]
        rating = motifs.rating(find.fen, moves, find.depth)
        themes = " ".join(motifs.themes(find.fen, moves))
        puzzle = packed(Row(0, find.fen, " ".join(find.moves), str(rating), themes))
        puzzles[puzzle.record] = puzzle
    return pack(list(puzzles.values()))


def shipped() -> Iterator[tuple[str, list[str]]]:
    with PATH.open("rb") as file:
        puzzles = PuzzleFile(file)
        for number in range(puzzles.count):
            fen, moves = puzzles.puzzle(number)
            yield fen, [coordinates(move) for move in moves]


def holds(judge: mine.Engine, fen: str, moves: list[str], limit: str) -> bool:
    """Whether each of the solver's moves is the best, and no other mates as soon or comes close."""
    for ply in range(1, len(moves), 2):
        best, second = judge.lines(fen, moves[:ply], limit, 2)
        margin = 1 if mine.mates(best) else mine.MARGIN // 2
        if best.moves[0] != moves[ply] or best.score - second.score < margin:
            return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1050, help="how many to mine, or to check")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--check", type=int, metavar="NODES", help="check with this many a move")
    args = parser.parse_args()
    if args.check:
        every = list(shipped())
        sample = random.Random(args.seed).sample(every, min(args.count, len(every)))
        with closing(mine.Engine(neural=True)) as judge:
            doubted = [each for each in sample if not holds(judge, *each, f"nodes {args.check}")]
        for fen, moves in doubted:
            print(fen, "moves", *moves)
        print(f"{len(sample) - len(doubted)} of {len(sample)} hold")
    else:
        finds = itertools.islice(mine.mine(args.seed), args.count)
        PATH.write_bytes(contents(tqdm(finds, total=args.count, unit="puzzle")))


if __name__ == "__main__":
    main()
