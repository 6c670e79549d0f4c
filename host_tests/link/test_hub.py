"""The socket's requests, as a program that was written for release 1.2 makes them."""

import asyncio
import json
from contextlib import asynccontextmanager

from glowpawn.activities.puzzles.file import THEMES
from glowpawn_host.board.ports import connect
from glowpawn_host.link.client import DESKTOP, Link
from glowpawn_host.link.mirror import Mirror
from glowpawn_host.web import installer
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


def test_twenty_installs_in_a_row_each_find_the_port_free(cabled, monkeypatch):
    def install(port, **_):
        with connect(port):  # It takes the port's lock, as a real install does.
            installed.append(port)

    async def visit():
        async with asking(cabled.port) as ask:
            for _ in range(20):
                assert "error" not in await ask("install", cabled.port)
                await asyncio.sleep(0.05)  # The link is reading again by then.

    installed = []
    monkeypatch.setattr(installer, "install", install)
    asyncio.run(visit())
    assert len(installed) == 20


def test_terms_that_are_refused_change_nothing():
    async def visit():
        async with asking(DESKTOP) as ask:
            await ask("run", "new two")
            await ask("run", "d4")
            for terms, cause in (
                ('{"level": "easy"}', "level is"),
                ('{"level": "1", "clock": "0"}', "clock is"),
                ('{"odds": "king"}', "odds are"),
                ('{"fen": "4k3/8/8/8/8/8/8/4K2R w Q"}', "O-O-O is impossible"),
                ('{"fen": "4k3/8/8/8/8/8/8/4K3 w"}', "game is over"),
                ("[", "not a request"),
            ):
                assert cause in (await ask("start", terms))["error"]
            assert (await ask("ask", "set level"))["result"] == ["level 5"]
            assert "/3P4/" in (await ask("ask", "fen"))["result"][0]

    asyncio.run(visit())


def test_an_analysis_from_a_newer_release_is_set_aside_and_later_preferences_are_kept(home):
    async def visit():
        async with asking(DESKTOP) as ask:
            await ask("tree", '{"do": "play", "with": "e4"}')
            await ask("prefer", '{"sound": false}')

    home.mkdir()
    (home / "analysis.pgn").write_text("%format 2\n1. d4 *")
    (home / "page.json").write_text('{"format": 2, "later": 1}')
    asyncio.run(visit())
    assert (home / "analysis.pgn").read_text().startswith("%format 1 changed\n")
    assert [x.read_text() for x in home.glob("analysis*") if x.suffix != ".pgn"] == [
        "%format 2\n1. d4 *"
    ]
    assert json.loads((home / "page.json").read_text()) == {"format": 2, "later": 1, "sound": False}


def test_an_analysis_that_cannot_be_read_is_not_written_over(home):
    async def visit():
        async with asking(DESKTOP) as ask:
            await ask("tree", '{"do": "play", "with": "e4"}')

    (home / "analysis.pgn" / "inside").mkdir(parents=True)
    asyncio.run(visit())
    assert "1. e4" in (home / "analysis.pgn").read_text()
    assert (home / "analysis.pgn.kept1" / "inside").exists()
