"""Lessons, small games, colours, players, the trainer, guessing and a plug-in, on each chip."""

import re

import pytest

from glowpawn_host.cli import main
from lab.chips.emulated import PROMPT
from lab.chips.wired import WiredPico
from lab.pictures.diagrams import setting
from rig import ROOT
from tabletop import child

from .test_table import STAND_IN_BUS

pytestmark = pytest.mark.timeout(3600)
QUIZ = (ROOT / "examples" / "plugins" / "quiz.py").read_bytes()
OWN = b"Lesson: far\nTask: All five.\nWhite: Na1\nStars: h8 a8 h1 d4 e5\nTask: x\nGoal: win\n"
STEPS = (
    ("player Ada", "first player"),
    ("player Bob", "new player"),
    ("learn", "How to open"),
    ("learn rook", "1 of 5"),
    ("Ra5", "2 of 5"),
    ("learn fork", "Forks"),
    ("Nc7", "Black plays"),
    ("Nxa8", "2 of 5"),
    ("learn far", "All five"),
    ("hint move", "hint: N"),
    ("done", "Back to"),
    ("learn verify", "line 6"),
    ("small queen black", "White plays"),
    ("small pawns", "Pawn wars"),
    ("e4", "Black plays"),
    ("hint", "hint: move"),
    ("train", "Declined"),
    ("train caro", "White plays"),
    ("a6", "has c6"),
    ("c6", "White plays"),
    ("guess opera", "Morphy's"),
    ("Nh3", "Black plays"),
    ("Nf3", "Black plays"),
    ("famous reti", "double check"),
    ("set assist both", "assist both"),
    ("player Bob", "Bob is"),
    ("versus Ada", "has Black"),
    ("e4", "Black to move"),
    ("e5", "White to move"),
    ("press f1", "Blunder: a6"),
    ("new white", "White to move"),
    ("d4", "Black plays"),
    ("press c1", "Blunder: h6"),
    ("resign", "0-1"),
    ("games", "Bob - Glowpawn"),
)


def go_through(chip, steps):
    said = chip.expect(PROMPT)
    for line, words in steps:
        chip.send(line + "\r")
        said += chip.expect(f"(?s){re.escape(words)}.*{PROMPT}|memory", 60)
        assert "memory" not in said, line
    return said


def test_each_way_of_teaching(power_on, name):
    chip = power_on(name, extra={"lessons/own.txt": OWN, "plugins/quiz.py": QUIZ}, seed="1")
    assert "warning" not in go_through(chip, (*STEPS, ("quiz", "Lift White's")))
    assert b'[White "Bob"]' in chip.files()["glowpawn-games.pgn"]
    chip.power_cycle()
    assert "1 of 5 done" in go_through(chip, [("learn", "How to open")])


def test_the_classic_esp32_teaches_with_every_part_attached(power_on):
    wiring = {"buttons": "five", "sensors": "165", "display": "ssd1306", "buzzer": "buzzer"}
    settings = {name: setting("ESP32", kind) for name, kind in wiring.items()}
    extra = {"boot.py": STAND_IN_BUS, "lessons/own.txt": OWN}
    go_through(power_on("esp32", extra=extra, seed="1", **settings), STEPS)


def test_a_repertoire_goes_through_the_serial_port(power_on, tmp_path):
    chip = power_on("esp32")
    chip.expect(PROMPT)
    (tmp_path / "mine.pgn").write_text("1. e4 c5 2. Nf3 (2. c3 d5) d6")
    with chip.serial_port() as port:
        assert main(["repertoire", str(tmp_path / "mine.pgn"), "--side=black", "--port", port]) == 0
    chip.send("train mine\r")
    assert "0 of its 2 lines" in chip.expect("White plays e4")


def test_a_child_takes_the_first_lesson_by_the_lights_alone(power_on):
    chip = power_on(how=WiredPico, view="guide", sensors=setting("Pico", "4067"))
    chip.expect(PROMPT)
    chip.send("learn rook\r")
    child.learn(child.Child(chip, 1, 0.15), "The bishop, 2 of 5", 2)
