"""The command `train`, and the request by which a program installs a repertoire."""

from ...rules.errors import InputError
from ...rules.spot import COLOUR_NAMES
from .repertoire import file_of, named, repertoires
from .schedule import Schedule
from .trainer import Trainer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session

_DRAFT = "glowpawn-repertoire.tmp"
_LEAST_FREE = 48 << 10  # bytes of flash, which are left for games


def train(session: "Session", argument: str) -> None:
    if argument:
        Trainer(session, named(session, argument.lower())).go_on()
    elif not session.hand_over("train"):
        for each in repertoires(session):
            schedule = Schedule(session, each)
            try:
                schedule.next_line()
            except InputError as error:
                session.warn(str(error))
                continue
            known = f"{schedule.known} of {schedule.count} lines known"
            text = f"{each.name:<11} {each.title}, as {COLOUR_NAMES[each.side]}: {known}"
            session.say(text, "detail")


def choices(session: "Session") -> list[tuple[str, str]]:
    return [(each.title[:19], "train " + each.name) for each in repertoires(session)]


def receive(session: "Session", text: str) -> None:
    """The lines go to a draft, so the file is wholly old or wholly new."""
    step, _, rest = text.partition(" ")
    storage = session.storage
    try:
        if step == "begin":
            storage.write(_DRAFT, [b"Format: 1\n"])
        elif step == "remove":
            if storage.size(file_of(rest)) is None:
                raise InputError("no repertoire of that name was installed")
            storage.remove(file_of(rest))
        elif step not in ("add", "keep") or not storage.size(_DRAFT):
            raise InputError("a repertoire goes by begin, add and keep, or else remove")
        elif step == "keep":
            storage.rename(_DRAFT, file_of(rest))
        elif (storage.free() or 0) < _LEAST_FREE and storage.free() is not None:
            storage.remove(_DRAFT)
            raise InputError("the flash has no room for that repertoire")
        else:
            list(storage.appending(_DRAFT, rest.encode() + b"\n", ()))
    except OSError as error:
        raise InputError(f"cannot store the repertoire: storage error {error.errno}") from None
