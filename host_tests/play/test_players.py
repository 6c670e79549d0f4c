"""Several people at one board."""

import io
import json
import shutil

import chess.pgn
import pytest

from glowpawn.hardware.storage import Storage
from glowpawn.play.menu import Menu
from glowpawn.play.players.roster import FILE
from rig import ROOT, piped

FOOLS_MATE = ("f3", "e5", "g4", "Qh4#")
NAMES = ["Zo\xeb \U0001f600", '../a\\b "c" <i>', "Ada vs Bob", "%s{0}", "rename"]


def headers(rig):
    return chess.pgn.read_game(io.StringIO("\n".join(rig.say("pgn")))).headers


def own(rig):
    values = [rig.session.settings[name] for name in ("level", "assist", "auto_rating")]
    return [*values, rig.say("puzzle rating")[0].split()[4], rig.say("learn")[0].split()[3:4]]


def test_what_was_stored_is_the_first_players_and_the_second_starts_afresh(boot, tmp_path):
    shutil.copytree(ROOT / "host_tests/fixtures/release-1.2", tmp_path, dirs_exist_ok=True)
    rig = boot()
    rig.say("set assist black", "set level 2", "learn rook", "Ra5", "done")
    before, games = own(rig), rig.say("games")
    assert "first player" in rig.say("player Ada")[-1]
    assert (own(rig), rig.say("games")) == (before, games) and games[0].startswith("1.")
    rig.say("player Bob")
    assert own(rig) == ["5", "off", "900", "900:", []]
    assert rig.say("games") == ["No game has been finished yet."]
    assert rig.say("games all") == games
    rig.say("set level 9", "set brightness 11", "puzzle", "solution", "done")
    bobs = own(rig)
    rig = boot()
    assert rig.say("player") == ["Ada", "Bob  (at the board)"] and own(rig) == bobs
    rig.say("player ADA")
    assert own(rig) == own(boot()) == before and rig.session.settings["brightness"] == "11"


def test_games_carry_the_names_and_each_player_resumes_their_own(rig):
    rig.say("set level 0", "player Ada", "new black", "e6")
    assert (headers(rig)["White"], headers(rig)["Black"]) == ("Glowpawn level 0", "Ada")
    rig.say("player Bob", "a3", "player Cy", "player Ada")
    assert not rig.game.ply and len(rig.say("resume list")) == 1
    assert "another player's" in rig.say("resume 2")[0]
    rig.say("resume")
    assert rig.recent(3)[1] == "e6"
    assert [label for label, _, _ in Menu(rig.session, "", "Games/Unfinished games").entries] == [
        "Nothing here"
    ]


def test_two_sit_down_together_with_their_own_assistance_and_mistakes(boot, tmp_path):
    rig = boot()
    rig.say("player Dad", "player Ada", "set assist both", "player Dad", "versus Ada")
    assert rig.session.settings["assist"] == "black"
    assert "Ada has White, and Dad has Black." in rig.say("versus Dad")
    rig = boot()
    assert rig.session.settings["assist"] == "white"
    rig.say(*FOOLS_MATE)
    assert (headers(rig)["White"], headers(rig)["Black"]) == ("Ada", "Dad")
    rig.say("new", "games 1", "review", "done", "set assist off", "new white")
    assert len(rig.session.seated) == 1 and len(rig.say("games")) == 1
    assert "you played 2. g4" in "".join(rig.say("mistakes", "next"))
    rig.say("player Dad")
    assert len(rig.say("games")) == 1 and "no mistake" in rig.say("mistakes")[0]
    assert rig.say("player Ada", "set assist")[-1] == "assist off"


def test_the_faces_name_the_players_unless_a_loaded_game_has_its_own(rig):
    rig.say("player Ada", "versus Bob", "fen 4k3/8/8/8/8/8/4P3/4K3 w")
    assert [rig.session.name_of(side) for side in (0, 1)] == ["Ada", "Bob"]
    rig.say("famous opera")
    assert [rig.session.name_of(side) for side in (0, 1)] == ["", ""]


def test_the_rating_of_level_auto_is_each_players_own(rig):
    rig.say("player Ada", "player Bob", "set level auto", "new white", "e4", "resign")
    assert rig.session.settings.number("auto_rating") < 900
    assert rig.say("player Ada", "set auto_rating")[-1] == "auto_rating 900"
    assert rig.say("player Bob", "set auto_games")[-1] == "auto_games 1"


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_from_one_runtime_to_the_other(runtime, tmp_path, name):
    piped("cpython", f"player Ada\nplayer {name}\nversus Ada\nset level 1\ne4\n", tmp_path)
    said = piped(runtime, "player\nresign\nlearn rook\nRa5\n", tmp_path)
    assert name + "  (at the board)" in said
    escaped = name.replace("\\", "\\\\").replace('"', '\\"')
    assert f'[White "{escaped}"]' in (tmp_path / "glowpawn-games.pgn").read_text("utf-8")
    assert all(path.name.startswith("glowpawn-") for path in tmp_path.iterdir())
    assert (tmp_path / "glowpawn-player2-lessons.json").exists()


def test_renaming_and_retiring_lose_nothing(rig):
    rig.say("player Ada", "player Bbo", "new two", *FOOLS_MATE, "set level 1", "rename Bob")
    assert headers(rig)["Black"] == "Guest" and len(rig.say("games")) == 1
    for line in ("rename ada", "retire Bob", "retire Cy", "versus Bob", "player " + "x" * 41):
        assert rig.say(line)[0].startswith("error")
    assert rig.say("player Ada", "retire bob", "player")[-1] == "Ada  (at the board)"
    assert rig.say("player Bob", "set level")[-1] == "level 1" and len(rig.say("games")) == 1


def test_there_are_at_most_sixteen_and_the_menu_adds_and_chooses_them(rig):
    assert "no players yet" in rig.say("player")[0]
    for _ in range(16):
        rig.say(Menu(rig.session, "", "Players").entries[-1][1])
    assert "at most 16" in rig.say("player Ada")[0] and len(rig.say("player")) == 16
    assert ("Play Player 1", "versus Player 1", "") in Menu(rig.session, "", "Players").entries


@pytest.mark.parametrize("change", [{"format": 2}, {"seated": [3]}, {"names": [1]}, {"seated": []}])
def test_a_list_that_cannot_be_read_is_set_aside(boot, tmp_path, change):
    boot().say("player Ada", "set level 2", "player Bob")
    (tmp_path / FILE).write_text(json.dumps(json.loads((tmp_path / FILE).read_text()) | change))
    rig = boot()
    assert "it is kept as" in rig.take() and rig.session.settings["level"] == "2"


def test_a_power_cut_at_any_write_never_mixes_two_players_settings(boot, tmp_path, monkeypatch):
    boot().say("player Ada", "set level 2", "player Bob", "set level 7", "player Ada", "e4")
    moments, rename = [], Storage.rename

    def recording(storage, name, new_name):
        rename(storage, name, new_name)
        moments.append({path: path.read_bytes() for path in tmp_path.iterdir()})

    with monkeypatch.context() as patch:
        patch.setattr(Storage, "rename", recording)
        boot().say("player Bob", "set coach on", "versus Ada", "set assist both", "player Ada")
    assert len(moments) > 10
    for files in moments:
        for path in tmp_path.iterdir():
            path.unlink()
        for path, contents in files.items():
            path.write_bytes(contents)
        rig = boot()
        levels = [rig.say("player " + name, "set level")[-1] for name in ("Ada", "Bob")]
        assert levels == ["level 2", "level 7"]
