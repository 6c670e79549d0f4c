"""The command that opens the link, and the requests that only a program makes over it."""

from ...play.commands.starting import set_up
from ...play.configure import all_settings, setting_named
from ...play.menu import Menu
from ...play.staging import Staged, legal_move, result, take_staged
from ...rules.errors import InputError
from ...rules.fen import format_fen, parse_fen
from ...rules.notation import square_named
from ...rules.outcome import MAX_PLIES
from ...rules.pgn.tags import keep_tag
from ...text import harmless

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def link(session: "Session", argument: str) -> None:
    if argument != "1":
        raise InputError("link is for programs, and this board speaks version 1 of it")
    if session.console:
        session.console.leaving = "remote"


def send_settings(session: "Session", names: str) -> None:
    for each in [setting_named(name) for name in names.split()] or all_settings():
        session.events.emit(
            "declared",
            name=each.name,
            value=session.settings.chosen.get(each.name, each.default),
            default=each.default,
            help=each.help,
            rule=each.rule,
            label=each.label,
            group=each.group,
            choices=each.choices,
        )


def send_menu(session: "Session", page: str) -> None:
    menu = Menu(session, "cursor", page)
    session.events.emit("menu", page=page, title=menu.title, entries=menu.entries)


def say(session: "Session", text: str) -> None:
    session.say(harmless(text))


def lift(session: "Session", text: str) -> None:
    session.events.emit("lift", square=square_named(text))


def start(session: "Session", fen: str) -> None:
    session.detach(Staged)
    session.add(Staged(format_fen(parse_fen(fen))))


def tag(session: "Session", text: str) -> None:
    staged = take_staged(session)
    name, _, value = text.partition(" ")
    keep_tag(staged.tags, name, value)
    session.add(staged)


def moves(session: "Session", text: str) -> None:
    staged = take_staged(session)
    board = parse_fen(staged.start)
    for move in staged.moves:
        board.make(move)
    for word in text.split():
        staged.moves.append(legal_move(board, word))
        board.make(staged.moves[-1])
    if len(staged.moves) > MAX_PLIES:
        raise InputError(f"a game has at most {MAX_PLIES} plies")
    session.add(staged)


def open_staged(session: "Session", text: str) -> None:
    staged = take_staged(session)
    if session.game.refereed:
        raise InputError("no other game can be opened during an online game")
    set_up(session, parse_fen(staged.start), staged.moves, result(text), staged.tags)
