"""The values that each setting accepts."""

from ..portable import quoted, whole_number
from ..rules.errors import InputError
from .clock import parse_control

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Rule = str | tuple[int, int] | Callable[[str], str]

_SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off", "colorblind": "colourblind"}
_PIN_COUNTS = {"five": 5, "joystick": 3, "matrix": 16, "595": 11, "165": 3}


def _clock(text: str) -> str:
    parse_control(text)
    return text.replace(" ", "")


def _order(text: str) -> str:
    if "".join(sorted(text)) not in ("bgr", "bgrw"):
        raise InputError("led_order is an order of R, G, B and perhaps W, such as GRB or GRBW")
    return text.upper()


def _layout(text: str) -> str:
    parts = text.split("-")
    choices = (("a1", "h1", "a8", "h8"), ("ranks", "files"), ("snake", "straight"))
    if len(parts) != 3 or any(part not in allowed for part, allowed in zip(parts, choices)):
        raise InputError("a layout is <a1|h1|a8|h8>-<ranks|files>-<snake|straight>")
    return text


def _numbers(parts: list[str], count: int, highest: int, what: str) -> str:
    numbers = [whole_number(part) for part in parts]
    if len(numbers) != count or any(number is None or number > highest for number in numbers):
        raise InputError(f"{what} takes {count} numbers from 0 to {highest}")
    if len(set(numbers)) != count:
        raise InputError(f"{what} has the same number twice")
    return ",".join([str(number) for number in numbers])


def _map(text: str) -> str:
    return text if text == "off" else _numbers(text.replace(",", " ").split(), 64, 1023, "led_map")


def _wired(text: str, kinds: tuple[str, ...]) -> str:
    if text == "off":
        return text
    kind, *pins = text.replace(",", " ").split() or [""]
    if kind not in kinds:
        raise InputError("that is off, or " + " or ".join(kinds) + " and then the pins")
    return kind + " " + _numbers(pins, _PIN_COUNTS[kind], 54, kind)


# One of some words, a range, or what a function lets by.
RULES: "dict[str, Rule]" = {
    "level": (0, 10),
    "movetime": (1, 3600),
    "clock": _clock,
    "book": "on off",
    "thinking": "on off",
    "seed": (0, 999999),
    "theme": "wood ocean forest colourblind",
    "accent": "amber cyan green plain",
    "pieces": "unicode letters",
    "colours": "auto 256 8 none",
    "view": "pieces guide",
    "brightness": (0, 100),
    "power": (100, 20000),
    "led_pin": (0, 54),
    "led_order": _order,
    "led_layout": _layout,
    "led_grid": "squares corners",
    "led_per_square": (1, 8),
    "led_skip": (0, 8),
    "led_row_skip": (0, 16),
    "led_first": (0, 16),
    "led_map": _map,
    "buttons": lambda text: _wired(text, ("five", "joystick")),
    "sensors": lambda text: _wired(text, ("matrix", "595", "165")),
    "sensor_layout": _layout,
    "sensor_active": "low high",
}


def known(name: str) -> str:
    if name not in RULES:
        raise InputError(f"there is no setting {quoted(name)}: type set for the list")
    return name


def checked(name: str, text: str) -> str:
    """A value in its standard spelling, or InputError."""
    rule = RULES[known(name)]
    text = text.strip().lower()
    if len(text) > 400 or any(not " " <= char <= "~" for char in text):
        raise InputError(f"{name} cannot be {quoted(text)}")
    text = _SYNONYMS.get(text, text)
    if isinstance(rule, str):
        if text not in rule.split():
            raise InputError(f"{name} is one of: {rule}")
        return text
    if isinstance(rule, tuple):
        number = whole_number(text)
        if number is None or not rule[0] <= number <= rule[1]:
            raise InputError(f"{name} is a whole number from {rule[0]} to {rule[1]}")
        return str(number)
    return rule(text)
