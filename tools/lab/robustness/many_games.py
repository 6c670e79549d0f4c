"""Times a computer's library with one game in it, and with 10,000 of each kind.

python -m lab.robustness.many_games
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from glowpawn.app import App
from glowpawn.hardware.desktop import Home
from glowpawn.play.library import finished, unfinished

from .mocks import ScriptedPort

_GAMES = 10_000
_REPEATS = 9
_OPENING = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7"


def _run(app: App, *lines: str) -> None:
    for line in lines:
        if not app.session.run(line):
            raise RuntimeError(line + " was refused")
        app.session.autosave.finish()


def _ms(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def _fill(home: Path, count: int) -> None:
    """So many finished games, and as many unfinished ones. A comment gives each 80 plies' bytes."""
    moves = _OPENING.split()
    _run(App(ScriptedPort(), Home()), "new two", *moves, "resign", "new", *moves, "new")
    game = (home / finished.FINISHED_FILE).read_bytes().removeprefix(finished.FINISHED_HEADER)
    game = game.replace(b"1. e4", b"{" + b"-" * 330 + b"} 1. e4")
    games = [game.replace(b'"1"', b'"%d"' % number) for number in range(1, count + 1)]
    (home / finished.FINISHED_FILE).write_bytes(finished.FINISHED_HEADER + b"".join(games))
    rest = (home / unfinished.UNFINISHED_FILE).read_bytes().splitlines(True)[-1].partition(b",")[2]
    lines = [b'{"number": %d,' % (count + number) + rest for number in range(1, count + 1)]
    (home / unfinished.UNFINISHED_FILE).write_bytes(unfinished.HEADER + b"".join(lines))


def measure(count: int) -> dict[str, float]:
    """The median of each action's milliseconds."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GLOWPAWN_HOME"] = folder
        _fill(Path(folder), count)
        _run(App(ScriptedPort(), Home()), "games 1")  # This notices that the files were edited.
        rounds = []
        for _ in range(_REPEATS):
            app = App(ScriptedPort(), Home())
            _run(app, "new two", "e4")
            times = {"start": _ms(lambda: App(ScriptedPort(), Home()))}
            for line in ("e5", "resign", "games 1", "resume"):
                times[line] = _ms(lambda: _run(app, line))  # noqa: B023
            rounds.append(times)
        medians = {name: statistics.median(each[name] for each in rounds) for name in rounds[0]}
        return medians | {line: _ms(lambda: _run(app, line)) for line in ("games", "resume list")}  # noqa: B023


if __name__ == "__main__":
    few, many = measure(1), measure(_GAMES)
    for action in few:
        print(f"{action:<12} {few[action]:8.1f} ms {many[action]:8.1f} ms")
