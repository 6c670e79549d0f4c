"""The way into a study."""

from ...play.part import Activity
from ...rules.errors import refusal
from .study import Study

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def require_own_game(session: "Session") -> None:
    """Refuses during another activity, whose game is not the player's."""
    if session.find(Activity) and not session.game.copied:
        way = "cancel" if session.command("cancel") else "done"
        raise refusal("finish what you are doing first", way)


def study_of(session: "Session") -> Study:
    """The study that is open, or a new one, which opens when it is told what to `show`."""
    require_own_game(session)
    return session.find(Study) or Study(session)
