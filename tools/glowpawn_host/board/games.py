"""Copies the finished games off a board."""

import io
from pathlib import Path

from glowpawn.play.library.finished import FINISHED_FILE, FINISHED_HEADER, volume_name, volumes
from glowpawn.rules.pgn.collection import games_in

from .. import HostError
from .ports import connect, enter_repl, restart


def copy_games(port: str | None, output: Path, force: bool) -> None:
    if output.exists() and not force:
        raise HostError(f"{output} exists: name another file, or add --force to replace it")
    with connect(port) as transport:
        enter_repl(transport)
        earlier = [
            volume_name(last) for last in volumes(each.name for each in transport.fs_listdir())
        ]
        names = earlier + [FINISHED_FILE] * transport.fs_exists(FINISHED_FILE)
        games = joined([bytes(transport.fs_readfile(name)) for name in names])
        restart(transport)
    if not games:
        raise HostError("the board has no finished games yet")
    output.write_bytes(games)
    count = len(list(games_in(io.BytesIO(games), 0, len(games))))
    print(f"Copied {count} game{'s' * (count != 1)} to {output}.")


def joined(files: list[bytes]) -> bytes:
    """One PGN file of a board's volumes, with one header line and a blank line between them."""
    games = b""
    for contents in files:
        games = (
            games.rstrip() + b"\n\n" + contents.removeprefix(FINISHED_HEADER) if games else contents
        )
    return games
