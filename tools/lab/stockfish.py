"""Finds Stockfish, which labels positions, vets the book and serves as a yardstick."""

import os
import shutil


def command() -> str:
    """Stockfish's path. Debian puts it in /usr/games, which is often not on PATH."""
    path = shutil.which("stockfish", path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
    if path is None:
        raise SystemExit("error: this needs Stockfish on PATH (Debian: apt install stockfish)")
    return path
