"""Puts the setting `turbo` to work."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def set_speed(session: "Session") -> None:
    if session.chip:
        session.chip.set_turbo(session.settings["turbo"] == "on")
