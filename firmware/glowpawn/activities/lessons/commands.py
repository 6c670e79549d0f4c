"""The command `learn`, and the lists of lessons."""

from ...play.staging import number
from ...rules.errors import InputError
from .course import course, named
from .lesson import Lesson
from .progress import earned, is_done, summary
from .verifying import verify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def learn(session: "Session", argument: str) -> None:
    name = argument.lower()
    if not name and session.hand_over("learn"):
        return
    if name == "verify":
        verify(session)
    elif not name:
        stars = earned(session)
        for name, title, _ in course(session):
            session.say(f"{name:<11}{title:<28}{summary(stars.get(name, ''))}".rstrip(), "detail")
    else:
        if name == "next":
            stars = earned(session)
            left = [each for each in course(session) if not is_done(stars.get(each[0], ""))]
            if not left:
                raise InputError("you have done every lesson")
        listing = left[0] if name == "next" else named(session, name)
        (session.find(Lesson) or Lesson(session)).take_up(listing)


def choices(session: "Session") -> list[tuple[str, str]]:
    stars = earned(session)
    return [("Next lesson", "learn next")] + [
        (title[:17] + " *" * is_done(stars.get(name, "")), "learn " + name)
        for name, title, _ in course(session)
    ]


def send_course(session: "Session", player: str) -> None:
    stars = earned(session, number(player or "0"))
    for name, title, _ in course(session):
        session.events.emit("lesson", name=name, title=title, stars=stars.get(name, ""))
