"""The guided path from a bare board to a first game, and the settings."""

import re
from contextlib import nullcontext

from playwright.sync_api import expect

from cabled import MATRIX
from glowpawn.play.configure import all_settings
from glowpawn_host.board import install
from glowpawn_host.web import installer
from glowpawn_host.web.explanations import EXPLANATIONS
from host.test_install import Board

UF2 = (b"UF2\nWQ]\x9e" + bytes(504)) * 2


def step(you, name):
    you.use(you("#path button").filter(has_text=name))
    you.sees("#path [aria-current]", name)


def test_a_bare_pico_is_found_given_micropython_and_installed(cabled, visit, monkeypatch, tmp_path):
    plugged = {"drive": None, "ports": {}}
    monkeypatch.setattr(installer, "bootloader_drive", lambda: plugged["drive"])
    monkeypatch.setattr(installer, "doubtful_ports", lambda: plugged["ports"])
    monkeypatch.setattr(installer, "micropython_ports", list)
    you = visit()
    you.tab("Build")
    you.sees("#finding", "No board is plugged in")
    plugged["drive"] = str(tmp_path)
    you.sees("#finding", "A Pico is waiting for MicroPython")
    you.press("Next step")
    for contents, words in ((b"<html>", "not a whole .uf2 file"), (UF2, "MicroPython is copied")):
        (tmp_path / "download.uf2").write_bytes(contents)
        you("#uf2").set_input_files(tmp_path / "download.uf2")
        you.sees("#toast", words)
    assert (tmp_path / "micropython.uf2").read_bytes() == UF2
    plugged.update(drive=None, ports={cabled.port: "a bridge"})
    you = visit()
    you.tab("Build")
    you.sees("#path [aria-current]", "MicroPython")
    you.press("Use a bridge")
    you.sees("#python", "The board has MicroPython")
    you.press("Next step")
    with Board(tmp_path / "chip") as chip:  # MicroPython's unix port takes the files
        monkeypatch.setattr(install, "connect", lambda _: nullcontext(chip))
        for name in ("enter_repl", "reset"):
            monkeypatch.setattr(install, name, lambda _: None)
        you.press("Install or update")
        expect(you("#install-news")).to_contain_text("Wrote and verified", timeout=200_000)
    assert you("#installing").evaluate("bar => bar.value === bar.max && bar.max > 1e4")
    assert (tmp_path / "chip" / "glowpawn" / "modules.pack").exists()
    you.sees("#version", "The board runs Glowpawn")


def test_calibration_and_the_parts_tests_survive_a_reset_and_a_reload(cabled, visit):
    you = visit(cabled.port)
    you.tab("Build")
    you.sees("#path [aria-current]", "Wiring")

    def answer(label):
        you.press(label)
        expect(you("#question")).to_have_attribute("aria-busy", "false")

    you.press("Calibrate the lights")
    you.sees("#question", "What colour")
    cabled.reset()
    expect(you("#question")).to_be_hidden()
    you.sees("#connection", "Connected to")
    you.press("Calibrate the lights")
    you.sees("#question:modal", "What colour")  # so that no setting can be changed meanwhile
    for _ in range(4):  # these LEDs are RGB, and run up each file from h1
        answer(("Red", "Green", "Blue")[next(n for n, on in enumerate(cabled.strip()) if on) % 3])
    you.page.reload()
    you.sees("#question", "Squares")
    answer("Squares")
    for _ in range(3):
        led = next(n for n, on in enumerate(cabled.strip()) if on) // 3
        answer("hgfedcba"[led // 8] + str(led % 8 + 1))
    you.sees("#toast", "Saved")
    expect(you('#groups [data-setting="led_layout"]')).to_have_value("h1-files-straight")
    expect(you('#groups [data-setting="led_order"]')).to_have_value("RGB")

    you('#guide [data-setting="sensors"]').fill(MATRIX)
    step(you, "Test the parts")
    expect(you("#sensors .occupied")).to_have_count(32)
    expect(you('[data-part="buzzer"]')).to_be_hidden()
    you.press("Light a8")
    expect(you('[data-part="led_pin"] [data-square="a8"]')).to_have_css(
        "background-color", re.compile(r"rgb\([1-9]\d*, 0, 0")
    )
    cabled.touch("d5")
    expect(you("#sensors .works.occupied")).to_have_text("d5")
    cabled.touch("d5")
    for part in ("Lights", "Sensors"):
        you.page.get_by_label(f"{part}: working").check()
    cabled.reset()
    you.reload()
    expect(you("#path [aria-current]")).to_have_accessible_name("Test the parts, done")
    you.press("Next step", "Play the computer at level 1")
    you.sees("#far", "Level 1")
    cabled.sense((1 << 64) - 1)
    you.tab("Build")
    step(you, "Test the parts")
    you.sees("#sensor-news", "nearly every square reads as occupied")


def test_every_setting_is_explained_and_a_bad_value_changes_nothing(anyone):
    anyone.tab("Settings")
    names = anyone("#groups [data-setting]").evaluate_all("all => all.map(x => x.dataset.setting)")
    assert sorted(names) == sorted(each.name for each in all_settings()) == sorted(EXPLANATIONS)
    seconds = anyone.page.get_by_role("spinbutton", name="Seconds a move")
    expect(seconds).to_have_accessible_description(EXPLANATIONS["movetime"])
    for typed, words in (("7", ""), ("9999", "from 1 to 3600"), ("e", "needs a number")):
        seconds.select_text()
        anyone.keys(*typed, "Tab")
        if words:
            anyone.sees("#toast", words)
        expect(seconds).to_have_value("7")
    anyone.use(anyone.page.get_by_role("checkbox", name="Coach"))
    expect(anyone.button("Reset Coach to off")).to_be_visible()
    anyone.reload()
    expect(anyone.page.get_by_role("checkbox", name="Coach")).to_be_checked()
    expect(seconds).to_have_value("7")
    anyone.press("Reset Seconds a move to 5")
    expect(seconds).to_have_value("5")
    expect(anyone.page.get_by_role("slider", name="Brightness")).to_have_value("50")
