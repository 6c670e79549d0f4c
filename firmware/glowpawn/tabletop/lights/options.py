"""Puts the lights' settings to work."""

from ..pins import refuse_clashes
from .strip import Lights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session


def make_lights(session: "Session") -> None:
    settings = session.settings
    if session.console:  # at boot the lights come first, and what clashes with them is left out
        refuse_clashes(settings, "led_pin")
    lights = Lights(settings, session.chip, session.tabletop.lights)
    pieces = settings["view"] == "pieces" and settings["led_grid"] == "squares"
    session.tabletop.use(lights, pieces)
