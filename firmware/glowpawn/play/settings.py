"""The settings: their names, defaults and values."""

from ..rules.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# In the order that `set` lists them.
_DEFAULTS = (
    "level=5 "
    "movetime=5 "
    "clock=off "
    "book=on "
    "thinking=on "
    "seed=0 "
    "theme=wood "
    "accent=amber "
    "pieces=unicode "
    "colours=auto "
    "view=pieces "
    "brightness=50 "
    "power=400 "
    "led_pin=4 "
    "led_order=GRB "
    "led_layout=a1-ranks-snake "
    "led_grid=squares "
    "led_per_square=1 "
    "led_skip=0 "
    "led_row_skip=0 "
    "led_first=0 "
    "led_map=off "
    "buttons=off "
    "sensors=off "
    "sensor_layout=a1-ranks-straight "
    "sensor_active=low "
)


def names() -> list[str]:
    return [pair.split("=")[0] for pair in _DEFAULTS.split()]


class Settings:
    """Values are text. `vetoes` may refuse a change with InputError; `watchers` hear after."""

    def __init__(self) -> None:
        self.values = dict(zip(names(), [pair.split("=")[1] for pair in _DEFAULTS.split()]))
        self.revision = 0
        self.vetoes: list[Callable[[list[str]], None]] = []
        self.watchers: list[Callable[[list[str]], None]] = []

    def __getitem__(self, name: str) -> str:
        return self.values[name]

    def number(self, name: str) -> int:
        return int(self.values[name])

    def change(self, changes: dict[str, str]) -> None:
        """Makes all of the changes or none."""
        from .setting_rules import checked

        before = self.values
        values = dict(before)
        for name, text in changes.items():
            values[name] = checked(name, text)
        self.values = values
        try:
            for veto in self.vetoes:
                veto(list(changes))
        except InputError:
            self.values = before
            raise
        self.revision += 1
        for watcher in self.watchers:
            watcher(list(changes))


def wired(settings: Settings, name: str) -> tuple[str, list[int]]:
    """The kind and the pins of `buttons` or `sensors`."""
    kind, _, pins = settings[name].partition(" ")
    return kind, [int(pin) for pin in pins.split(",") if pin]
