"""Rates Glowpawn against Stockfish's UCI_Elo ladder, by thinking time and by level.

The ratings are estimates on Stockfish's own scale, which is no federation's.
"""

import argparse
import os
from pathlib import Path

from glowpawn.engine.levels import TOP

from .match import play_pairs, read_openings, summary
from .players import Player

# Pico seconds a move, and the rung of the ladder that gives a close match.
TIMES = {1.0: 2400, 5.0: 2600}
RATED = (1400, 1800, 2200)  # at which both engines are asked for the same UCI_Elo
LEVEL_RUNGS = {5: 1350, 7: 1700}  # the ladder goes no lower than 1350
STOCKFISH_NODES = 10_000  # ample: a limited Stockfish picks its move at a shallow depth
RESIGN = 700


def _level(number: int) -> str:
    return f"linked,seconds=5,Skill Level={number},Seed={number + 1},name=level {number}"


def _rung(rating: int) -> str:
    limited = f"UCI_LimitStrength=true,UCI_Elo={rating}"
    return f"stockfish,nodes={STOCKFISH_NODES},{limited},name=UCI_Elo {rating}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("time", "levels", "rated"))
    parser.add_argument("--openings", type=Path, required=True)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    openings = read_openings(args.openings, args.games // 2, 1)

    def gap(first: str, second: str, resign: int) -> None:
        players = [Player.parse(first), Player.parse(second)]
        pairs = list(play_pairs(players, openings, args.jobs, resign))
        print(f"{players[0].name} against {players[1].name}: {summary(pairs)}", flush=True)

    if args.part == "time":
        for seconds, rung in TIMES.items():
            gap(f"linked,seconds={seconds}", _rung(rung), RESIGN)
        return
    if args.part == "rated":
        for rating in RATED:
            gap(f"linked,seconds=5,UCI_Elo={rating},Seed=1", _rung(rating), RESIGN)
        return
    # A low level misjudges and may fail to finish a won game, so those games are played out.
    for level in range(1, TOP + 1):
        gap(_level(level), _level(level - 1), RESIGN * (level > 6))
    for level, rung in LEVEL_RUNGS.items():
        gap(_level(level), _rung(rung), 0)


if __name__ == "__main__":
    main()
