"""Plays `level auto` against fixed levels that stand in for people: `settling.py LEVEL...`.

It runs on MicroPython too, and faster.
"""

import sys

from glowpawn.engine.chooser import choose
from glowpawn.engine.search import Limits, Search
from glowpawn.play.auto_level import level_of
from glowpawn.play.session import Session
from glowpawn.rules.outcome import DRAW, WINS
from lab.robustness.mocks import MemoryStorage

GAMES = 20


def series(strength: int, games: int = GAMES) -> list[tuple[int, str]]:
    """For each game: the level that `auto` chose, and W, D or L for the player."""
    session, player = Session(MemoryStorage()), Search()
    game, played = session.game, []
    session.run("set level auto")
    session.run("set thinking off")
    for number in range(games):
        level, side = level_of(session.settings), number & 1
        session.run(f"set seed {number + 1}")
        session.run("new " + ("white", "black")[side])
        while not game.ending:
            if game.board.turn != side:
                session.think()
                continue
            choose(player, game.board.copy(), Limits(), strength, True, 100 + number)
            while not player.step(10000):
                pass
            game.play(player.best_move, "keyboard")
        played.append((level, {DRAW: "D", WINS[side]: "W"}.get(game.ending.result, "L")))
    return played


if __name__ == "__main__":
    for each in sys.argv[1:] or ("2", "5", "8"):
        listed = " ".join([f"{level}{result}" for level, result in series(int(each))])
        print(f"a player of level {each}: {listed}")
