"""Plays two UCI engines against each other, each opening with both colours."""

import argparse
import os
import random
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import chess
import chess.engine
import chess.pgn
from tqdm import tqdm

from . import elo
from .players import SPEC_HELP, Player

MAX_PLIES = 400  # then it is a draw
_BATCHES = 12  # a short match is cut into so many; the engines restart for each
_POINTS = {"1-0": 1.0, "0-1": 0.0, "1/2-1/2": 0.5}


@dataclass
class Pair:
    points: list[float]  # the first player's, in each game
    forfeits: int
    pgn: str


def read_openings(path: Path, count: int, seed: int) -> list[list[chess.Move]]:
    with path.open() as file:
        offsets = []
        while (offset := file.tell()) >= 0 and chess.pgn.skip_game(file):
            offsets.append(offset)
        if count > len(offsets):
            raise SystemExit(f"error: {path} has {len(offsets)} openings; {count} are needed")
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
    sides: Sequence[tuple[Player, chess.engine.SimpleEngine]],
    opening: list[chess.Move],
    resign: int = 0,
) -> chess.pgn.Game:
    """White is first. An illegal move or no move loses, and is named in the Termination tag.

    With `resign`, a game ends once both engines have twice scored it that many centipawns won.
    """
    board = chess.Board()
    for move in opening:
        board.push(move)
    token, fault = object(), ""
    scores: list[int] = []
    wanted = chess.engine.INFO_SCORE if resign else chess.engine.INFO_NONE
    while (result := result_of(board)) is None:
        player, engine = sides[board.turn == chess.BLACK]
        try:
            reply = engine.play(board, player.limit, game=token, info=wanted)
            played, score = reply.move, reply.info.get("score")
            scores.append(score.white().score(mate_score=30_000) if score else 0)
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
    game = chess.pgn.Game.from_board(board)
    game.headers.update(White=sides[0][0].name, Black=sides[1][0].name, Result=result)
    if fault:
        game.headers["Termination"] = "forfeit: " + fault
    return game


def play_batch(
    players: Sequence[Player], resign: int, openings: list[list[chess.Move]]
) -> list[Pair]:
    pairs = []
    with ExitStack() as stack:
        sides = [(player, stack.enter_context(player.open())) for player in players]
        for opening in openings:
            games = [play_game(order, opening, resign) for order in (sides, sides[::-1])]
            white, black = (_POINTS[game.headers["Result"]] for game in games)
            forfeits = sum("Termination" in game.headers for game in games)
            pairs.append(Pair([white, 1 - black], forfeits, "".join(f"{g}\n\n" for g in games)))
    return pairs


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
    return (
        f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)} in {len(points)} games, "
        f"{sum(points) / len(points):.1%}, Elo {middle:+.0f} (95%: {low:+.0f} to {high:+.0f}), "
        f"{sum(pair.forfeits for pair in pairs)} forfeits"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=SPEC_HELP)
    parser.add_argument("engines", nargs=2)
    parser.add_argument("--openings", type=Path, required=True, help="a PGN file")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="chooses the openings")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--pgn", type=Path, default=Path("match.pgn"))
    parser.add_argument("--resign", type=int, default=0, metavar="CENTIPAWNS")
    parser.add_argument("--sprt", type=float, nargs=2, metavar=("ELO0", "ELO1"))
    args = parser.parse_args()
    try:
        players = [Player.parse(spec) for spec in args.engines]
        openings = read_openings(args.openings, max(1, (args.games + 1) // 2), args.seed)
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
