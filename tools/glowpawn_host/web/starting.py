"""Starts a game on the terms of the page's dialog. Terms that are refused change nothing."""

import random
from collections.abc import Mapping

from glowpawn.play.commands.options import checked_clock, checked_level
from glowpawn.rules.errors import InputError
from glowpawn.rules.fen import START, format_fen, parse_fen
from glowpawn.rules.outcome import outcome

from ..link.client import Link
from ..link.mirror import Message
from .position import picture

_SIDES = ("white", "black")
_CASTLINGS = {"K": "White O-O", "Q": "White O-O-O", "k": "Black O-O", "q": "Black O-O-O"}


async def check(fen: str) -> Message:
    """Refuses a position that is impossible, or whose castling rights are."""
    board = parse_fen(fen)
    standard = format_fen(board)
    asked, kept = [*fen.split(), "", ""][2], standard.split()[2]
    if lost := [name for right, name in _CASTLINGS.items() if right in asked and right not in kept]:
        raise InputError(
            f"{lost[0]} is impossible: the king or that rook is not on its first square"
        )
    return {"fen": standard} | picture(board)


async def start(link: Link, terms: Mapping[str, str]) -> None:
    """Any of `opponent`, `side`, `level`, `clock`, `odds` and `fen` may be left out."""
    two, side, odds = terms.get("opponent") == "friend", terms.get("side"), terms.get("odds", "")
    side = side if side in _SIDES else random.choice(_SIDES)
    if odds not in ("", "queen", "rook", "knight"):
        raise InputError("odds are a queen, a rook or a knight")
    settings = {
        name: checked(terms[name].strip().lower())
        for name, checked in (("level", checked_level), ("clock", checked_clock))
        if name in terms and not (two and name == "level")
    }
    fen = (await check(terms["fen"]))["fen"] if terms.get("fen") else ""
    if fen and (ending := outcome(parse_fen(fen))):
        raise InputError(f"the game is over in that position ({ending[1]})")
    # The game in progress is put away first, so that it keeps its own level and clock.
    await link.request("new two")
    for name, value in settings.items():
        await link.request(f"set {name} {value}", quiet=True)
    if fen:
        await _start_from(link, fen, None if two else _SIDES.index(side))
    else:
        await link.request("new two" if two else f"new {side} {odds}".strip())


async def _start_from(link: Link, fen: str, side: int | None) -> None:
    if side is not None:
        await link.request("new white")  # which seats the computer
    await link.request("fen " + fen)
    if side is None:
        return
    if side and link.mirror.sensors is None:  # Real pieces are never turned unasked.
        await link.request("flip")
    if side != parse_fen(fen).turn:
        await link.request("swap")


async def rematch(link: Link) -> None:
    """The sides change, unless the game began from another position, as it does with odds."""
    game = link.mirror.game
    terms = {"opponent": "friend"}
    if "computer" in game.players:
        theirs = game.players.index("computer")
        terms = {"side": _SIDES[theirs ^ (game.start != START)]}
    await start(link, terms | {"fen": game.start if game.start != START else ""})
