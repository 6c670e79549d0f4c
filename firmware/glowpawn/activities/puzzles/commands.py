"""The command `puzzle`."""

from ...play.staging import number
from .choice import choose
from .file import THEMES
from .puzzle import Puzzle
from .record import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def puzzle(session: "Session", argument: str) -> None:
    theme = argument.lower().replace("defense", "defence")
    if theme == "mine":
        session.obey("mistakes", session.running[1] if session.running else "keyboard")
        return
    if theme == "themes":
        session.say("Themes: any " + THEMES)
        return
    current = session.find(Puzzle)
    record = current.record if current else load(session)
    if theme == "rating":
        solved, played = record["solved"], record["played"]
        session.say(f"Your puzzle rating is {record['rating']}: {solved} solved of {played}.")
        return
    theme = theme or (current.theme if current else "any")
    chosen = choose(session, record, theme)
    (current or Puzzle(session, record)).take_up(theme, chosen)


def send_rating(session: "Session", player: str) -> None:
    record = load(session, number(player or "0"))
    session.events.emit(
        "rating",
        rating=record["rating"],
        solved=record["solved"],
        played=record["played"],
        history=record["history"],
    )
