"""Opens the library: notices files that an earlier release or a person has written."""

from .files import set_aside
from .finished import FINISHED_FILE
from .ledger import Ledger
from .migration import migrate
from .numbering import number_games
from .unfinished import UNFINISHED_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .keeper import Keeper

OLD_SHELF = ("glowpawn-resume.json", "glowpawn-resume-next.json")


def open_library(session: "Keeper") -> Ledger:
    """Call this while the storage is held. It costs a few looks at the folder, unless it mends."""
    storage = session.storage
    ledger = Ledger(session)
    if storage.size(UNFINISHED_FILE):
        with storage.open(UNFINISHED_FILE) as file:
            version = file.read(20).partition(b'{"format":')[2].split(b"}")[0].strip()
        if version.isdigit() and int(version) > 1:
            set_aside(session, UNFINISHED_FILE, "is from a newer release")
    if (
        ledger.size < 0
        and not _has(session, "glowpawn-games")
        and not storage.size(UNFINISHED_FILE)
    ):
        ledger.size = 0  # The library is new.
    elif ledger.size != (storage.size(FINISHED_FILE) or 0):
        number_games(session, ledger)
    shelved = any(storage.size(name) is not None for name in OLD_SHELF)
    if shelved or (storage.shared and _has(session, "window-")):
        migrate(session, ledger, OLD_SHELF)
    return ledger


def _has(session: "Keeper", prefix: str) -> bool:
    return any(name.startswith(prefix) for name in session.storage.names(""))
