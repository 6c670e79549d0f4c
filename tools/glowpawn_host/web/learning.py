"""What a page asks about the players and their lessons, and the figures that it plots."""

import re

from glowpawn.engine.ratings import RATINGS

from ..link.client import Link
from ..link.mirror import Message
from .requests import library, replies

_FIRST_RATING = 900
_COMPUTER = re.compile(r"Glowpawn level (\d+)")
_SCORES = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


async def course(link: Link, player: str) -> list[Message]:
    return await replies(link, ":course " + player, "lesson")


async def players(link: Link, _: str) -> list[Message]:
    return await replies(link, ":players", "player")


async def progress(link: Link, player: str) -> Message:
    """A player's lessons, and their puzzle rating after each puzzle."""
    rating = (await replies(link, ":rating " + player, "rating"))[0]
    return {"lessons": await course(link, player), "puzzles": rating.get("history", [])}


async def games(link: Link, _: str) -> list[Message]:
    """The library. A game against the computer has the `strength` that its player had after it."""
    listed = await library(link, "")
    histories: dict[int, list[float]] = {}
    for game in reversed(listed):
        game.setdefault("players", [1, 1])
        levels = [_COMPUTER.fullmatch(game[side]) for side in ("white", "black")]
        if game["result"] in _SCORES and levels.count(None) == 1:
            side = levels.index(None)
            history = histories.setdefault(game["players"][side], [_FIRST_RATING])
            level = int((levels[0] or levels[1] or "00")[1])
            opponent = RATINGS[level] if level < len(RATINGS) else level
            history.append(_rated(history, opponent, abs(side - _SCORES[game["result"]])))
            game["strength"] = round(history[-1])
    return listed


def _rated(history: list[float], opponent: int, score: float) -> float:
    """By Elo's rule, with steps that shrink from 400 to 40 as games add up."""
    expected = 1 / (1 + 10 ** (min(2000, opponent - history[-1]) / 400))
    return float(max(0, history[-1] + max(40, 1200 / (2 + len(history))) * (score - expected)))
