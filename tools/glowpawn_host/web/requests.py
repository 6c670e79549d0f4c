"""What a page may ask of the firmware. Each takes the link and the request's text."""

from ..link.client import Link
from ..link.mirror import Message
from . import wording
from .explanations import explained

# For `choices`: the menu's page that holds what each of these commands lists.
_LISTS = {"puzzle themes": "Learn/Puzzle themes", "drill": "Learn/Endgame drills"}


async def replies(link: Link, request: str, kind: str) -> list[Message]:
    return [each for each in await link.request(request, quiet=True) if each["kind"] == kind]


async def run(link: Link, line: str) -> None:
    await link.request(line.lstrip(":"))


async def ask(link: Link, line: str) -> list[str]:
    """As `run`, but what the board says comes back to this page alone."""
    return [each["text"] for each in await replies(link, line.lstrip(":"), "say")]


async def menu(link: Link, page: str) -> Message:
    return (await replies(link, f":menu {page}".strip(), "menu"))[0]


async def settings(link: Link, names: str) -> list[Message]:
    return [explained(each) for each in await replies(link, ":settings " + names, "declared")]


async def library(link: Link, _: str) -> list[Message]:
    """Every game that is kept, the newest first."""
    return sorted(await replies(link, ":games", "listed"), key=lambda game: -game["number"])


async def games(link: Link, _: str) -> Message:
    pgn = "".join(each["text"] for each in await replies(link, ":archive", "text"))
    return {"pgn": pgn, "games": wording.archived_games(pgn)}


async def position(link: Link, number: str) -> str:
    """The men of a game in the library, as a FEN places them."""
    return str((await replies(link, ":position " + number, "position"))[0]["fen"].split()[0])


async def rating(link: Link, _: str) -> Message:
    return (await replies(link, ":rating", "rating"))[0]


async def lift(link: Link, square: str) -> None:
    await link.request(":lift " + square, quiet=True)


async def show(link: Link, text: str) -> None:
    """Writes on the board's display."""
    await link.request(":say " + text, quiet=True)


async def choices(link: Link, line: str) -> list[str]:
    """The words that may follow `puzzle` or `drill`. It serves programs written for release 1.2."""
    entries = (await menu(link, _LISTS[line]))["entries"] if line in _LISTS else []
    return [action.split()[-1] for _, action, _ in entries if action != "puzzle rating"]


async def calibrate(link: Link, line: str) -> Message:
    """Starts or answers calibration, and gives the next question. This too is for release 1.2."""
    said, situation = await ask(link, line), link.mirror.situation
    if situation["holds"] != "calibration":
        return {"text": (said or [""])[-1], "answers": [], "square": False}
    text, offered, _ = situation["question"]
    return {"text": text, "answers": [line for _, line in offered], "square": situation["typed"]}
