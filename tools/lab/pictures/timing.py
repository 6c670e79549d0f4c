"""Times the web page: from a drop to its frame, and from choosing a large file to its list."""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path

import chess
import chess.pgn
from playwright.sync_api import Page, expect

from glowpawn_host.link.client import DESKTOP

from .browser import opened, ready, trial

_DROPS = 60
_GAMES = 10_000
# Resolves once the frame after the drop has been drawn, if the man stands on the square by then.
_WATCH = """(square) => {
  window.drawn = new Promise((resolve, reject) => addEventListener("pointerup", ({ timeStamp }) =>
    requestAnimationFrame(() => {
      if (!document.querySelector(`#board [data-square=${square}] .man`)) reject();
      setTimeout(() => resolve(performance.now() - timeStamp));
    }), { once: true }));
}"""


def _drop(page: Page, move: chess.Move) -> float:
    origin, target = map(chess.square_name, (move.from_square, move.to_square))
    page.locator(f"#board .movable[data-square={origin}]").hover()
    page.mouse.down()
    page.locator(f"#board [data-square={target}]").hover()
    page.evaluate(_WATCH, target)
    page.mouse.up()
    return float(page.evaluate("drawn"))


def _drops(page: Page) -> list[float]:
    """Milliseconds, for quiet moves of a random game."""
    page.get_by_role("button", name="Two players").click()
    board, dice, times = chess.Board(), random.Random(1), list[float]()
    while len(times) < _DROPS:
        move = dice.choice(
            [x for x in board.legal_moves if not (board.is_capture(x) or x.promotion)]
        )
        times.append(_drop(page, move))
        board.push(move)
        expect(page.locator("#moves button")).to_have_count(len(times))
    return times


def _file(dice: random.Random) -> str:
    """Games of 80 plies with a clock's comment on every move, as Lichess exports them."""
    samples = []
    for _ in range(50):
        game = chess.pgn.Game()
        node: chess.pgn.GameNode = game
        while node.ply() < 80 and (moves := list(node.board().legal_moves)):
            node = node.add_variation(dice.choice(moves))
            node.set_clock(dice.randrange(600))
        game.headers.update({f"Extra{number}": "some words" for number in range(10)})
        samples.append(str(game))
    return "\n\n".join(dice.choices(samples, k=_GAMES))


def _listing(page: Page, file: Path) -> float:
    page.get_by_role("link", name="Analyse").click()
    page.get_by_role("button", name="PGN games").click()
    began = time.monotonic()
    page.locator("#pgn-file").set_input_files(file)
    page.wait_for_function("() => document.querySelectorAll('#rows li').length === 50")
    return time.monotonic() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="a PGN file, in place of a made-up one")
    file = parser.parse_args().file
    with tempfile.TemporaryDirectory() as folder, trial() as (browser, lichess):
        if not file:
            file = Path(folder, "games.pgn")
            file.write_text(_file(random.Random(1)))
        with opened(browser, DESKTOP, lichess) as page:
            times = _drops(ready(page))
            print(
                f"drop to frame: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms"
            )
            seconds = _listing(page, file)
            games = page.inner_text("#shelf-news").partition(" \u00b7")[0]
            print(f"{games}, {file.stat().st_size / 1e6:.0f} MB: listed in {seconds:.1f} s")


if __name__ == "__main__":
    main()
