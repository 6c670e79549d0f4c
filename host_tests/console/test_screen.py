"""The screen, read from a terminal emulator."""

import re

import pyte
import pytest


class Screen:
    def __init__(self, boot, rows=24, columns=80, colours="256", setup=()):
        self.rig = boot(interactive=True)
        self.rig.say("set seed 1", f"terminal {colours}", *setup)
        self.terminal = pyte.Screen(columns, rows)
        self.terminal.write_process_input = lambda text: self.rig.port.incoming.extend(
            text.encode()
        )
        self.stream = pyte.Stream(self.terminal)
        self.keys("screen\r")
        self.keys("")

    def keys(self, *keys):
        sent = ""
        for key in keys:
            sent += self.rig.keys(key)
            self.rig.wait(60)
            self.rig.settle()
            sent += self.rig.take()
        self.stream.feed(sent)
        return sent

    @property
    def text(self):
        return "\n".join(self.terminal.display)

    def cell(self, name):
        """A square's middle character, in the compact layout."""
        return self.terminal.buffer[1 + 2 * (8 - int(name[1]))][4 + 4 * "abcdefgh".index(name[0])]

    def choose(self, *labels):
        """Walks down to each entry of the menu in turn, and presses Enter."""
        for label in labels:
            self.point_at(label)
            self.keys("\r")

    def point_at(self, label):
        for _ in range(25):
            if "> " + label in self.text:
                return
            self.keys("s")
        pytest.fail(f"the menu has no {label}:\n{self.text}")

    def click(self, name):
        row, column = 2 + 2 * (8 - int(name[1])), 5 + 4 * "abcdefgh".index(name[0])
        self.keys(f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")


@pytest.fixture
def screen(boot):
    """Two players, in the game."""
    screen = Screen(boot)
    screen.keys("s\r")
    return screen


def test_the_title_menu_leads_everywhere(boot):
    screen = Screen(boot)
    for entry in (
        "Continue",
        "Play the computer",
        "Two players",
        "Learn",
        "Settings",
        "Credits",
    ):
        assert entry in screen.text
    screen.choose("Credits")
    assert "MIT" in screen.text
    screen.keys("\x1b")
    screen.choose("Settings", "Board")
    screen.keys("d")
    assert "> Theme: ocean" in screen.text
    screen.keys("\x1b", "\x1b")
    screen.choose("Play the computer")
    screen.point_at("Level")
    screen.keys("aa")
    screen.choose("Start as Black")
    game = screen.rig.game
    assert screen.rig.computer_plays() == [True, False]
    assert (game.ply, screen.rig.session.settings["level"]) == (1, "3")
    assert "White level 3" in screen.text and screen.terminal.display[1].startswith(" 1")


def test_cursor_mouse_and_typing_all_move(screen):
    screen.keys(" \x1b[A\x1bOA\r")
    screen.click("d7")
    screen.click("d5")
    screen.keys("exd5\r", "a6\r", "d4\r", ":Qxd5\r")
    assert screen.rig.recent(6) == ["e4", "d5", "exd5", "a6", "d4", "Qxd5"]
    assert re.search(r"2\. exd5 +a6", screen.text) and screen.cell("d5").data == "\u265b"


def test_marks(screen):
    plain = {name: screen.cell(name).bg for name in ("e2", "e3", "e4", "e8")}
    screen.keys(" ")
    assert all(screen.cell(name).bg != plain[name] for name in ("e2", "e3", "e4"))
    screen.keys("\x1b")
    assert all(screen.cell(name).bg == plain[name] for name in plain)
    screen.keys("e4\r", "f5\r")
    assert screen.cell("f5").bg != screen.cell("d5").bg
    screen.keys("Qh5\r")
    assert screen.cell("e8").bg == "d70000" and "in check" in screen.text


def test_an_illegal_move_says_why_and_may_be_tried_again(screen):
    screen.keys(" www ")
    assert "a pawn cannot move from e2 to e5" in screen.text
    screen.keys("s ")
    assert screen.rig.recent(1) == ["e4"]


@pytest.mark.parametrize(
    ("answer", "move"), [("n", "a8=N"), ("d\r", "a8=R+"), ("\x1b[<0;36;19M", "a8=B")]
)
def test_promotion_asks(screen, answer, move):
    screen.keys(":fen 7k/P6p/8/8/8/8/8/K7\r")
    screen.click("a7")
    screen.click("a8")
    assert "Promote to: [queen]" in screen.text
    screen.keys(answer)
    assert screen.rig.recent(1) == [move]


def test_the_panel(boot):
    screen = Screen(boot, setup=["set clock 5+3", "set book off", "fen r3k3/8/8/8/8/8/7P/R3K3"])
    screen.keys("\r", "Rxa8\r")
    assert re.search(r"White you +5:03 *\n.*\u265c \+6", screen.text)
    assert "depth " in screen.text and "u undo" in screen.text
    screen.rig.time.ms += 61_000
    screen.keys("")
    assert "4:02" in screen.text


def test_hotkeys(screen):
    game = screen.rig.game
    screen.keys("e4\r", "u")
    assert game.ply == 0
    screen.keys("y", "i", "i", "t")
    assert game.ply == 1 and game.flipped and screen.rig.session.computer.hint
    screen.keys("=", "x")
    assert not game.ending
    screen.keys("\r")
    assert "1-0 resignation" in screen.text
    assert "1. e4 1-0" in screen.keys(":pgn\r")


@pytest.mark.parametrize(("rows", "columns", "width"), [(24, 80, 4), (30, 100, 6), (16, 60, 3)])
def test_squares_fit_the_window_and_a_step_is_small(boot, rows, columns, width):
    screen = Screen(boot, rows, columns)
    screen.keys("s\r")
    assert (" " * (width - 1)).join("abcdefgh") in screen.text
    assert screen.keys("") == ""
    assert all(0 < len(screen.keys(key).encode()) < 300 for key in "wdssaa")


@pytest.mark.parametrize(
    ("colours", "light", "dark"), [("256", "af875f", "875f00"), ("8", "brown", "blue")]
)
def test_colours_suit_the_terminal(boot, colours, light, dark):
    screen = Screen(boot, colours=colours)
    screen.keys("s\r")
    assert (screen.cell("a4").bg, screen.cell("a3").bg) == (light, dark)


def test_without_colour_everything_can_still_be_seen(boot):
    screen = Screen(boot, colours="none", setup=["set pieces letters"])
    sent = screen.keys("s\r", " ")
    assert set(re.findall(r"\x1b\[([\d;]*)m", sent)) <= {"0", "1"} and sent.isascii()
    assert [screen.cell(name).data for name in ("e1", "e8", "e4", "a3")] == ["K", "k", "*", ":"]


@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError])
def test_the_terminal_is_restored_after_an_exception(boot, monkeypatch, error):
    rig = boot(interactive=True)

    def fail(*_):
        raise error

    monkeypatch.setattr(rig.port, "wait", fail)
    with pytest.raises(error):
        rig.app.run("screen")
    assert rig.take().endswith("\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l")


def type_slowly(screen, text):
    for key in text:
        screen.rig.port.incoming += key.encode()
        screen.rig.wait(300)
    screen.keys("")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("qh5", "White plays Qh5"),
        ("status", "White to move"),
        ("D4", "White plays d4"),
        ("moves g1", "Ne2 Nf3 Nh3"),
        ("swap", "only against the computer"),
        ("isready", "readyok"),
        ("draw", "offers a draw"),
        ("set level", "level 5"),
    ],
)
def test_typing_never_sets_off_a_hotkey(screen, text, shown):
    rig = screen.rig
    screen.keys("e4\r", "e5\r")
    type_slowly(screen, text)
    assert f"> {text}_" in screen.text
    assert (rig.game.ply, rig.game.flipped, rig.session.cursor.square) == (2, False, 12)
    screen.keys("\r")
    assert shown in screen.text and rig.app.mode == "screen"


def test_hotkeys_in_quick_succession_all_act(screen):
    screen.keys("e4\re5\rNf3\ruutd4\r")
    assert screen.rig.game.flipped and screen.rig.game.ply == 1
    screen.keys("q")
    assert screen.rig.app.mode == "quit"


def test_the_cursor_starts_on_blacks_side_for_black(boot):
    screen = Screen(boot, setup=["new black"])
    screen.keys("\r", " w ")
    assert screen.rig.recent(2)[0] == "e6"


def test_en_passant_is_marked_as_a_capture(screen):
    screen.keys(":fen 4k3/8/5p2/3pP3/8/8/8/4K3 w - d6\r")
    screen.click("e5")
    assert screen.cell("d6").bg == screen.cell("f6").bg != screen.cell("e6").bg


def test_the_menu_asks_before_it_replaces_a_game(screen):
    screen.keys("e4\r", "m")
    screen.choose("Two players")
    assert "Leave this game?" in screen.text
    screen.keys("\r")
    screen.choose("Continue")
    assert screen.rig.game.ply == 1
    screen.keys("m")
    screen.choose("Two players", "Yes")
    assert screen.rig.game.ply == 0
    screen.keys("m")
    screen.choose("Games", "Resume")
    assert screen.rig.recent(1) == ["e4"]


def test_the_menu_pauses_the_clock(screen):
    screen.keys(":set clock 1+0\r", "e4\r", "m")
    screen.rig.time.ms += 90_000
    assert "The clock is paused." in screen.text
    screen.keys("\r")
    screen.rig.time.ms += 30_000
    screen.keys("")
    assert re.search(r"Black +0:(29|30)", screen.text)


def test_a_loaded_game_shows_its_players(boot):
    screen = Screen(boot, setup=["load", '[White "Anna"] [Black "Bert"] 1. e4 1-0'])
    screen.keys("\r")
    assert "White Anna" in screen.text and "Black Bert" in screen.text
    assert not re.search(r"(White|Black) (you|level)", screen.text)
