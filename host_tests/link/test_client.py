"""The computer's end of the link, against the firmware in another process."""

import asyncio
import random

import pytest

from cabled import until
from glowpawn.rules.fen import START, format_fen
from glowpawn_host.lichess.terms import moves_of
from glowpawn_host.link.client import DESKTOP, Link, LinkDown, Refused
from glowpawn_host.link.wires import SerialWire
from rig import random_game


def test_with_no_board_it_runs_the_desktop_firmware(monkeypatch, home, tmp_path):
    (tmp_path / "glowpawn.py").write_text("1/0")
    monkeypatch.chdir(tmp_path)

    async def play():
        async with Link(DESKTOP) as link:
            await link.up.wait()
            await link.request("set level 1")
            await link.request("e4")
            await until(lambda: link.mirror.game.ply == 2 and set(link.mirror.lights) != {"000000"})
            with pytest.raises(Refused, match="cannot read"):
                await link.request("what\x03\n")

    asyncio.run(play())
    assert '"ply": 2' in (home / "glowpawn-game.json").read_text()


def test_a_reset_and_a_pulled_cable_lose_nothing_and_no_line_could_overrun(cabled, monkeypatch):
    game = random_game(random.Random(1), 90)
    moves = moves_of(START, " ".join(move.uci() for move in game.move_stack))
    written, write = [], SerialWire.write
    monkeypatch.setattr(SerialWire, "write", lambda *all: (written.append(all[1]), write(*all)))
    mapping = ",".join(str(100 + led) for led in range(64))

    async def play():
        async with Link(cabled.port) as link:
            await link.up.wait()
            await link.request("new two")
            await link.send_game(START, moves, {"White": "\u00c5sa" * 26}, ":open *")
            await link.request("set led_map " + mapping)
            cabled.reset()
            await until(lambda: not link.up.is_set())
            await link.up.wait()
            cabled.unplug()
            await until(lambda: not link.up.is_set())
            with pytest.raises(LinkDown):
                await link.request("new")
            cabled.plug_in()
            await link.up.wait()
            assert format_fen(link.mirror.game.board()) == game.fen()
            assert link.mirror.game.tags["White"] == "\u00c5sa" * 26
            assert (await link.request(":settings led_map"))[0]["value"] == mapping

    asyncio.run(play())
    assert 200 < max(map(len, written)) < 260


def test_what_a_plug_in_prints_is_not_taken_for_a_reset():
    async def play():
        async with Link(DESKTOP) as link:
            await link.up.wait()
            states = []
            link.listeners.append(lambda message: message["kind"] == "link" and states.append(1))
            link._hear("error: printed by a plug-in")
            await asyncio.sleep(3)  # longer than the link waits for a message after such text
            assert link.up.is_set() and not states

    asyncio.run(play())
