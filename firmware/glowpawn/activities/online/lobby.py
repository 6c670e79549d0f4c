"""What a program that plays online wants the table to show and to offer."""

from ...play.part import Command, Part
from ...play.view import BLUE, View
from ...rules.errors import InputError
from ...text import harmless

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...play.situation import Situation

_EDGES = (24, 31, 32, 39)  # a4, h4, a5 and h5


class Lobby(Part):
    """`choices` answer the question, if there is one, and are otherwise the menu's entries."""

    name = "lobby"

    def __init__(self, session: "Session", fields: list[str]) -> None:
        self._session = session
        self._news, self._question = fields[:2]
        self.choices = [(fields[n], "lichess " + fields[n + 1]) for n in range(2, len(fields), 2)]
        self.commands = (Command("lichess ORDER", "give Lichess an order", self._order, True),)

    def _order(self, text: str) -> None:
        self._session.events.emit("request", text=text)

    def update(self) -> None:
        console = self._session.console
        if not (console and console.linked):
            self._session.dismiss(self)

    def describe(self, situation: "Situation") -> None:
        if situation.outcome:  # Faces show no task beside one.
            situation.step = self._news.lstrip("!")
        else:
            situation.task = self._news.lstrip("!")
        if self._question:
            situation.question = (self._question, self.choices, len(self.choices) - 1)

    def paint(self, view: View) -> None:
        for square in _EDGES if view.lights and self._news[:1] == "!" else ():
            if not view.spots[square]:
                view.marks[square] = BLUE

    def close(self) -> None:
        self._session.events.emit("situation")


def show(session: "Session", text: str) -> None:
    fields = harmless(text).split("|")
    if text and (len(fields) & 1 or (fields[1] and len(fields) < 4)):
        raise InputError("that request takes news, a question, and then labels and orders")
    session.detach(Lobby)
    if text:
        session.add(Lobby(session, fields))
        session.events.emit("situation")
        session.events.emit("view")


def entries(session: "Session") -> list[tuple[str, str]]:
    lobby = session.find(Lobby)
    return lobby.choices if lobby else []
