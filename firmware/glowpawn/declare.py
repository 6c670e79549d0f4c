"""What a feature's `feature.py` declares. `make index` turns that into the rows of index.txt.

Neither this module nor any `feature.py` goes on a board. A function that is declared must stand at
the top level of its module, since the index refers to it by name.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from .play.part import Part
from .play.session import Session


@dataclass(frozen=True)
class Command:
    """Its row is the name, `usage`, `help`, the flags' initials, `action` and what it displaces."""

    usage: str  # the name, then what may follow it
    help: str
    action: Callable[[Session, str], None]  # refuses by raising InputError, before any change
    at_once: bool = False  # it does not wait for the computer's move
    long: bool = False  # it prints pages or changes the mode, so the screen hands it to line mode
    quick: bool = False  # it is a small job, and what the computer has thought so far is kept


@dataclass(frozen=True)
class Setting:
    """Its row is these fields, in order. A rule or `apply` refuses by raising ValueError."""

    name: str
    default: str
    help: str
    # Words to choose from, a range, or a function that gives a value's standard spelling.
    rule: str | tuple[int, int] | Callable[[str], str]
    label: str
    group: str  # its page under Settings. The menu leaves out WIRING
    # Puts the value to work: after each change, and at the start unless it is the default.
    apply: Callable[[Session], None] | None = None
    choices: str = ""  # what a menu offers, if the rule is not words
    naming: Callable[[str], str] | None = None  # gives a value's label
    needs: str = ""  # as for an entry


@dataclass(frozen=True)
class Entry:
    """A line of the menu. Its row is these fields, in order."""

    page: str  # such as "Learn/Puzzle themes"; pages exist by being named
    label: str  # at most 19 characters, for the display
    # A command line; `=` and a setting; `>` and a page, to give that its place; or a function
    # that fills a page with labels and command lines.
    action: str | Callable[[Session], Iterable[tuple[str, str]]]
    asks: str = ""  # a question to confirm first. LEAVING is asked only in an unfinished game
    # A setting that must not be off, a command that a part must offer, or `cursor` or `screen` for
    # such a face.
    needs: str = ""


@dataclass(frozen=True)
class Start:
    """A step at power-on, once the saved game is back. Its row is these fields, in order."""

    what: str  # names it in a warning
    step: Callable[[Session], None]
    file: str = ""  # it runs only if this stored file exists


@dataclass(frozen=True)
class Feature:
    commands: Sequence[Command] = ()
    requests: Sequence[Command] = ()  # commands that only a program sends, over the link
    settings: Sequence[Setting] = ()
    menu: Sequence[Entry] = ()
    starts: Sequence[Start] = ()
    # Parts of these types leave when one of its commands first attaches a part, so a command that
    # is refused displaces nothing. An activity always takes the place of another.
    displaces: Sequence[type[Part]] = ()
    order: int = 50  # its place in `help` and in the menu, lowest first


WIRING = "Wiring"
