"""Cuts the power at every flash write, on MicroPython's own littlefs. Runs on the unix port."""

import os

from glowpawn.play.library import finished
from glowpawn.play.library.catalogue import finished_games, unfinished_games
from glowpawn.play.library.ledger import Ledger
from glowpawn.rules.board import Board
from glowpawn.rules.fen import format_fen
from glowpawn.rules.numbering import numbered
from lab.robustness.littlefs import BLOCK, PICO, Flash, act, boot, formatted, mount
from lab.robustness.small_flash import finish_a_game

_LINES = (
    "set level 1|e4|e5|new|d4|resume|Bc4|Nc6|resume list|Qh5|Nf6|Qxf7|undo|Qf3|resume 2|resign"
    "|games 1|resume|new|resume|new|resume|new"
)
_OLD_FILES = __file__.rsplit("/", 4)[0] + "/host_tests/fixtures/release-1.2/"


def _state(flash: Flash) -> "tuple[tuple[str, str, list[str]], dict[int, str]]":
    """After a restart: the position, the level and every game; and the games by number."""
    app, warnings = boot(flash.copy())
    session = app.session
    games = list(finished_games(session)) + list(unfinished_games(session))
    by_number = {game["number"]: game["result"] + game["opening"] for game in games}
    faults = [text for text in warnings if "flash" not in text]
    if faults or len(by_number) < len(games):
        raise RuntimeError(faults, [game["number"] for game in games])
    every = list(by_number.values())
    for record in session.autosave.waiting:  # The flash is full, and its old file still has it.
        every.append("*" + " ".join(numbered(Board(), record["moves"])))
    return (format_fen(session.game.board), session.settings["level"], sorted(every)), by_number


def _cut_everywhere(flash: Flash, line: str) -> int:
    """Runs a line on this flash, and on a copy for each write at which the power could go."""
    original, (before, numbers) = flash.copy(), _state(flash)
    app = boot(flash)[0]
    # A cut may waste a number that is about to be given out, but one that has been given stays.
    last = Ledger(app.session).last
    given = [number for number in numbers if number <= last or numbers[number][0] != "*"]
    if not act(app, line):
        raise RuntimeError(line + " was refused")
    after, later = _state(flash)
    for life in range(1000):
        dying = original.copy(life)
        act(boot(dying)[0], line)
        if not dying.cut:
            return life
        found, named = _state(dying)
        moved = [n for n in given if named.get(n) not in (numbers[n], later.get(n))]
        if moved or found not in (before, after):
            raise RuntimeError(f"{line}, cut at write {life}: {moved} {found}, not {after}")
    raise RuntimeError(line + " never stops writing")


def playing() -> int:
    flash = formatted(24, PICO)
    act(boot(flash)[0], "new two")
    return sum([_cut_everywhere(flash, line) for line in _LINES.split("|")])


def migrating(free_blocks: int) -> int:
    """Release 1.2's files, with its finished games ten times over, and so much flash to spare."""
    flash = formatted(24, PICO)
    storage = mount(flash)
    for name in os.listdir(_OLD_FILES):
        if name.startswith("glowpawn"):
            with open(_OLD_FILES + name, "rb") as file:
                header, contents = file.readline(), file.read()
            storage.write(name, [header, contents * (10 if name == finished.FINISHED_FILE else 1)])
    while (storage.free() or 0) > free_blocks * BLOCK:
        storage.write(f"ballast{storage.free()}", [bytes(3000)])
    state, numbers = _state(flash)
    if len(state[2]) != 32 or sorted(numbers)[:30] != list(range(1, 31)):
        raise RuntimeError(f"with {free_blocks} blocks free, the games are {numbers}")
    cuts = _cut_everywhere(flash, "games")
    app = boot(flash)[0]
    if not (act(app, "resume") and app.session.game.san == "e5" and act(app, "games 30")):
        raise RuntimeError(f"with {free_blocks} blocks free, a game was lost")
    return cuts


def dropping() -> int:
    """The first game that closes a volume, and a game for which one must be dropped."""
    flash, cuts = formatted(12, PICO), 0
    while True:
        finish_a_game(boot(flash)[0], resign=False)
        trial, volumes = flash.copy(), finished.volumes(mount(flash).names(""))
        act(boot(trial)[0], "resign")
        if not volumes and finished.volumes(mount(trial).names("")):
            cuts += _cut_everywhere(flash, "resign")
        elif volumes and volumes[0] not in finished.volumes(mount(trial).names("")):
            return cuts + _cut_everywhere(flash, "resign")
        flash = trial


if __name__ == "__main__":
    print(playing() + sum([migrating(free) for free in (0, 1, 2, 8)]) + dropping(), "cuts")
