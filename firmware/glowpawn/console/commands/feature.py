"""The console's own commands and settings."""

from ...declare import Command, Feature, Setting
from . import listing, loading, memory, modes, reports

FEATURE = Feature(
    order=30,
    commands=[
        Command("load", "read a pasted game", loading.load, long=True),
        Command("board", "print the board", modes.board, long=True, quick=True),
        Command(
            "menu [PAGE]", "list a page of the menu, with its commands", listing.menu, long=True
        ),
        Command(
            "screen",
            "the full-screen board, with cursor and menus",
            modes.screen,
            long=True,
            quick=True,
        ),
        Command(
            "terminal 256|8|none",
            "say what colours this terminal has",
            modes.terminal,
            long=True,
            quick=True,
        ),
        Command("uci", "speak UCI, for chess programs", modes.uci, quick=True),
        Command("isready", "answer readyok", modes.isready, at_once=True, quick=True),
        Command("quit", "leave (so does Ctrl-C)", modes.leave, quick=True),
        Command("mem", "show the memory in use", memory.mem, long=True, quick=True),
        Command(
            "perft N", "count the lines of play N plies long", reports.perft, long=True, quick=True
        ),
        Command("bench", "time the search", reports.bench, long=True),
        Command("about", "show the version", reports.about, long=True),
        Command(
            "help [settings]", "list the commands, or the settings", reports.show_help, long=True
        ),
    ],
    settings=[
        Setting(
            "accent",
            "amber",
            "amber, cyan, green or plain: the screen's menus",
            "amber cyan green plain",
            "Accent",
            "Screen",
            needs="screen",
        ),
        Setting(
            "pieces",
            "unicode",
            "unicode (large, if the window has room), small or letters",
            "unicode small letters",
            "Pieces",
            "Screen",
            needs="screen",
        ),
        Setting(
            "colours",
            "auto",
            "auto, 256, 8 or none",
            "auto 256 8 none",
            "Colours",
            "Screen",
            needs="screen",
        ),
    ],
)
