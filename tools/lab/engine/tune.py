"""Weighs two values for each of many constants, all from the same games.

For each pair of games a coin gives each constant's first value to one player and its second to
the other. So every game counts for every constant, and the others' effects average out.
"""

import argparse
import ctypes
import random
from pathlib import Path

import chess
from chess.engine import Limit, PlayResult
from tqdm import tqdm

from translator.expressions import Dial

from . import elo
from .linked import MOST_DIALS, Engine, Firmware
from .match import play_pair, read_openings
from .players import Player

_RESIGN = 400


class Dialled(Engine):
    """Sets its own values before each move, since both players share one firmware."""

    values: dict[str, int]

    def play(
        self, board: chess.Board, limit: Limit, game: object = None, info: int = 0
    ) -> PlayResult:
        dials = (ctypes.c_int * MOST_DIALS).in_dll(self.firmware.kernel.library, "dials")
        for index, (path, value) in enumerate(self.values.items()):
            module, _, name = path.rpartition(".")
            if path.startswith("kernel."):
                dials[index] = value
            else:
                setattr(self.firmware.module(module), name, value)
        return super().play(board, limit, game, info)


def weigh(
    player: Player, choices: dict[str, list[int]], openings: list[list[chess.Move]], seed: int
) -> dict[str, list[float]]:
    """For each constant: the score of its second value in each pair of games."""
    dials = {path: Dial(f"dials[{index}]") for index, path in enumerate(choices)}
    firmware = Firmware(constants=dials)
    engines = [Dialled(player.options, firmware) for _ in range(2)]
    dice = random.Random(seed)
    scores: dict[str, list[float]] = {path: [] for path in choices}
    for opening in tqdm(openings, unit="pair", disable=None):
        coins = {path: dice.getrandbits(1) for path in choices}
        for side, engine in enumerate(engines):
            engine.values = {path: choices[path][coin ^ side] for path, coin in coins.items()}
        score = sum(play_pair([(player, each) for each in engines], opening, _RESIGN).points) / 2
        for path, coin in coins.items():
            scores[path].append(score if coin else 1 - score)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("choices", nargs="+", help="such as kernel.pruning._NULL_REDUCTION=3,4")
    parser.add_argument("--engine", default="linked,nodes=5000,HashKB=8")
    parser.add_argument("--openings", type=Path, required=True, help="a PGN file")
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    try:
        pairs = [choice.partition("=")[::2] for choice in args.choices]
        choices = {path: [int(value) for value in values.split(",")] for path, values in pairs}
        if len(choices) > MOST_DIALS or any(len(values) != 2 for values in choices.values()):
            raise ValueError(f"name at most {MOST_DIALS} constants, with two values for each")
        openings = read_openings(args.openings, max(1, args.games // 2), args.seed, tuning=True)
        scores = weigh(Player.parse(args.engine), choices, openings, args.seed)
    except (ValueError, OSError) as error:
        raise SystemExit(f"error: {error}") from None
    for path, (first, second) in choices.items():
        middle, low, high = elo.interval(scores[path])
        print(f"{path}: {second} against {first}: {middle:+.0f} (95%: {low:+.0f} to {high:+.0f})")


if __name__ == "__main__":
    main()
