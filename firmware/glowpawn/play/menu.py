"""The one menu: what the situation offers, and then what the features declare.

An entry is a label, an action and a question to confirm first, if any. An action is a command
line, or `>` and a page. A page is a path such as `Learn/Puzzle themes`, or `=` and a setting.
"""

from ..features import rows
from ..loader import resolve
from .configure import setting_named
from .library.shelf import at_stake
from .situation import Situation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from .session import Session

    Entry = tuple[str, str, str]

LEAVING = "Leave this game?"


class Menu:
    """A person's place in the menu. `abilities` are the face's, as an entry's `needs` names them.

    `chosen` is an index into `entries`, of which the first `offered` are the situation's.
    `asking` says that the entries are the answers to a confirmation.
    """

    def __init__(self, session: "Session", abilities: str, page: str = "") -> None:
        self.session = session
        offered = [command.name for part in session.parts for command in part.commands]
        self._abilities = abilities.split() + offered
        self.trail: list[tuple[str, int]] = []  # the pages above this one
        self.open(page)

    def open(self, page: str, chosen: int = 0) -> None:
        self.page, self.title = page, page.split("/")[-1] or "Menu"
        self.entries: list[Entry] = []
        self.asking, self.chosen, self.offered = False, chosen, 0
        if page[:1] == "=":
            self._list_values(page[1:])
        elif page or self._list_situation():
            self._list_declared(page)
            for part in () if page else self.session.parts:
                self.entries += [(label, line, "") for label, line in part.entries]
        self.entries = self.entries or [("Nothing here", "", "")]
        self.chosen = min(self.chosen, len(self.entries) - 1)

    def step(self, by: int) -> None:
        self.chosen = (self.chosen + by) % len(self.entries)

    def back(self) -> bool:
        """Says whether there was a page to go back to."""
        if not self.trail:
            return False
        self.open(*self.trail.pop())
        return True

    def select(self, source: str) -> str:
        """Opens the chosen page or sets the chosen value. Else returns the line to run."""
        _, action, asks = self.entries[self.chosen]
        if asks or action[:1] == ">":
            self.trail.append((self.page, self.chosen))
        if asks:
            self.title, self.asking, self.chosen, self.offered = asks, True, 0, 0
            self.entries = [("No, play on", "", ""), ("Yes", action, "")]
        elif action[:1] == ">":
            self.open(action[1:])
        elif not action or self.page[:1] == "=":
            if action:
                self.session.run(action, source)
            self.back()
        else:
            return action
        return ""

    def _list_situation(self) -> bool:
        """Says whether the rest of the menu follows, which it does not under a question."""
        situation = Situation(self.session)
        self.entries = [(label, line, "") for label, line in situation.options()]
        self.offered = len(self.entries)
        if situation.question:
            self.chosen = max(0, situation.question[2])
        return not situation.question

    def _list_declared(self, page: str) -> None:
        session, chosen = self.session, self.session.settings.chosen
        for _, label, action, asks, needs in rows("entry", page + "\t"):
            if needs and needs not in self._abilities and chosen.get(needs, "off") == "off":
                continue
            if action[0] == "=":
                label, action = f"{label}: {session.settings[action[1:]]}", ">" + action
            if not label:  # a function fills this page
                fill: Callable[[Session], Iterable[tuple[str, str]]] = resolve(action)
                self.entries += [(text, line, "") for text, line in fill(session)]
            else:
                own = session.own_game
                needless = asks == LEAVING and not (own.refereed or at_stake(own))
                self.entries.append((label, action, "" if needless else asks))

    def _list_values(self, name: str) -> None:
        setting = setting_named(name)
        current = self.session.settings[name]
        values = setting.choices + [current] * (current not in setting.choices)
        self.title, self.chosen = setting.label, values.index(current)
        self.entries = [(setting.label_of(value), f"set {name} {value}", "") for value in values]
