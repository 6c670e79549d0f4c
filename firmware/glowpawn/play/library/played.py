"""The PGN tags of a saved game: who played it, at what level, with what clock, and when."""

from ...rules.pgn.roster import export_tags
from ..time_control import clock_tags
from .personal import SIDES_TAG
from .record import record_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ports import Record
    from ..session import Session

_EVENT = "Glowpawn game"


def printed_tags(session: "Session") -> list[tuple[str, str]]:
    """Those of the player's game, unless an activity has a position of its own on the board."""
    game = session.game
    if game.copied or game is session.own_game:
        return played_tags(record_of(session.own_game), session.settings["level"])
    return export_tags(game.start, game.ending.result if game.ending else "*", {})


def played_tags(record: "Record", level: str) -> list[tuple[str, str]]:
    """In the order of export. `level` stands in until the computer has played at one."""
    kept, ending, tags = record["kept"], record["ending"], dict(record["tags"])
    played = "date" in kept
    ours = not tags or (played and tags.get("Event") == _EVENT)
    if ours:
        tags = {name: tags[name] for name in tags if not name.endswith("TimeControl")}
        tags["Event"] = _EVENT
    seated, numbers = kept.get("players"), []
    for colour, side in enumerate(("White", "Black")):
        computer, place = record["computer"] >> colour & 1, 0 if record["computer"] else colour
        if seated:  # A guest's side counts as the host's.
            numbers.append("0" if computer else str(seated[min(place, len(seated) - 1)][0]))
        if computer and (ours or (played and "rated" in kept)):
            tags[side] = "Glowpawn level " + kept.get("level", level).split()[-1]
        elif ours and seated:
            tags[side] = seated[place][1] if place < len(seated) else "Guest"
        elif ours:
            tags[side] = "Player"
    if seated:
        tags[SIDES_TAG] = " ".join(numbers)
    if kept.get("assisted"):
        tags["GlowpawnAssist"] = ("", "White", "Black", "Both")[kept["assisted"]]
    if (ours or played) and record["clock"] != "off":
        tags.update(clock_tags(record["clock"]))
    if kept.get("date"):
        tags["Date"] = kept["date"]
    if ending and ending.on_time:
        tags["Termination"] = "time forfeit"
    return export_tags(record["start"], ending.result if ending else "*", tags)
