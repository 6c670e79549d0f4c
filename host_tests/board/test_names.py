"""CI counts the firmware's names on the unix port. A chip's own count must agree."""

import re

from glowpawn_host.build.files import build, write_tree
from lab.chips.emulated import PROMPT
from unix_port import AT_THE_START, count_after


def test_a_chip_has_as_many_names_as_the_unix_port_counts(name, power_on, tmp_path):
    write_tree({"listed.mpy": build().files["glowpawn/names.mpy"]}, tmp_path)
    counted = count_after(tmp_path, "import listed")
    chip = power_on(name, level="1")
    chip.expect(PROMPT)
    for line in ("e4", "help", "puzzle", "done", "pgn"):
        chip.command(line)
    chip.send("\x03")
    chip.expect(">>> ")
    chip.send("import micropython; micropython.qstr_info()\r")
    on_the_chip = int(re.search(r"n_qstr=(\d+)", chip.expect(r"n_qstr=\d+,"))[1])
    print(f"{on_the_chip} names on the chip, and {counted} on the unix port")
    assert abs(on_the_chip - counted) <= AT_THE_START
