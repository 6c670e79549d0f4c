"""The one way in which news travels."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Literal, TypeAlias

    EventKind: TypeAlias = Literal[
        "new",  # another game is on the board; with `returned`, the player's own is back
        "move",  # move, san, side, captured (a spot, or 0), source
        "check",  # side, which is in check; it follows the move
        "ending",  # the game has just ended, and `game.ending` says how
        "rewind",  # undo or redo
        "arrange",  # real pieces should be guided to the position that has just been set
        "players",  # who plays, or with what clock
        "flip",
        "clock",  # side, whose time shows another second
        "setting",  # names
        "view",  # a mark, the cursor or a part's painting has changed; perhaps only `considering`
        "situation",  # a part would describe it otherwise now
        "thought",  # text: the computer's line of thinking
        "say",  # text, tone, and perhaps a `brief` form of the text
        "refusal",  # text, source, remedies
        "progress",  # done, total, and text: what is being done
        "refresh",  # an event may have been lost, as when memory ran short: look at the game again
        "lift",  # square: a man has been picked up there
        "tone",  # hz, ms
        # docs/link.md gives the facts of the rest, which are for programs.
        "request",
        "task",
        "reviewed",
        "review",
        "wanted",
        "analysis",
        "study",
        "coach",
        "hint",
        "declared",
        "menu",
        "text",
        "listed",
        "position",
        "rating",
        "seated",
        "player",
        "lesson",
        "assist",
    ]
    Tone: TypeAlias = Literal[
        "remark",
        "warning",
        "task",  # it puts the situation into words, and line mode adds what can be typed next
        "detail",  # one of many lines, for a face that scrolls
    ]

OWN = "game"  # `whose`, for the player's own game
# After one of these the board may hold another position.
POSITION_KINDS = ("move", "new", "rewind", "refresh")


class Event:
    """Its facts are attributes, and depend on its `kind`. `whose` is its game's `owner`."""

    returned = False
    considering = 0

    if TYPE_CHECKING:
        kind: EventKind
        whose: str
        move: int
        san: str
        side: int
        captured: int
        source: str
        text: str
        tone: Tone
        brief: str
        remedies: Sequence[str]
        names: list[str]
        state: str
        done: int
        total: int
        task: str
        square: int
        hz: int
        ms: int


class Events:
    """`listeners` hear each event at once, in their order. They must not change the game."""

    def __init__(self) -> None:
        self.listeners: list[Callable[[Event], None]] = []
        self.whose = OWN  # the owner of the game that is on the board

    def emit(self, kind: "EventKind", **facts: object) -> None:
        event = Event()
        event.kind, event.whose = kind, self.whose
        for name in facts:
            setattr(event, name, facts[name])
        for listener in self.listeners:
            listener(event)

    def say(self, text: str, tone: "Tone" = "remark", brief: str = "") -> None:
        self.emit("say", text=text, tone=tone, brief=brief)

    def warn(self, text: str) -> None:
        self.say("warning: " + text, "warning")
