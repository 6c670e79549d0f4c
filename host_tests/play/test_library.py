"""Every game is kept, under one number, with the facts that it was played with."""

import json
import time as calendar

import pytest

from glowpawn.hardware.desktop import Home
from glowpawn.play.library import finished, unfinished
from glowpawn.play.library.record import GAME_FILE
from glowpawn.play.menu import Menu
from rig import piped
from shelves import FOOLS_MATE, Filling, listed

TODAY = calendar.strftime("%Y.%m.%d")


@pytest.fixture(params=["chip", "computer"])
def start(request, boot, tmp_path, monkeypatch):
    """Powers up a chip, which files a game when it leaves the board, or a computer."""
    monkeypatch.setenv("GLOWPAWN_HOME", str(tmp_path))
    return boot if request.param == "chip" else lambda: boot(storage=Home())


def test_every_replaced_game_is_kept(start):
    start().say("new two", "e4", "e5", "Nf3", "load", "1. d4 d5 *", "load", "1. c4 c5 *")
    start().say("new two", "g3", "new", "new", "fen 4k3/8/8/8/8/8/8/R3K3")
    rig = start()
    games = {1: "1. e4 e5 2. Nf3", 2: "1. d4 d5", 3: "1. c4 c5", 4: "1. g3"}
    assert listed(rig.say("resume list")) == games
    assert "Last move: 2. Nf3" in rig.say("resume 1")
    assert rig.say("resume list")[0].endswith("(on the board)")


def test_a_game_keeps_its_number_until_it_is_finished_and_after(start):
    start().say("new two", "e4", "e5", *FOOLS_MATE, "new two", "d4")
    start().say("resume 1", "undo", "c5", "resume 3", "resume 1", "resume 1")
    rig = start()
    assert listed(rig.say("resume list")) == {1: "1. e4 c5", 3: "1. d4"}
    assert rig.say("games 1") == ["error: game 1 is not finished: type resume 1"]
    rig.say("resign")
    assert listed(rig.say("games")) == {2: "1. f3 e5 2. g4 Qh4# 0-1", 1: "1. e4 c5 0-1"}
    assert listed(start().say("resume list")) == {3: "1. d4"}
    assert "Last move: 1... c5" in rig.say("games 1")


def test_playing_on_after_an_ending_makes_a_new_game_and_leaves_the_old(start):
    rig = start()
    rig.say(*FOOLS_MATE, "undo", "redo", "undo", "Nc6", "resign", "games 1", "undo", "a6", "new")
    assert listed(rig.say("games")) == {1: "1. f3 e5 2. g4 Qh4# 0-1", 2: "1. f3 e5 2. g4 Nc6 0-1"}
    assert listed(rig.say("resume list")) == {3: "1. f3 e5 2. g4 a6"}


def test_the_same_mate_by_another_order_of_moves_is_another_game(rig):
    rig.say(*FOOLS_MATE, *["undo"] * 4, "g4", "e5", "f3", "Qh4")
    assert len(listed(rig.say("games"))) == 2


def test_a_bare_position_is_resumed_only_if_there_is_no_game(start):
    rig, position = start(), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
    rig.say("new two", "fen " + position, "new")
    assert rig.say("resume list") == ["There is no unfinished game."]
    assert rig.say("resume", "fen")[-1] == position
    assert rig.say("resume") == ["error: there is no game to resume"]


@pytest.mark.parametrize("argument", ["0", "7", "-1", "one", "9" * 30, "1 2"])
def test_resume_refuses_what_is_no_game_and_changes_nothing(rig, argument):
    before = rig.say("e4", "new", "d4", "fen")[-1]
    (refusal,) = rig.say("resume " + argument)
    assert refusal.startswith("error: ") and "list" in refusal and rig.fen() == before


def test_a_game_has_the_level_clock_and_date_that_it_was_played_with(start):
    start().say("set level 1", "set clock 5+3", "new white", "e4", "resign")
    start().say("set level 9")
    rig = start()
    wanted = {'[Black "Glowpawn level 1"]', f'[Date "{TODAY}"]', '[TimeControl "300+3"]'}
    assert wanted <= set(rig.say("pgn"))
    assert wanted <= set(rig.say("set clock off", "new", "games 1", "pgn"))


def test_a_resumed_game_goes_on_at_its_own_level(start):
    start().say("set level 1", "new white", "e4", "new", "set level 9")
    rig = start()
    assert "Player - Glowpawn level 1" in rig.say("resume list")[0]
    assert "The level is 1 again, as it was in this game." in rig.say("resume")
    assert '[Black "Glowpawn level 1"]' in rig.say("a3", "pgn")


def test_a_loaded_game_that_is_played_on_names_the_computer_and_the_day(rig):
    rig.say("set level 1", "new white", "load", '[White "A"][Black "B"][Date "1858.??.??"] e4 e5 *')
    assert {'[Black "B"]', '[Date "1858.??.??"]'} <= set(rig.say("pgn"))
    wanted = {'[White "A"]', '[Black "Glowpawn level 1"]', f'[Date "{TODAY}"]'}
    assert wanted <= set(rig.say("a3", "pgn"))


@pytest.mark.parametrize("between", [[], ["new", "resume"], ["puzzle", "done"]])
def test_level_auto_rates_a_game_once_across_restarts(start, between):
    start().say("set level auto", "new white", "e4", *between)
    assert start().say("resign", "set auto_games")[-1] == "auto_games 1"
    rig = start()
    assert rig.say("undo", "a3", "resign", "set auto_games")[-1] == "auto_games 1"
    assert "level auto" not in "".join(rig.say("games"))


def test_keys_of_a_later_release_stay_with_a_game(start, tmp_path):
    start().say("new two", "e4")
    stored = json.loads((tmp_path / GAME_FILE).read_text())
    (tmp_path / GAME_FILE).write_text(json.dumps(stored | {"times": [3]}, indent=2))
    start().say("e5", "new", "resume")
    assert json.loads((tmp_path / GAME_FILE).read_text())["times"] == [3]


def test_a_computer_drops_nothing_and_adds_a_game_without_rewriting(runtime, tmp_path):
    games = [f'[Event "{number}"]\n[Result "1-0"]\n\n1. e4 1-0\n\n' for number in range(2000)]
    path = tmp_path / finished.FINISHED_FILE
    path.write_text("% glowpawn-games 1\n" + "".join(games))
    assert '[Event "1499"]' in piped(runtime, "games 1500\npgn\n", tmp_path)
    before, inode = path.read_bytes(), path.stat().st_ino
    said = piped(runtime, "\n".join([*FOOLS_MATE, "games"]), tmp_path)
    assert list(listed(said)) == list(range(1, 2002))
    assert path.read_bytes().startswith(before) and path.stat().st_ino == inode


def test_the_file_of_unfinished_games_does_not_grow_with_use(start, tmp_path):
    rig = start()
    rig.say("new two", "e4", "new", "d4", *["resume"] * 40)
    assert (tmp_path / unfinished.UNFINISHED_FILE).stat().st_size < 5000
    assert listed(rig.say("resume list")) == {1: "1. e4", 2: "1. d4"}


def test_a_game_that_a_full_disk_cut_short_is_completed_in_its_place(boot, tmp_path):
    storage = Filling(str(tmp_path))
    rig = boot(storage=storage)
    rig.say("new two", "d4", "resume list", "d5")
    storage.draft = lambda name, pieces: super(Filling, storage).draft(name, pieces)
    storage.full = True
    rig.say("resign")
    assert "d4" not in (tmp_path / finished.FINISHED_FILE).read_text()
    again = boot()
    assert listed(again.say("games")) == {1: "1. d4 d5 0-1"}
    assert again.say("resume list") == ["There is no unfinished game."]
    assert (tmp_path / finished.FINISHED_FILE).read_text().count("[Event") == 1


def test_an_unfinished_game_that_was_cut_short_leaves_its_earlier_state(rig, boot, tmp_path):
    rig.say("e4", "new", "resume", "e5", "new")
    path = tmp_path / unfinished.UNFINISHED_FILE
    path.write_bytes(path.read_bytes()[:-30])
    assert listed(boot().say("d4", "resume list")[-2:]) == {1: "1. e4", 2: "1. d4"}


def test_the_link_lists_every_game_and_gives_the_tags_that_pgn_prints(start):
    rig = start()
    rig.say(*FOOLS_MATE, "set level 1", "new white", "e4", "set level 9")
    printed = [line[1:-2].split(' "') for line in rig.say("pgn") if line[:1] == "["]
    said = [json.loads(line[1:]) for line in rig.say("link 1", "@1 :games") if line[:2] == "@{"]
    assert [each["played_tags"] for each in said if each["kind"] == "game"][0] == dict(printed)
    facts = ("number", "finished", "white", "black", "date", "result", "plies")
    assert [[each[fact] for fact in facts] for each in said if each["kind"] == "listed"] == [
        [1, True, "Player", "Player", TODAY, "0-1", 4],
        [2, False, "Player", "Glowpawn level 1", TODAY, "*", 2],
    ]


def test_the_menu_offers_the_latest_games_of_each_kind(start):
    rig = start()
    assert Menu(rig.session, "", "Games/Finished games").entries == [("Nothing here", "", "")]
    rig.say("set level 1", *["new two", "d4", "resign"] * 80, "new white", "e4", "new two", "c4")
    over, going = [
        Menu(rig.session, "", f"Games/{page} games").entries for page in ("Finished", "Unfinished")
    ]
    assert over == [(f"{number} Two, 1-0", f"games {number}", "") for number in range(80, 68, -1)]
    assert going == [("81 Level 1, move 2", "resume 81", "")]
