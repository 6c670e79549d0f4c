"""Checks and changes settings, by what the index says of them."""

from ..features import row, rows
from ..loader import resolve
from ..portable import quoted, whole_number
from ..rules.errors import InputError, refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .session import Session


class Setting:
    """As `declare.Setting` describes it, with a reference in place of each function."""

    def __init__(self, fields: list[str]) -> None:
        self.name, self.default, self.help, self._rule, self.label, self.group = fields[:6]
        self.step, choices, self._naming = fields[6:9]
        lowest, dots, highest = self._rule.partition("..")
        self.rule = (int(lowest), int(highest)) if dots else None if ":" in lowest else lowest
        self.choices = choices.split()

    def checked(self, text: str) -> str:
        """A value in its standard spelling, or InputError."""
        name, rule = self.name, self.rule
        text = text.strip().lower()
        if len(text) > 400 or any(not " " <= char <= "~" for char in text):
            raise InputError(f"{name} cannot be {quoted(text)}")
        synonyms = {"true": "on", "yes": "on", "false": "off", "no": "off"}
        text = synonyms.get(text, text).replace("color", "colour")
        if isinstance(rule, str):
            if text not in rule.split():
                raise InputError(f"{name} is one of: {rule}")
            return text
        if rule:
            number = whole_number(text)
            if number is None or not rule[0] <= number <= rule[1]:
                raise InputError(f"{name} is a whole number from {rule[0]} to {rule[1]}")
            return str(number)
        return str(resolve(self._rule)(text))

    def label_of(self, value: str) -> str:
        return str(resolve(self._naming)(value)) if self._naming else value


def apply(session: "Session", step: str) -> None:
    """Puts the values of the settings that share this step to work."""
    session.launch(lambda: run_step(session, step))


def run_step(session: "Session", step: str) -> None:
    function: Callable[[Session], None] = resolve(step)
    function(session)


def all_settings() -> "Iterator[Setting]":
    for fields in rows("setting"):
        yield Setting(fields)


def declared(name: str) -> Setting | None:
    fields = row("setting", name)
    return Setting(fields) if fields else None


def setting_named(name: str) -> Setting:
    setting = declared(name)
    if setting is None:
        raise refusal(f"there is no setting {quoted(name)}", "set")
    return setting


def change(session: "Session", changes: dict[str, str]) -> None:
    """Makes all of the changes or none."""
    before = session.settings.chosen
    chosen, steps, done = dict(before), [], 0
    for name in changes:
        setting = setting_named(name)
        chosen[name] = setting.checked(changes[name])
        if setting.step and setting.step not in steps:
            steps.append(setting.step)
    try:
        session.settings.chosen = chosen
        for step in steps:
            apply(session, step)
            done += 1
    except Exception as error:
        session.settings.chosen = before
        for step in steps[:done]:
            apply(session, step)
        if isinstance(error, (ValueError, OSError)):
            raise InputError(str(error)) from None
        raise
    session.events.emit("setting", names=list(changes))
