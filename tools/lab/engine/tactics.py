"""Counts the positions of an EPD suite in which an engine plays a best move (bm), or avoids am."""

import argparse
from pathlib import Path

import chess
from tqdm import tqdm

from .players import SPEC_HELP, Player


def unsolved(player: Player, lines: list[str]) -> list[str]:
    missed = []
    with player.open() as engine:
        for line in tqdm(lines, unit="position", disable=None):
            board, operations = chess.Board.from_epd(line)
            move = engine.play(board, player.limit, game=object()).move
            best, avoid = operations.get("bm", [move]), operations.get("am", [])
            if not (isinstance(best, list) and isinstance(avoid, list)):
                raise SystemExit(f"error: no moves to check in {line!r}")
            if move not in best or move in avoid:
                missed.append(str(operations.get("id", board.epd())))
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=SPEC_HELP)
    parser.add_argument("suite", type=Path)
    parser.add_argument("engine", nargs="?", default="glowpawn,seconds=5")
    parser.add_argument("--missed", action="store_true", help="name the positions it missed")
    args = parser.parse_args()
    try:
        lines = [line for line in args.suite.read_text().splitlines() if line.strip()]
        missed = unsolved(Player.parse(args.engine), lines)
    except (ValueError, OSError) as error:
        raise SystemExit(f"error: {error}") from None
    if args.missed:
        print(" ".join(missed))
    print(f"{len(lines) - len(missed)} of {len(lines)} solved")


if __name__ == "__main__":
    main()
