"""Phones, the keyboard and screen readers."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from visitor import SCHOLARS_MATE


@pytest.mark.parametrize("size", ["upright", "sideways"])
def test_a_phone_has_the_board_the_task_and_the_actions_on_one_screen(visit, size):
    you = visit(size=size)

    def fit(*selectors):
        for selector in ("#board", "#near", "#far", *selectors):
            expect(you(selector)).to_be_in_viewport(ratio=0.99)
        assert you("#board").bounding_box()["width"] >= 300
        assert you("html").evaluate(
            "x => x.scrollWidth === innerWidth && x.scrollHeight === innerHeight"
        )

    fit("#welcome .main")
    you.press("Two players")
    you.use(you.square("e2"))
    x, y = you.centre("e4")
    you.stroke((x, y), (x, y - 80))  # a scroll that starts on a target
    you.move("d2d4")
    you.has_played("d4")
    fit("#status", "#actions", "#steps")
    you.press("Draw arrows")
    you.drag("e7e5")
    expect(you(".arrows path")).to_have_attribute("data-move", "e7e5")
    you.has_played("d4")
    you.tab("Learn")
    you.press("Solve a puzzle")
    fit("#task", "#actions", "#steps")
    you.tab("Analyse")
    fit("#engine", "#steps")
    you.tab("Edit position")
    fit("#palette", "#editor .main")
    for name in ("Games", "Build", "Settings"):
        you.tab(name)
        expect(you("body")).to_have_attribute("data-tab", name.lower())
        assert you("main").evaluate("x => x.scrollWidth === x.clientWidth")


def test_a_phone_has_whole_words_and_steady_buttons_on_each_page_of_the_menu(visit):
    you = visit(size="upright")
    you.press("Menu")
    close, pages = you.button("Close").bounding_box(), you("#entries .more").all_inner_texts()
    assert "Chess960" in pages
    for name in pages:
        you.press(name)
        expect(you("#menu-title")).to_have_text(name)
        assert (you.split_words(), you.button("Close").bounding_box()) == ([], close)
        you.press("Back")


def test_a_game_is_played_with_keys_alone_and_each_move_is_spoken(visit):
    you = visit()

    def reach(name):
        for count in range(40):
            if you(":focus").count() and name in you(":focus").aria_snapshot().splitlines()[0]:
                return count
            you.keys("Tab")
        raise AssertionError(name)

    reach("New game")
    you.keys("Enter")
    reach('radio "Computer"')
    you.keys("ArrowRight", "Enter")
    expect(you("#new-game")).to_be_hidden()
    reach("e2, white pawn")
    you.keys("Enter", "ArrowUp", "ArrowUp")
    expect(you(":focus")).to_have_accessible_name("e4, can move here")
    you.keys("Enter")
    expect(you("#spoken")).to_contain_text("White pawn e2 to e4.")
    you.keys(
        "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowUp", "Space", "ArrowDown", "ArrowDown", "Space"
    )
    you.has_played("e4", "d5")
    you.type("exd5", "Qxd5", "Nc3", "Qe5")
    expect(you("#spoken")).to_contain_text("Black queen d5 to e5, check.")
    reach("Moves. The arrow keys")
    you.keys("ArrowLeft", "ArrowLeft")
    expect(you("#spoken span").last).to_contain_text("Black queen d8 takes pawn on d5.")
    assert reach("A move or a command") == 1
    reach("Resign")
    you.keys("Enter")
    reach('button "Resign"')
    you.keys("Enter")
    you.sees("#ending", "Black wins")
    expect(you("#ending .main")).to_be_focused()


@pytest.mark.parametrize(("size", "look"), [("desktop", "dark"), ("upright", "light")])
def test_no_view_has_a_split_word_or_a_fault_that_axe_calls_serious(cabled, visit, size, look):
    you, findings = visit(cabled.port, size), []
    you.page.emulate_media(color_scheme=look)

    def audit(selector):
        expect(you(selector).first).to_be_visible()
        findings.extend((selector, word) for word in you.split_words())
        for found in Axe().run(you.page).response["violations"]:
            if found["impact"] in ("serious", "critical"):
                findings.append((selector, found["id"], [x["target"] for x in found["nodes"]][:4]))

    audit("#welcome")
    for opener, dialog in (("New game", "#new-game"), ("Menu", "#menu"), ("Messages", "#journal")):
        you.press(opener)
        audit(dialog)
        you.keys("Escape")
    you.tab("Lichess")
    audit("#lobby")
    you.keys("Escape")
    you.type("player Ada", "player Bob", "set assist both", "learn rook")
    you.tab("Learn")
    you.tab("Lessons")
    audit("#course button")
    you.tab("Games")
    you.tab("Players")
    audit("#people rect")
    you.tab("Play")
    you.type("done")
    you.use(you.square("e2"))
    audit("#board .good")
    you.type("set assist off", "set clock 5", "new two", "fen 7k/P6p/8/8/8/8/8/K7 w - - 0 1", "a8")
    audit("#question")
    you.press("Queen")
    you.type("resign")
    audit("#ending")
    you.paste(SCHOLARS_MATE.replace("Nf6", "Nf6 { Oh } ( 3... g6 )"))
    audit("#lines b")
    you.press("PGN games")
    audit("#rows li")
    you.press("Close", "Review")
    audit("#faults button")
    you.tab("Practise")
    you.press("Solve a puzzle")
    audit("#task")
    you.tab("Analyse")
    you.tab("Edit position")
    audit("#palette")
    you.tab("Games")
    audit(".diagram .man")
    you.tab("Settings")
    audit("#groups")
    you.tab("Build")
    for index, name in enumerate(("find", "micropython", "install", "wiring", "test", "play")):
        you.use(you("#path button").nth(index))
        audit(f"[data-stage={name}]")
    assert not findings
