"""Copies the finished games off a board."""

from pathlib import Path

from glowpawn.play.library.archive import FILE

from .. import HostError
from .ports import connect, enter_repl, restart


def copy_games(port: str | None, output: Path, force: bool) -> None:
    if output.exists() and not force:
        raise HostError(f"{output} exists: name another file, or add --force to replace it")
    with connect(port) as transport:
        enter_repl(transport)
        games = bytes(transport.fs_readfile(FILE)) if transport.fs_exists(FILE) else None
        restart(transport)
    if games is None:
        raise HostError("the board has no finished games yet")
    output.write_bytes(games)
    count = games.count(b'\n[Event "')
    print(f"Copied {count} game{'s' * (count != 1)} to {output}.")
