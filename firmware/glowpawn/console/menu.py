"""The screen's menus."""

from ..engine.levels import TOP
from ..play.session import Session
from ..rules.fen import START
from .canvas import Canvas

_PAGES = {
    "title": "Continue,Play the computer,Two players,Watch a demo,Settings,Credits,Line mode,Quit",
    "Play the computer": "Start,side,level,clock,Back",
    "Settings": "level,clock,book,thinking,theme,accent,pieces,colours,view,brightness,Back",
    "Credits": "Back",
}
_STARTS = {"Two players": "two", "Watch a demo": "demo"}
_CHOICES = {
    "side": "white black",
    "level": " ".join([str(level) for level in range(TOP + 1)]),
    "clock": "off 1+0 3+2 5+3 10+5 15+10 30+20",
    "brightness": "10 20 30 40 50 60 70 80 90 100",
}
_FIRST_ROW = 6
_COLUMN = 8


class Menu:
    """Entries in lower case are values, which left and right change."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._side = "white"
        self._page = "title"
        self._index = 0 if session.game.ply or session.game.start != START else 1

    def key(self, key: str, row: int) -> str:
        """Returns where to go, if anywhere: `game`, `lines` or `quit`."""
        entries = _PAGES[self._page].split(",")
        if key == "click":
            if not 0 <= row - _FIRST_ROW < len(entries):
                return ""
            self._index, key = row - _FIRST_ROW, "enter"
        chosen = entries[self._index]
        if key in ("up", "down"):
            self._index = (self._index + (1 if key == "down" else -1)) % len(entries)
        elif key in ("escape", "q") or (key == "enter" and chosen == "Back"):
            if self._page == "title":
                return "game" if key == "escape" else "quit"
            self._page, self._index = "title", _PAGES["title"].split(",").index(self._page)
        elif chosen[0] >= "a":
            if key in ("left", "right", "enter"):
                self._change(chosen, -1 if key == "left" else 1)
        elif key == "enter":
            return self._choose(chosen)
        return ""

    def _choose(self, chosen: str) -> str:
        if chosen in _PAGES:
            self._page, self._index = chosen, 0
            return ""
        if chosen == "Start" or chosen in _STARTS:
            self.session.new_game(_STARTS.get(chosen, self._side))
        return {"Line mode": "lines", "Quit": "quit"}.get(chosen, "game")

    def _value(self, name: str) -> str:
        return self._side if name == "side" else self.session.settings[name]

    def _change(self, name: str, step: int) -> None:
        from ..play.setting_rules import RULES

        choices = (_CHOICES.get(name) or str(RULES[name])).split()
        value = self._value(name)
        value = choices[(choices.index(value) + step) % len(choices) if value in choices else 0]
        if name == "side":
            self._side = value
        else:
            self.session.settings.change({name: value})

    def draw(self, canvas: Canvas, message: str) -> None:
        accent = canvas.style.accent
        canvas.text(2, _COLUMN, "G L O W P A W N", accent)
        canvas.text(4, _COLUMN, "A chess computer" if self._page == "title" else self._page)
        lines = [
            f"{name:<12}< {self._value(name)} >" if name[0] >= "a" else name
            for name in _PAGES[self._page].split(",")
        ]
        if self._page == "Credits":
            from .pages import page

            lines += [""] + list(page("credits"))
        for index in range(11):
            here = index == self._index
            text = ("> " if here else "  ") + lines[index] if index < len(lines) else ""
            canvas.text(_FIRST_ROW + index, _COLUMN, text, accent if here else "")
        canvas.text(18, _COLUMN, "Arrows or WASD move and change, Enter chooses, Esc goes back")
        canvas.text(20, _COLUMN, message)
