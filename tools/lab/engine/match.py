"""Plays two UCI engines against each other, each opening with both colours."""

import argparse
import os
import random
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

import chess
import chess.engine
import chess.pgn
from tqdm import tqdm

from . import elo
from .players import SPEC_HELP, Engine, Player

MAX_PLIES = 400  # then it is a draw
_BATCHES = 12  # a short match is cut into so many; the engines restart for each
_DEAD, _DEAD_PLIES, _DEAD_FROM = 10, 12, 60  # centipawns, for so many plies, after so many
_POINTS = {"1-0": 1.0, "0-1": 0.0, "1/2-1/2": 0.5}


@dataclass
class Pair:
    points: list[float]  # the first player's, in each game
    forfeits: int
    pgn: str
    nodes: list[list[int]]  # for each player, what it reported for each move


def read_openings(
    path: Path, count: int, seed: int, tuning: bool = False
) -> list[list[chess.Move]]:
    """Every other opening of the file is for tuning, and the rest are for measuring."""
    with path.open() as file:
        offsets = []
        while (offset := file.tell()) >= 0 and chess.pgn.skip_game(file):
            offsets.append(offset)
        offsets = offsets[tuning::2]
        if count > len(offsets):
            raise SystemExit(f"error: {path} has {len(offsets)} such openings; {count} are needed")
        openings = []
        for offset in random.Random(seed).sample(offsets, count):
            file.seek(offset)
            game = chess.pgn.read_game(file)
            openings.append(list(game.mainline_moves()) if game else [])
    return openings


def result_of(board: chess.Board) -> str | None:
    outcome = board.outcome()
    if outcome:
        return outcome.result()
    clock = board.halfmove_clock
    drawn = clock >= 100 or board.ply() >= MAX_PLIES or (clock > 7 and board.is_repetition())
    return "1/2-1/2" if drawn else None


def play_game(
    sides: Sequence[tuple[Player, Engine]],
    opening: list[chess.Move],
    resign: int = 0,
    nodes: Sequence[list[int]] = (),
) -> chess.pgn.Game:
    """White is first. An illegal move or no move loses, and is named in the Termination tag.

    With `resign`, a game ends once both engines have twice scored it that many centipawns won,
    or have long scored it level. `nodes` has a list for each side, to add each move's count to.
    """
    board = chess.Board()
    for move in opening:
        board.push(move)
    token, fault = object(), ""
    scores: list[int] = []
    wanted = chess.engine.INFO_BASIC | chess.engine.INFO_SCORE
    while (result := result_of(board)) is None:
        player, engine = sides[board.turn == chess.BLACK]
        try:
            reply = engine.play(board, player.limit, game=token, info=wanted)
            played, score = reply.move, reply.info.get("score")
            scores.append(score.white().score(mate_score=30_000) if score else 0)
            if nodes and "nodes" in reply.info:
                nodes[board.turn == chess.BLACK].append(reply.info["nodes"])
        except chess.engine.EngineTerminatedError:
            raise
        except chess.engine.EngineError as error:
            played, fault = None, str(error)
        if not played:
            result, fault = "0-1" if board.turn else "1-0", fault or "no move"
            break
        board.push(played)
        if resign and len(scores) > 3 and max(min(scores[-4:]), -max(scores[-4:])) >= resign:
            result = "1-0" if scores[-1] > 0 else "0-1"
            break
        if resign and len(scores) > _DEAD_FROM and max(map(abs, scores[-_DEAD_PLIES:])) <= _DEAD:
            result = "1/2-1/2"
            break
    game = chess.pgn.Game.from_board(board)
    game.headers.update(White=sides[0][0].name, Black=sides[1][0].name, Result=result)
    if fault:
        game.headers["Termination"] = "forfeit: " + fault
    return game


def play_pair(
    sides: Sequence[tuple[Player, Engine]], opening: list[chess.Move], resign: int
) -> Pair:
    nodes: list[list[int]] = [[], []]
    games = [play_game(sides[::turn], opening, resign, nodes[::turn]) for turn in (1, -1)]
    white, black = (_POINTS[game.headers["Result"]] for game in games)
    forfeits = sum("Termination" in game.headers for game in games)
    return Pair([white, 1 - black], forfeits, "".join(f"{game}\n\n" for game in games), nodes)


def play_batch(
    players: Sequence[Player], resign: int, openings: list[list[chess.Move]]
) -> list[Pair]:
    with players[0].open() as first, players[1].open() as second:
        sides = [(players[0], first), (players[1], second)]
        return [play_pair(sides, opening, resign) for opening in openings]


def play_pairs(
    players: Sequence[Player], openings: list[list[chess.Move]], jobs: int, resign: int = 0
) -> Generator[Pair, None, None]:
    size = min(-(-len(openings) // _BATCHES), 10)
    batches = [openings[start : start + size] for start in range(0, len(openings), size)]
    pool = ProcessPoolExecutor(jobs)
    try:
        for pairs in pool.map(partial(play_batch, players, resign), batches):
            yield from pairs
    finally:
        pool.shutdown(cancel_futures=True)


def samples(pairs: Sequence[Pair]) -> list[float]:
    return [sum(pair.points) / 2 for pair in pairs]


def summary(pairs: Sequence[Pair]) -> str:
    points = [point for pair in pairs for point in pair.points]
    middle, low, high = elo.interval(samples(pairs))
    counts = [[count for pair in pairs for count in pair.nodes[side]] or [0] for side in (0, 1)]
    return (
        f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)} in {len(points)} games, "
        f"{sum(points) / len(points):.1%}, Elo {middle:+.0f} (95%: {low:+.0f} to {high:+.0f}), "
        f"{sum(pair.forfeits for pair in pairs)} forfeits, "
        f"{fmean(counts[0]):.0f} and {fmean(counts[1]):.0f} nodes a move"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=SPEC_HELP)
    parser.add_argument("engines", nargs=2)
    parser.add_argument("--openings", type=Path, required=True, help="a PGN file")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="chooses the openings")
    parser.add_argument("--tuning", action="store_true", help="use the openings kept for that")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--pgn", type=Path, default=Path("match.pgn"))
    parser.add_argument("--resign", type=int, default=0, metavar="CENTIPAWNS")
    parser.add_argument("--sprt", type=float, nargs=2, metavar=("ELO0", "ELO1"))
    args = parser.parse_args()
    try:
        players = [Player.parse(spec) for spec in args.engines]
        openings = read_openings(
            args.openings, max(1, (args.games + 1) // 2), args.seed, args.tuning
        )
    except (ValueError, OSError) as error:
        raise SystemExit(f"error: {error}") from None
    pairs: list[Pair] = []
    verdict = "; SPRT undecided" if args.sprt else ""
    with (
        args.pgn.open("w") as out,
        closing(play_pairs(players, openings, args.jobs, args.resign)) as stream,
    ):
        for pair in tqdm(stream, total=len(openings), unit="pair", disable=None):
            pairs.append(pair)
            out.write(pair.pgn)
            ratio = elo.log_likelihood_ratio(samples(pairs), *args.sprt) if args.sprt else 0
            if abs(ratio) >= elo.SPRT_BOUND:
                verdict = f"; SPRT accepts Elo {args.sprt[ratio > 0]:g}"
                break
    print(f"{players[0].name} against {players[1].name}: {summary(pairs)}{verdict}")


if __name__ == "__main__":
    main()
