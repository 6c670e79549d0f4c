"""The analysis board, PGN files and the position editor."""

import io
import re

import chess.pgn
from playwright.sync_api import expect

from cabled import MATRIX
from visitor import MARKUP

FILE = f"""[White "R\u00e9ti"]
[Black "{MARKUP}"]

1. e4 {{ {MARKUP} [%cal Ge7e5] [%clk 0:05:00] }} e5 $2 ( 1... c5 2. -- Nc6 ) 2. Nf3 *

[White "Broken"]

1. e4 e4 *

[White "Third"]
[Event "Club night"]

1. d4 d5 1-0
"""


def moves_in(pgn):
    game = chess.pgn.read_game(io.StringIO(pgn))
    return game.accept(chess.pgn.StringExporter(headers=False, columns=None))


def test_variations_are_added_noted_promoted_deleted_and_kept(anyone, visit):
    anyone.tab("Analyse")
    anyone.move("e2e4", "e7e5", "g1f3")
    for here in ("e5", "e4"):
        anyone.press("Back")
        anyone.sees("#tree [aria-current]", here)
    anyone.move("c7c5")
    anyone.sees("#tree .variation", "c5")
    anyone.press("Good move")
    anyone.page.get_by_label("Comment").fill("Sharp " + MARKUP)
    anyone.press("Pass")
    anyone.sees("#tree", "Sharp " + MARKUP)
    anyone.sees("#tree [aria-current]", "--")
    anyone.press("Main line")
    anyone.sees("#tree .variation", "e5")
    anyone.use(
        anyone(
            "#tree button",
        ).filter(has_text="Nf3")
    )
    anyone.finds("f3", "N")
    anyone.press("Delete")
    expect(anyone("#tree")).not_to_contain_text("Nf3")
    anyone.press("Undo edit")
    anyone.sees("#tree", "Nf3")
    written = f"1. e4 c5 $1 {{ Sharp {MARKUP} }} ( 1... e5 2. Nf3 ) 2. -- *"
    assert moves_in(anyone.saves("Save game")) == written
    later = visit()
    later.tab("Analyse")
    assert moves_in(later.saves("Save game")) == written


def test_the_engine_gives_the_bar_and_the_best_lines(visit):
    you = visit()
    you.paste("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *")
    expect(you("#shelf")).to_be_hidden()
    you.keys("End")
    expect(you("#lines button").first).to_contain_text("#1 4. Qxf7#")
    expect(you("#bar")).to_have_accessible_name("Evaluation #1")
    expect(you(".arrows path")).to_have_attribute("data-move", "h5f7")
    you("#lines button").first.click()
    you.sees("#lines", "1-0 checkmate")
    you.page.get_by_label("Engine", exact=True).uncheck()
    expect(you("#evaluation")).to_be_empty()


def test_a_file_is_listed_searched_and_saved_with_all_that_it_had(anyone, tmp_path):
    (tmp_path / "in.pgn").write_bytes(FILE.replace("\n", "\r\n").encode("latin-1"))
    anyone.tab("Analyse")
    anyone.press("PGN games")
    anyone("#pgn-file").set_input_files(tmp_path / "in.pgn")
    anyone.sees("#shelf-news", "3 games \u00b7 1 cannot be read")
    anyone.sees("#rows", "Cannot be read: at 1... e4")
    anyone.page.get_by_label("Search the games").fill("reti")
    anyone.sees("#shelf-news", "1 of 3 games")
    anyone.use(anyone("#rows button").first)
    anyone.sees("#far .name", MARKUP)
    expect(anyone("#shelf")).to_be_hidden()
    anyone.press("Forward")
    expect(anyone(".arrows .green")).to_have_attribute("data-move", "e7e5")
    anyone.page.get_by_label("Comment").fill("Best by test")
    anyone.press("PGN games")
    anyone.sees("#tree", "Best by test")
    saved = anyone.saves("Save all")
    assert saved.endswith(FILE[FILE.index('[White "Broken') :] + "\n")
    assert moves_in(saved) == moves_in(FILE).replace(MARKUP, "Best by test")
    assert anyone("main img").count() == 0


def test_a_bad_or_huge_file_loses_nothing_and_changes_are_asked_about(visit, tmp_path):
    you = visit()
    you.tab("Analyse")
    you.move("h2h4")
    you.press("PGN games")
    for contents, words in ((b"1. e5", "Bad PGN"), (bytes(65 << 20), "at most 64 MB")):
        (tmp_path / "in.pgn").write_bytes(contents)
        you("#pgn-file").set_input_files(tmp_path / "in.pgn")
        you.press("Replace the list")
        you.sees("#toast", words)
    (tmp_path / "in.pgn").write_text(FILE, encoding="utf-8")
    you("#pgn-file").set_input_files(tmp_path / "in.pgn")
    you.press("Add to the list")
    you.sees("#shelf-news", "4 games")
    you.press("Remove game 3", "Take it off")
    expect(you("#rows li")).to_have_count(3)
    assert "1. h4 *" in you.saves("Save all")


def test_the_chip_holds_the_line_in_view_and_a_hand_adds_to_the_tree(cabled, visit):
    you = visit(cabled.port)
    you.type("new two", "set sensors " + MATRIX)
    cabled.touch("e2", "e4")
    you.has_played("e4")
    you.tab("Analyse")
    you.press("From the board")
    expect(you("body")).to_have_attribute("data-holds", "analysis")
    cabled.touch("c7", "c5")
    you.sees("#tree [aria-current]", "c5")
    you.tab("Play")
    you.has_played("e4")
    you.sees("#step", "c5 to c7")


def test_the_editor_keeps_its_position_and_names_what_is_wrong(anyone):
    anyone.press("New game")
    anyone.tab("Position")
    anyone.press("Clear")
    anyone.sees("#verdict", "White has no king")
    for man, name in (
        ("white king", "e1"),
        ("black king", "e8"),
        ("white rook", "h2"),
        ("black queen", "d5"),
    ):
        anyone.press(man)
        anyone.use(anyone.square(name))
    anyone.page.get_by_label("White O-O", exact=True).check()
    anyone.sees("#verdict", "White O-O is impossible")
    anyone.drag("h2h1")
    anyone.stroke(anyone.centre("d5"), (2, 2))
    anyone.tab("Games")
    anyone.page.go_back()
    expect(anyone.page.get_by_label("FEN")).to_have_value("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    anyone.press("Play from here")
    anyone.sees("#new-title", "Play from this position")
    anyone("[name=level]").select_option("1")
    anyone.use(anyone.page.get_by_role("radio", name="Black"))
    anyone.press("Start")
    expect(anyone("#moves button")).to_have_text([re.compile("^[KRO]")])
    anyone.sees("#status", "Your move")
