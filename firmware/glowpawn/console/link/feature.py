"""The link. docs/link.md describes the requests."""

from ...declare import Command, Feature
from . import requests

FEATURE = Feature(
    order=70,
    commands=[
        Command(
            "link 1",
            "speak to a program, such as glowpawn web",
            requests.link,
            at_once=True,
            long=True,
            quick=True,
        )
    ],
    requests=[
        Command(
            "settings [NAME ...]", "send their declarations", requests.send_settings, quick=True
        ),
        Command("menu [PAGE]", "send a page of the menu", requests.send_menu, quick=True),
        Command("say TEXT", "say the text", requests.say, quick=True),
        Command("lift SQUARE", "a man has been picked up there", requests.lift, quick=True),
        Command("start FEN", "begin to stage a game", requests.start, quick=True),
        Command("tag NAME VALUE", "add a tag to the staged game", requests.tag, quick=True),
        Command("moves MOVE ...", "add moves to the staged game", requests.moves, quick=True),
        Command("open RESULT", "open the staged game", requests.open_staged),
    ],
)
