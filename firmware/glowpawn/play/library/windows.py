"""What a window does because others may be saving in the same folder."""

from .filing import file_game
from .settings_file import stored_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ports import Record
    from ..events import Event
    from .keeper import Keeper


def merge_settings(session: "Keeper", values: "Record", event: "Event") -> None:
    """Of the `values` that are about to be saved, only those just changed replace stored ones."""
    changed = event.names if event.kind == "setting" else []
    stored = stored_settings(session)
    values.update({name: stored[name] for name in stored if name not in changed})


def file_at_once(session: "Keeper", record: "Record") -> None:
    """Files a game in one go, so that another window never finds half of it."""

    def file_whole() -> None:
        with session.storage:
            for _ in file_game(session, record):
                pass

    try:
        file_whole()  # This happens at each move, so the search is left alone if possible.
    except MemoryError:
        session.launch(file_whole)
