"""Finds Stockfish, which labels positions, vets the book and serves as a yardstick."""

import os
import shutil
import subprocess

import chess

MATE = 30_000


def command() -> str:
    """Stockfish's path. Debian puts it in /usr/games, which is often not on PATH."""
    path = shutil.which("stockfish", path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
    if path is None:
        raise SystemExit("error: this needs Stockfish on PATH (Debian: apt install stockfish)")
    return path


class Judge:
    """Stockfish on bare pipes: python-chess's client costs more than a short search does."""

    def __init__(self, depth: int) -> None:
        self._process = subprocess.Popen(command(), stdin=-1, stdout=-1, text=True)
        self._depth = depth

    def ask(self, board: chess.Board) -> tuple[chess.Move, int]:
        """The best move, and the score for the side to move. There must be a legal move."""
        send, hear = self._process.stdin, self._process.stdout
        assert send and hear
        print(f"position fen {board.fen()}\ngo depth {self._depth}", file=send, flush=True)
        info = ""
        while not (line := hear.readline()).startswith("bestmove"):
            if not line:
                raise SystemExit("error: Stockfish has stopped")
            info = line
        kind, value = info.partition(" score ")[2].split()[:2]
        score = int(value) if kind == "cp" else MATE if int(value) > 0 else -MATE
        return chess.Move.from_uci(line.split()[1]), score
