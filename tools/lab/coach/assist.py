"""Checks the colours on lifting against Stockfish, and times them on the emulated Pico."""

import argparse
import json
import random
import statistics
from collections.abc import Iterator
from pathlib import Path

import chess
from chess.engine import Limit, SimpleEngine

from glowpawn.activities.assist.grader import Grader
from glowpawn.engine.search import Search
from glowpawn.rules.fen import parse_fen
from glowpawn.rules.spot import coordinates

from ..chips.emulated import PROMPT, Unavailable, power_on
from ..engine import stockfish
from .games import PLAYERS, chances

DEPTH = 12  # of Stockfish's look at each move
POSITIONS_A_GAME = 4
BIG, SMALL = 20, 3  # points of win percentage
Judged = tuple[str, dict[str, float]]  # a FEN, and the points that each move loses


def judged(engine: SimpleEngine, cache: Path, seed: int) -> list[Judged]:
    """Some positions of a weak game. Every other game is of each kind."""
    path = cache / f"assist-{seed}.json"
    if not path.exists():
        game, found = list(PLAYERS.values())[seed % 2](engine, seed), []
        plies = range(4, len(game.move_stack))
        for ply in random.Random(seed).sample(plies, min(len(plies), POSITIONS_A_GAME)):
            board = chess.Board()
            for move in game.move_stack[:ply]:
                board.push(move)
            lines = engine.analyse(chess.Board(board.fen()), Limit(depth=DEPTH), multipv=256)
            wins = {line["pv"][0].uci(): chances(line["score"].relative) for line in lines}
            found.append((board.fen(), {move: max(wins.values()) - wins[move] for move in wins}))
        cache.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(found))
    return [(fen, losses) for fen, losses in json.loads(path.read_text())]


def grades(search: Search, fen: str, rounds: int) -> dict[str, int]:
    """As they stand after that many rounds."""
    search.forget()
    grader = Grader(search, parse_fen(fen))
    while not grader.done and grader.rounds < rounds:
        grader.step()
    return {coordinates(move): grade for move, grade in grader.grades.items()}


def accuracy(positions: list[Judged], rounds: int, network: str) -> Iterator[str]:
    search = Search()
    search.table.wanted_kb, search.network.wanted = 32, network
    by_grade: list[list[float]] = [[], [], []]
    for fen, losses in positions:
        for move, grade in grades(search, fen, rounds).items():
            by_grade[grade].append(losses[move])
    green, _, red = by_grade
    every = [loss for each in by_grade for loss in each]
    shares = ", ".join(f"{len(each) / len(every):.0%}" for each in by_grade)
    yield f"{len(every)} moves in {len(positions)} positions; good, doubtful and blunders: {shares}"
    yield f"good moves that lose {BIG} points: {sum(x >= BIG for x in green) / len(green):.2%}"
    yield f"blunders that lose under {SMALL}: {sum(x < SMALL for x in red) / len(red):.2%}"
    caught = sum(x >= BIG for x in red) / sum(x >= BIG for x in every)
    yield f"moves that lose {BIG} points and are marked as blunders: {caught:.0%}"


def on_the_pico(positions: list[Judged]) -> Iterator[str]:
    """It lifts the man with the most moves."""
    waits, reached = [], []
    with power_on("pico", assist="both", pins=False) as pico:
        pico.expect(PROMPT)
        pico.command("new two")
        for fen, losses in positions:
            origins = [move[:2] for move in losses]
            pico.command("fen " + fen)
            pico.run(1)
            began = pico.seconds
            pico.send(f"press {max(origins, key=origins.count)}\r")
            pico.expect("Good:|Doubtful:|Blunder:")
            waits.append(1000 * (pico.seconds - began))
            pico.expect(PROMPT)
        pico.send("link 1\r")
        for number, (fen, _) in enumerate(positions, 1):
            pico.send(f"@{number} fen {fen}\r")
            pico.expect(f'"done","re":{number},')
            began, rounds = pico.seconds, -1
            while pico.seconds < began + 1:
                pico.expect('"assist"')
                rounds += 1
            reached.append(rounds)
    yield f"lift to colours: median {statistics.median(waits):.0f} ms, most {max(waits):.0f}"
    yield f"rounds that were whole after a second: {sorted(reached)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first", type=int, default=1000, help="the first game's seed")
    parser.add_argument("--cache", type=Path, default=Path("build/review"))
    parser.add_argument("--rounds", type=int, default=2, help="by default a Pico's in a second")
    parser.add_argument("--network", choices=("large", "small"), default="large")
    parser.add_argument("--pico", action="store_true", help="time a position of each game instead")
    args = parser.parse_args()
    with SimpleEngine.popen_uci(stockfish.command(), timeout=120) as engine:
        games = [judged(engine, args.cache, args.first + each) for each in range(args.games)]
    try:
        if args.pico:
            print(*on_the_pico([game[0] for game in games]), sep="\n")
        else:
            print(*accuracy(sum(games, []), args.rounds, args.network), sep="\n")
    except Unavailable as error:
        raise SystemExit(f"error: {error}") from None


if __name__ == "__main__":
    main()
