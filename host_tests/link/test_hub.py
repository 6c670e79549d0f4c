"""The socket's requests, as a program that was written for release 1.2 makes them."""

import asyncio
from contextlib import asynccontextmanager

from glowpawn.activities.puzzles.file import THEMES
from glowpawn_host.link.client import DESKTOP, Link
from glowpawn_host.link.mirror import Mirror
from glowpawn_host.web.hub import Hub
from glowpawn_host.web.news import News


@asynccontextmanager
async def asking(port):
    async with Link(port) as link, Hub(link, "http://127.0.0.1:1") as hub:
        await link.up.wait()

        async def ask(action, text=""):
            replies = asyncio.Queue()
            hub.take(1, action, text, replies.put_nowait)
            return await replies.get()

        yield ask


def test_choices_and_a_refusal_with_its_remedies():
    async def visit():
        async with asking(DESKTOP) as ask:
            assert (await ask("choices", "puzzle themes"))["result"] == ["any", *THEMES.split()]
            assert (await ask("choices", "drill"))["result"][:3] == ["queen", "rook", "rooks"]
            await ask("run", "square")
            assert (await ask("run", "resign"))["remedies"] == ["done"]

    asyncio.run(visit())


def test_calibrate_gives_each_question_and_then_the_outcome(cabled):
    async def visit():
        async with asking(cabled.port) as ask:
            first = (await ask("calibrate", "calibrate leds"))["result"]
            assert first["answers"] == ["red", "green", "blue", "white", "none"]
            assert "What colour" in first["text"] and not first["square"]
            for answer in ("green", "red", "blue", "green", "squares"):
                asked = (await ask("calibrate", answer))["result"]
            assert asked["square"] and asked["answers"] == ["none"]
            for answer in ("a1", "b1", "h2"):
                last = (await ask("calibrate", answer))["result"]
            assert last["text"].startswith("Saved") and not (last["answers"] or last["square"])

    asyncio.run(visit())


def test_a_board_that_sends_no_situation_is_said_to_need_an_update():
    news, heard = News(Mirror()), []
    news.hear({"kind": "hello", "protocol": 1, "version": "1.1.0", "chip": True})
    news.join(heard.append)
    ((tone, text),) = next(each["notices"] for each in heard if each["kind"] == "situation")
    assert tone == "warning" and "Update it" in text
