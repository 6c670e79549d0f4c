"""The menu for line mode, a page at a time."""

from ...features import rows
from ...play.menu import Menu
from ...portable import quoted
from ...rules.errors import refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def menu(session: "Session", argument: str) -> None:
    """A page is named by its title, in any case."""
    titled = "/" + argument.lower()
    pages = {entry[0] for entry in rows("entry") if ("/" + entry[0].lower()).endswith(titled)}
    if not pages:
        raise refusal(f"the menu has no page {quoted(argument)}", "menu")
    for label, action, _ in Menu(session, "cursor", min(pages)).entries:
        if action[:2] == ">=":
            action = f"set {action[2:]} VALUE"
        elif action[:1] == ">":
            action = "menu " + action[1:].lower()
        session.say(f"{label:<27} {action}".rstrip(), "detail")
