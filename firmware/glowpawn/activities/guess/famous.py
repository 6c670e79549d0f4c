"""The famous games that are built in."""

from array import array

from ...play.commands.starting import set_up
from ...portable import quoted
from ...rules.board import Board
from ...rules.errors import refusal
from ...rules.notation import exact_move
from ..sheet import Sheet, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_FILE = "activities/guess/famous.txt"


def titles(session: "Session") -> list[tuple[str, str]]:
    with Sheet(session, _FILE, b"g") as sheet:
        return [heading(value) for _, _, value in sheet]


def game_named(session: "Session", name: str) -> "tuple[dict[str, str], array[int]]":
    """Its facts, by their keys in the file, and its moves."""
    facts: dict[str, str] = {}
    with Sheet(session, _FILE, b"g") as sheet:
        for _, key, value in sheet:
            if key == "game" and facts:
                break
            if facts or heading(value)[0] == name:
                sheet.only, facts[key] = b"", value
    if not facts:
        raise refusal(f"there is no famous game {quoted(name)}", "famous")
    board, moves = Board(), array("H")
    for word in facts.pop("moves").split():
        moves.append(exact_move(board, word))
        board.make(moves[-1])
    return facts, moves


def famous(session: "Session", argument: str) -> None:
    if argument:
        facts, moves = game_named(session, argument.lower())
        tags = {key: facts[key.lower()] for key in ("White", "Black", "Site")}
        tags["Event"], tags["Date"] = heading(facts["game"])[1], facts["year"] + ".??.??"
        set_up(session, Board(), moves, facts["result"], tags)
        session.say(facts["note"])
    elif not session.hand_over("famous"):
        with Sheet(session, _FILE, b"gwby") as sheet:
            values = [value for _, _, value in sheet]
        for at in range(0, len(values), 4):
            game, white, black, year = values[at : at + 4]
            session.say(f"{heading(game)[0]:<11}{white} - {black}, {year}", "detail")


def choices(session: "Session") -> list[tuple[str, str]]:
    own = [
        ("This game as " + side[:1].upper() + side[1:], "guess " + side)
        for side in ("white", "black")
    ]
    return [(title, "guess " + name) for name, title in titles(session)] + own
