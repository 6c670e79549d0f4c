"""The link, the page and an online game on the chips."""

import json

import chess
import pytest
from playwright.sync_api import expect

from glowpawn_host.lichess import tokens
from lab.chips.emulated import PROMPT
from lab.pictures.browser import chromium, opened
from lab.servers.lichess import TOKEN, Lichess
from lab.servers.loops import entered
from rig import program

pytestmark = pytest.mark.timeout(1800)


def ask(chip, text):
    chip.send(f"@1 {text}\n")
    lines = chip.expect(r'"kind":"done".*\n').splitlines()
    return {each["kind"]: each for each in (json.loads(line[1:]) for line in lines if line)}


def test_an_online_game_keeps_fair_play_across_a_power_cut(power_on, name):
    chip = power_on(name)
    chip.expect(PROMPT)
    chip.send("link 1\n")
    chip.expect(r'"kind":"view".*\n')
    game = (":start " + chess.STARTING_FEN, ":tag White \u00c5sa", ":moves e2e4", ":online g 1 5+3")
    for text in (":settings", *game, "e5", ":play 2 g1f3", ":times 1000 290000 1"):
        heard = ask(chip, text)
        assert heard["done"]["ok"], heard
    assert heard["clock"]["left"][0] == 1000
    chip.power_cycle()
    assert "An online game is in progress" in chip.expect(PROMPT)
    assert "fair play" in chip.command("hint")
    chip.send("link 1\n")
    assert '"online":"g"' in chip.expect(r'"kind":"view".*\n')
    assert ask(chip, ":finish 0-1 resignation")["game"]["tags"] == {"White": "\u00c5sa"}
    assert "text" in ask(chip, ":archive") and ask(chip, "new")["done"]["ok"]


def test_the_page_plays_through_an_esp32s_serial_port(power_on, monkeypatch, tmp_path):
    monkeypatch.setenv("GLOWPAWN_HOME", str(tmp_path))
    chip = power_on("esp32", level="1")
    chip.expect(PROMPT)
    with (
        chromium(program("chromium")) as browser,
        entered(Lichess()) as (server, call),
        chip.serial_port() as port,
        opened(browser, port, server.url, seconds=600) as page,
    ):

        def play(origin, target):
            page.locator(f'#board .movable[data-square="{origin}"]').click()
            page.locator(f'#board [data-square="{target}"]').click()

        play("e2", "e4")
        expect(page.locator("#moves button")).to_have_count(2)
        tokens.save(server.url, TOKEN)
        page.get_by_role("button", name="Connect to Lichess").click()
        expect(page.locator("#account")).to_have_text("Alice")
        call(server.challenge)
        page.get_by_role("button", name="Accept").click()
        expect(page.locator("#far .name")).to_have_text("Bob")
        call(server.play, "d2d4")
        play("g8", "f6")
        while len(server.game.moves) < 2:
            page.wait_for_timeout(100)
        call(server.end, "resign", 1)
        expect(page.locator("#status")).to_have_text("0-1 resignation")
        page.get_by_role("link", name="Learn").click()
        expect(page.locator("#games")).to_contain_text("Alice, 0-1")
    assert b"1. d4 Nf6 0-1" in chip.files()["glowpawn-games.pgn"]
