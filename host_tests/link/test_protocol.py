"""The firmware's end of the link, and fair play, as docs/link.md gives them."""

import json

import chess
import pytest

from glowpawn.features import rows
from glowpawn.play.menu import Menu
from rig import part

HARMLESS = "link status flip board screen terminal isready quit help about mem light set menu press"


def heard(rig, line):
    return [json.loads(each[1:]) for each in rig.say(line) if each.startswith("@")]


def ask(rig, text):
    """The cause of the refusal, or None."""
    messages = [each for each in heard(rig, "@7 " + text) if each["re"] == 7]
    assert messages[-1]["kind"] == "done"
    causes = [each["text"] for each in messages if each["kind"] == "refusal"]
    return None if messages[-1]["ok"] else causes[-1]


def go_online(rig, moves="", side=0, control="5+3", fen=chess.STARTING_FEN):
    heard(rig, "link 1")
    for text in (":start " + fen, ":moves " + moves, f":online abc {side} {control}"):
        assert ask(rig, text) is None


def test_it_greets_with_its_whole_state_and_answers_each_request(rig):
    rig.say("e4")
    hello, game, clock, view = heard(rig, "link 1")[:4]
    assert (hello["kind"], hello["protocol"], hello["chip"]) == ("hello", 1, True)
    assert (game["moves"], game["ply"], game["status"]) == ("0c07", 1, "Black to move")
    assert (clock["left"], view["spots"]) == (None, None)
    kinds = [each["kind"] for each in heard(rig, "@1 e5") if each["kind"] != "lights"]
    assert kinds == ["move", "game", "clock", "view", "done"]
    assert ask(rig, ":") is None and "e5" in ask(rig, "e5")
    assert heard(rig, "@2+ se") == [{"kind": "done", "re": 2, "ok": True}]
    assert ask(rig, "t level 2") is None and rig.session.settings["level"] == "2"


def test_another_version_is_refused_and_a_stray_request_does_nothing_in_line_mode(rig):
    assert "version 1" in rig.say("link 2")[0]
    assert rig.say("@12 e2e4")[0].startswith("error: ") and rig.game.ply == 0


def test_any_event_is_forwarded_with_its_plain_facts(rig):
    heard(rig, "link 1")
    rig.take()
    rig.session.events.emit("novel", lines=[(1, 'a"\n')], thing=object())
    assert json.loads(rig.take()[1:]) == {
        "kind": "novel",
        "re": 0,
        "whose": "game",
        "lines": [[1, 'a"\n']],
    }


def test_typing_or_silence_gives_the_console_back(rig):
    heard(rig, "link 1")
    assert rig.say("status")[-1] == "White to move" and rig.app.mode == "lines"
    heard(rig, "link 1")
    rig.wait(9000)
    assert rig.app.mode == "remote"
    rig.wait(2000)
    assert rig.app.mode == "lines"


@pytest.mark.parametrize(
    "text",
    ["quit", "uci", "load", ":what", ":moves e2e4", ":start 8/8", ":play 0 e2e4", ":settings x"],
)
def test_a_bad_request_is_refused_and_changes_nothing(rig, text):
    heard(rig, "link 1")
    assert ask(rig, text) and rig.app.mode == "remote" and rig.game.ply == 0


def test_a_game_with_a_bad_move_is_never_opened(rig):
    heard(rig, "link 1")
    ask(rig, ":start " + chess.STARTING_FEN)
    assert "e2e5" in ask(rig, ":moves d2d4 e2e5") and ask(rig, ":open *") and rig.game.ply == 0


def test_fair_play_refuses_all_but_a_short_list_even_after_a_reset(rig, boot):
    go_online(rig, "e2e4 e7e5")
    for board in (rig, boot()):
        for name, *_ in rows("command"):
            if name not in (*HARMLESS.split(), "new", "resign", "draw", "undo"):
                assert board.say(name)[-1].startswith("error: fair play"), name
        assert "server keeps the clock" in board.say("set clock 9+9")[-1]
    assert board.say("Nf3")[0] == "White plays Nf3"
    assert "your opponent's turn" in board.say("Nc6")[0] and not board.session.search.nodes


def test_the_coach_and_any_help_in_progress_fall_silent(rig):
    rig.say("set coach on", "e4", "e5", "hint piece", "goto start")
    go_online(rig, "e2e4 e7e5 d1h5 b8c6")
    assert not {part.name for part in rig.session.parts} & {"activity", "hint"}
    kinds = {each["kind"] for each in heard(rig, "@1 Qxe5")}
    assert rig.game.san == "Qxe5+" and not kinds & {"say", "remark", "coach", "hint"}


def test_a_damaged_record_of_the_game_keeps_the_lock(rig, boot, tmp_path):
    go_online(rig, "e2e4")
    (tmp_path / "glowpawn-online.json").write_text("{")
    assert "fair play" in boot().say("hint")[-1]


def test_new_leaves_only_when_the_computer_has_gone_and_keeps_the_earlier_game(rig, boot):
    rig.say("d4", "d5")
    go_online(rig, "e2e4 e7e5")
    assert "fair play" in ask(rig, "new")
    rig.wait(11000)
    assert "not connected" in rig.say("resign")[-1]
    rig.say("new two", "resume")
    assert rig.game.san == "d5" and not part(boot().session, "online")


def test_resigning_is_asked_of_the_server_and_a_move_sent_twice_is_played_once(rig):
    go_online(rig, "e2e4")
    assert {"kind": "request", "re": 1, "whose": "game", "text": "resign"} in heard(
        rig, "@1 resign"
    )
    assert ask(rig, ":play 1 e7e5") is None and ask(rig, ":play 1 e7e5")
    assert rig.game.ply == 2 and not rig.game.ending


def test_only_the_server_ends_the_game(rig, boot, tmp_path):
    go_online(rig, "g1f3 g8f6 f3g1 f6g8 " * 2)
    ask(rig, ":times 500 9000 1")
    rig.wait(2000)
    assert not rig.game.ending and not boot().game.ending
    assert not (tmp_path / "glowpawn-games.pgn").exists()
    ask(rig, ":finish 0-1 time forfeit")
    assert rig.game.status() == boot().game.status() == "0-1 time forfeit"
    assert (tmp_path / "glowpawn-games.pgn").read_text().count('[Result "0-1"]') == 1
    assert ask(rig, "new") is None


def test_a_refused_move_blinks_red_and_goes_back(rig):
    rig.say("set view guide")
    go_online(rig)
    ask(rig, "e4")
    assert heard(rig, "@1 :back 0 Not now")[1]["text"] == "Not now" and rig.game.ply == 0
    seen = []
    for _ in range(10):
        rig.wait(100)
        seen.append({name for name, (red, *rest) in rig.lit().items() if red and not any(rest)})
    assert {"e2", "e4"} in seen and set() in seen
    rig.wait(3000)
    assert not rig.lit()


def test_a_request_that_is_too_long_gets_one_refusal_and_spoils_its_game(rig):
    heard(rig, "link 1")
    ask(rig, ":start " + chess.STARTING_FEN)
    text = ":moves " + "g1f3 g8f6 f3g1 f6g8 " * 38
    said = [each for at in range(0, 600, 200) for each in heard(rig, "@1+ " + text[at : at + 200])]
    assert all(each["kind"] != "refusal" for each in said)
    assert "at most 600" in ask(rig, text[600:])
    assert ask(rig, ":open *") and rig.game.ply == 0 and ask(rig, "e4") is None


def only(kind, messages):
    (found,) = [each for each in messages if each["kind"] == kind]
    return found


def test_a_client_that_connects_late_gets_the_whole_situation(rig):
    rig.say("puzzle mate2", "zz")
    situation = only("situation", heard(rig, "link 1"))
    assert situation["holds"] == "puzzle" and situation["task"].endswith("mates in 2")
    assert ["Leave", "done", ""] in situation["actions"] and situation["outcome"] is None
    assert situation["notices"] == [["refusal", "cannot read 'zz' as a move or a command"]]
    back = heard(rig, "@1 done")
    assert only("situation", back)["holds"] == only("new", back)["whose"] == "game"


def test_the_menu_is_sent_a_page_at_a_time(rig):
    rig.say("e4", "link 1")
    top = only("menu", heard(rig, "@1 :menu"))["entries"]
    assert ["Two players", "new two", "Leave this game?"] in top and ["Learn", ">Learn", ""] in top
    assert only("menu", heard(rig, "@2 :menu =book"))["entries"][1] == ["off", "set book off", ""]
    assert "no setting" in ask(rig, ":menu =nothing")


def test_the_messages_of_release_1_2_still_come(rig):
    rig.say("f3", "e5", "g4", "Qh4", "link 1")
    said = heard(rig, "@1 review") + heard(rig, "@2 puzzle") + heard(rig, "@3 hint")
    kinds = {"progress", "reviewed", "review", "study", "remark", "panel", "task", "hint", "say"}
    assert kinds <= {each["kind"] for each in said}
    assert [each["state"] for each in said if each["kind"] == "task"] == ["start", "hint"]
    assert "activity" in [each for each in said if each["kind"] == "view"][-1]["parts"]


def test_the_lobby_shows_news_asks_and_offers_orders_for_as_long_as_the_link_lasts(rig):
    def labels(page=""):
        return [entry[0] for entry in Menu(rig.session, "", page).entries]

    heard(rig, "link 1")
    assert "Play on Lichess" not in labels() and "takes news" in ask(rig, ":lobby odd")
    assert ask(rig, ":lobby !Move within 25 s||Seek|seek 10+5") is None
    assert "Play on Lichess" in labels() and labels("Play on Lichess") == ["Seek"]
    rig.wait(100)
    assert rig.situation.task == "Move within 25 s" and {"a4", "h5"} <= set(rig.lit())
    assert ask(rig, "resign") is None and rig.situation.step == "Move within 25 s"
    assert ask(rig, ":lobby |Play Bob?|Accept|accept x|Decline|decline x") is None
    assert rig.situation.question[2] == 1 and labels()[:2] == ["Accept", "Decline"]
    assert heard(rig, "@1 lichess accept x")[0]["text"] == "accept x"
    rig.say("status", "status")
    assert not (rig.situation.question or part(rig.session, "lobby"))


def test_an_analysis_line_borrows_the_board_and_is_refused_online(rig):
    rig.say("d4")
    heard(rig, "link 1")
    for text in (":start " + chess.STARTING_FEN, ":moves e2e4 e7e5", ":line 2", ":line 1", "c5"):
        assert ask(rig, text) is None
    assert (rig.situation.holds, rig.recent(2)) == ("analysis", ["e4", "c5"])
    assert "from 0 to 2" in ask(rig, ":line 3") and "analysis board" in ask(rig, "resign")
    assert ask(rig, "done") is None and rig.recent(2) == ["d4"]
    go_online(rig)
    assert ask(rig, ":start " + chess.STARTING_FEN) is None and "fair play" in ask(rig, ":line 0")


def test_a_library_games_position_is_sent_and_the_board_is_left_alone(rig):
    rig.say("d4", "d5", "undo", "new two", "e4", "resign", "new two", "c4")
    heard(rig, "link 1")
    for number, move in ((1, "d4"), (2, "e4")):
        board = chess.Board()
        board.push_san(move)
        assert heard(rig, f"@1 :position {number}")[0]["fen"] == board.fen()
    assert "no game" in ask(rig, ":position 9") and rig.recent(2) == ["c4"]
