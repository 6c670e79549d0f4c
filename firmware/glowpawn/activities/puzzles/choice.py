"""Chooses the next puzzle: near the player's rating, of the theme, and not a recent one."""

from ...engine.dice import Dice
from ...portable import const, now, quoted, resource
from ...rules.errors import InputError, refusal
from .file import FILE, THEMES, PuzzleFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...ports import Record

    # Its number, rating, themes, FEN, and the opponent's mistake followed by the solution.
    Chosen = tuple[int, int, str, str, list[int]]

_SPREAD = const(50)  # rating points either way
_COMPARED = const(12)  # on a sensor board, the one of this many with the fewest men is set
_OWN = const(1 << 16)  # is added to the numbers of the owner's puzzles


def choose(session: "Session", record: "Record", theme: str) -> "Chosen":
    names = THEMES.split()
    if theme != "any" and theme not in names:
        raise refusal(f"{quoted(theme)} is not a theme", "puzzle themes")
    wanted = 0 if theme == "any" else 1 << names.index(theme)
    found = None
    if session.storage.size(FILE) is not None:
        try:
            with session.storage.open(FILE) as file:
                found = _pick(session, PuzzleFile(file), _OWN, record, wanted)
        except (InputError, OSError) as error:
            cause = error if isinstance(error, InputError) else "cannot be read"
            session.warn(f"{FILE} {cause}, so this is a built-in puzzle")
    try:
        with open(resource("activities/puzzles/puzzles.bin"), "rb") as file:
            found = found or _pick(session, PuzzleFile(file), 0, record, wanted)
    except (InputError, OSError):
        raise InputError("the built-in puzzles cannot be read: install again") from None
    if not found:
        raise InputError("there is no puzzle of that theme")
    number, rating, themes, start, moves = found
    shown = " ".join([name for bit, name in enumerate(names) if themes >> bit & 1])
    return number, rating, shown, start, moves


def _pick(
    session: "Session", puzzles: PuzzleFile, first: int, record: "Record", wanted: int
) -> tuple[int, int, int, str, list[int]] | None:
    """Its number, rating, themes, FEN and moves."""
    dice = Dice((session.settings.number("seed") or now()) + record["played"])
    left = _COMPARED if session.tabletop.occupancy else 1
    recent = record["recent"]
    best = None
    for number in puzzles.near(record["rating"] + dice.roll(2 * _SPREAD) - _SPREAD):
        rating, themes, where = puzzles.entry(number)
        if themes & wanted != wanted:
            continue
        # If all are recent, the one that was set longest ago comes round again.
        age = recent.index(first + number) + 1 if first + number in recent else 0
        rank = (age, where >> 24, number, rating, themes)
        best = min(best or rank, rank)
        left -= not age
        if not left:
            break
    if not best:
        return None
    start, moves = puzzles.puzzle(best[2])
    return first + best[2], best[3], best[4], start, moves
