"""Measures `review` on weak games: what it marks against Stockfish, its reasons, and its time."""

import argparse
import io
import json
import math
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn

from glowpawn.hardware.storage import Storage
from glowpawn.play.commands.starting import set_up
from glowpawn.play.session import Session
from glowpawn.rules.board import Board
from glowpawn.rules.spot import coordinates, make_move

from ..chips import emulated as chips
from ..engine import stockfish
from ..engine.players import Player
from . import claims

PLIES = 80
JUDGE_NODES = 100_000
HASH_KB = 48  # less than a Pico has during a review
SLIPS = 0.04  # the share of moves that are picked at random


def _goes_on(board: chess.Board) -> bool:
    return board.ply() < PLIES and not board.is_game_over() and not board.is_repetition()


def loose_game(engine: chess.engine.SimpleEngine, seed: int) -> chess.Board:
    """Stockfish chooses loosely among its best five moves at a depth of one to three."""
    dice, board = random.Random(seed), chess.Board()
    while _goes_on(board):
        limit = chess.engine.Limit(depth=dice.randint(1, 3))
        lines = engine.analyse(board, limit, multipv=5, game=seed)
        scores = [line["score"].relative.score(mate_score=3000) for line in lines]
        weights = [math.exp((score - max(scores)) / 60) for score in scores]
        move = dice.choices(lines, weights)[0]["pv"][0]
        board.push(dice.choice(list(board.legal_moves)) if dice.random() < SLIPS else move)
    return board


def level_game(_: chess.engine.SimpleEngine, seed: int) -> chess.Board:
    """Glowpawn plays itself at one of the levels 2 to 5."""
    board = chess.Board()
    player = Player.parse(f"glowpawn,nodes=20000,Skill Level={2 + seed % 4},Seed={seed + 1}")
    with player.open() as engine:
        while _goes_on(board):
            board.push(engine.play(board, player.limit).move or chess.Move.null())
    return board


PLAYERS = {"levels": level_game, "loose": loose_game}


def losses(engine: chess.engine.SimpleEngine, game: chess.Board) -> list[float]:
    """The points of win percentage that each move loses, by Stockfish and Lichess's formula."""
    board, wins, token = game.copy(), [], object()
    while True:
        score = engine.analyse(board, chess.engine.Limit(nodes=JUDGE_NODES), game=token)["score"]
        drawn = board.is_repetition() or board.is_insufficient_material()
        centipawns = 0 if drawn else max(-1000, min(1000, score.relative.score(mate_score=9999)))
        wins.append(100 / (1 + math.exp(-0.00368208 * centipawns)))
        if not board.move_stack:
            break
        board.pop()
    wins.reverse()
    return [before - (100 - after) for before, after in zip(wins, wins[1:], strict=False)]


def judged_games(engine: chess.engine.SimpleEngine, args: argparse.Namespace) -> Iterator[Any]:
    """Each game's PGN and what its moves lose, from the cache if they are there."""
    for seed in range(args.first, args.first + args.games):
        path = args.cache / f"{args.players}-{seed}-{JUDGE_NODES}.json"
        if not path.exists():
            game = PLAYERS[args.players](engine, seed)
            pgn = chess.pgn.Game.from_board(game).accept(chess.pgn.StringExporter(headers=False))
            args.cache.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps([pgn, losses(engine, game)]))
        yield json.loads(path.read_text())


def moves_of(pgn: str) -> list[chess.Move]:
    game = chess.pgn.read_game(io.StringIO(pgn))
    return list(game.mainline_moves()) if game else []


def reviewed(moves: list[chess.Move]) -> list[Any]:
    """The firmware's `reviewed` events for a game."""
    events: list[Any] = []
    with tempfile.TemporaryDirectory() as home:
        session = Session(Storage(home))
        session.search.table.wanted_kb = HASH_KB
        session.events.listeners.append(events.append)
        codes = [make_move(m.from_square, m.to_square, m.promotion or 0) for m in moves]
        set_up(session, Board(), codes)
        session.run("review")
        while session.think():
            pass
    return [event for event in events if event.kind == "reviewed"]


def compare(engine: chess.engine.SimpleEngine, args: argparse.Namespace) -> None:
    def guide(board: chess.Board, moves: int) -> list[chess.Move]:
        return engine.analyse(board, chess.engine.Limit(mate=moves, nodes=300_000))["pv"][:1]

    tally: Counter[str] = Counter()
    for pgn, lost in judged_games(engine, args):
        board, moves = chess.Board(), moves_of(pgn)
        for move, loss, event in zip(moves, lost, reviewed(moves), strict=True):
            kind = "bad" if loss >= 20 else "sound" if loss < 3 else "between"
            tally[kind] += 1
            tally["marked " + kind] += event.grade in ("mistake", "blunder")
            tally["blunders"] += event.grade == "blunder"
            tally["explained"] += event.grade == "blunder" and bool(event.reason)
            if event.reason:
                best = chess.Move.from_uci(coordinates(event.best))
                true = claims.holds(event.reason, board, move, best, guide)
                tally["reasons"] += 1
                tally["true"] += true
                if not true:
                    print(f"false: {board.fen()}: {event.san} {event.reason} ({event.better})")
            board.push(move)
    for title, part, whole in (
        ("marked, of the moves that lose 20 points or more", "marked bad", "bad"),
        ("marked, of the moves that lose under 3", "marked sound", "sound"),
        ("true, of the reasons given", "true", "reasons"),
        ("explained, of the blunders", "explained", "blunders"),
    ):
        share = tally[part] / max(tally[whole], 1)
        print(f"{title}: {tally[part]} of {tally[whole]} ({share:.1%})")


def time_on_pico(engine: chess.engine.SimpleEngine, args: argparse.Namespace) -> None:
    """Reviews the middle of the first game that lasts forty moves, or all of it."""
    games = (moves_of(pgn) for pgn, _ in judged_games(engine, args))
    moves = next((moves for moves in games if len(moves) == PLIES), None)
    if moves is None:
        raise SystemExit("error: none of these games lasts forty moves")
    board, skipped = chess.Board(), (PLIES - args.pico) // 2
    for move in moves[:skipped]:
        board.push(move)
    with chips.power_on("pico") as chip:
        chip.expect(chips.PROMPT)
        chip.send("load\r")
        chip.expect("Paste a game")
        played = board.variation_san(moves[skipped : skipped + args.pico])
        chip.command(f'[FEN "{board.fen()}"] {played} *')
        started = chip.seconds
        chip.send("review\r")
        for stage, sign in (("begun", "] 0%"), ("searched", "] 100%"), ("reported", "Accuracy: ")):
            chip.expect(sign, 300)
            print(f"{args.pico} plies on the Pico: {stage} after {chip.seconds - started:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--first", type=int, default=100, help="the first game's seed")
    parser.add_argument("--cache", type=Path, default=Path("build/review"), help="judged games")
    parser.add_argument("--players", choices=PLAYERS, default="levels")
    parser.add_argument(
        "--pico",
        type=int,
        choices=range(1, PLIES + 1),
        metavar="PLIES",
        help="time this many plies on the emulated Pico",
    )
    args = parser.parse_args()
    with chess.engine.SimpleEngine.popen_uci(stockfish.command(), timeout=120) as engine:
        measure = time_on_pico if args.pico else compare
        try:
            measure(engine, args)
        except chips.Unavailable as error:
            raise SystemExit(f"error: {error}") from None


if __name__ == "__main__":
    main()
