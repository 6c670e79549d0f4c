"""The commands that choose, add, rename and list the players."""

from ...portable import quoted
from ...rules.errors import InputError, refusal
from ..commands.starting import new
from ..part import Activity
from .roster import Roster, checked_name, seat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..session import Session


def player(session: "Session", argument: str) -> None:
    if not argument:
        _list(session)
        return
    before = [number for number, _ in session.seated] or [1]
    with session.storage:
        roster = Roster(session)
        known = len(roster.names)
        number = roster.admit(checked_name(argument))
        roster.seated = [number]
        _keep(roster)
    _sit_down(session, roster, "white" if before != [number] and session.own_game.moves else "")
    text = "is a new player." if known else "is the first player, and has all that is stored."
    session.say(f"{roster.names[number - 1]} {text if number > known else 'is at the board.'}")


def versus(session: "Session", argument: str) -> None:
    seated = [number for number, _ in session.seated]
    if not (seated and argument):
        raise refusal("choose White first, and then name Black", "player NAME", "versus NAME")
    with session.storage:
        roster = Roster(session)
        white = roster.admit(session.seated[0][1])
        black = roster.admit(checked_name(argument))
        if black == white and len(seated) < 2:
            raise InputError("name another player, to have Black")
        roster.seated = [roster.admit(session.seated[1][1]) if black == white else white, black]
        _keep(roster)
    _sit_down(session, roster, "two")
    session.say(f"{session.seated[0][1]} has White, and {session.seated[1][1]} has Black.")


def rename(session: "Session", argument: str) -> None:
    name = checked_name(argument)
    if not session.seated:
        raise refusal("no player has been chosen", "player NAME")
    with session.storage:
        roster = Roster(session)
        roster.seated = [roster.admit(known) for _, known in session.seated]
        if roster.find(name) not in (0, roster.seated[0]):
            raise InputError(f"there is a player {quoted(name)} already")
        roster.names[roster.seated[0] - 1] = name
        _keep(roster)
    seat(session, roster)
    session.say(name + " is at the board.")


def retire(session: "Session", argument: str) -> None:
    name = checked_name(argument)
    with session.storage:
        roster = Roster(session)
        number = roster.named(name)
        if number in roster.seated + [each for each, _ in session.seated]:
            raise refusal("that player is at the board: choose another first", "player NAME")
        roster.retired.append(number)
        _keep(roster)
    session.events.emit("seated", names=[name for _, name in session.seated])
    session.say(name + " is off the list. Adding that name again brings everything back.")


def _keep(roster: Roster) -> None:
    if not roster.save():
        raise InputError("the players could not be saved, so nothing has changed")


def _sit_down(session: "Session", roster: Roster, game: str) -> None:
    """`game` is the kind of new game to start, if any. The last one goes into the library."""
    session.detach(Activity)
    seat(session, roster)
    if game:
        new(session, game)


def _list(session: "Session") -> None:
    present, seated = Roster(session).present(), [number for number, _ in session.seated]
    if not present:
        raise refusal("there are no players yet", "player NAME")
    for number, name in present:
        session.say(name + "  (at the board)" * (number in seated), "detail")


def send_players(session: "Session", _: str) -> None:
    seated = [number for number, _ in session.seated]
    for number, name in Roster(session).present():
        place = seated.index(number) if number in seated else None
        session.events.emit("player", number=number, name=name, seat=place)


def choices(session: "Session") -> list[tuple[str, str]]:
    """For the menu, where no name can be written."""
    roster = Roster(session)
    entries = [(name[:19], "player " + name) for _, name in roster.present()]
    for _, name in roster.present() if session.seated else ():
        if name != session.seated[0][1]:
            entries.append((("Play " + name)[:19], "versus " + name))
    return entries + [("New player", f"player Player {len(roster.names) + 1}")]
