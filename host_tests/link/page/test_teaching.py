"""Lessons, small games, colours on lifting, repertoires and players, on the page."""

import random
import re

import chess
from playwright.sync_api import expect

from activities.test_lessons import LESSONS, solution
from activities.test_trainer import STUDY
from visitor import MARKUP


def test_a_child_takes_five_lessons_with_nothing_but_the_board(visit):
    you, dice = visit(size="upright"), random.Random(1)
    you.tab("Teach me")
    for name in list(LESSONS)[:5]:
        for exercise in LESSONS[name]:
            you.sees("#task", exercise["Task"])
            moves = solution(exercise)
            expect(you("#board .star")).to_have_count(len(exercise["Stars"].split()))
            expect(you("#board .hint")).to_have_attribute("data-square", moves[0][:2])
            # Six squares along and seven up is no move of any man's.
            if moves[0][:2] in ("a1", "c1", "g1"):
                you.move(moves[0][:2] + dice.choice(["b8", "h8"][: 1 + (moves[0][0] != "a")]))
                expect(you("#board .hint")).to_have_count(1)
            for move in moves:
                you.drag(move)
                you.finds(move[2:], chess.piece_symbol(chess.PIECE_NAMES.index(name)).upper())
                expect(you.square(move[2:])).not_to_have_class(re.compile("star"))
            you.sees("#outcome", "three stars")
        expect(you("#course button").filter(has_text="The " + name)).to_have_accessible_name(
            re.compile("3 of 3 stars")
        )
        you.use(you.square("d4"))
    you.sees("#title", "The pawn")


def test_a_small_game_a_guess_and_a_repertoire_from_a_file(anyone, tmp_path):
    def choose(page, label):
        if not anyone.button(label).is_visible():
            anyone.use(anyone("summary").filter(has_text=page))
        anyone.press(label)

    anyone.tab("Learn")
    choose("Small games", "Be the queen")
    anyone.finds("e1", "")
    anyone.move("d1d7")
    expect(anyone("#moves button")).to_have_count(2)
    choose("Guess the move", "The Opera Game")
    anyone.move("d2d4")
    anyone.has_played("e4", "e5")
    anyone.finds("d4", "")
    anyone.sees("#details", "Morphy played e4")
    anyone.use(anyone("summary").filter(has_text="Add a repertoire"))
    for text, words in (("1. e5", "illegal"), (STUDY, "5 lines for Black")):
        (tmp_path / "My <b>.pgn").write_text(text)
        anyone("#repertoire").set_input_files(tmp_path / "My <b>.pgn")
        anyone.sees("#toast", words)
    anyone.use(anyone("summary").filter(has_text="Openings"))
    anyone.press("My <b>")
    anyone.move("e7e5")
    anyone.sees("#toast", "has c5")
    anyone.move("c7c5")
    anyone.has_played("e4", "c5", "Nf3")


def test_players_sit_down_with_their_own_colours_games_and_plots(anyone):
    anyone.type("set level 0", "new white", "e4")
    expect(anyone("#moves button")).to_have_count(2)
    anyone.type("resign", "puzzle", "solution", "learn rook", "Ra5", "done")
    anyone.tab("Games")
    anyone.tab("Players")
    for name in ("Dad", MARKUP):
        anyone.page.get_by_label("A player's name").fill(name)
        anyone.press("Add player")
        anyone.sees("#people", name + " At the board")
    dad, child = anyone("#people li").all()
    expect(dad.locator("circle")).to_have_count(2)
    expect(dad).to_contain_text("3 stars")
    expect(child.locator("circle")).to_have_count(0)
    anyone.tab("Your games")
    anyone.sees("#library-news", "No game")
    anyone.tab("Play")
    anyone.type("set assist both")
    anyone.tab("Games")
    anyone.tab("Players")
    anyone.press("Play against")
    anyone.sees("#near .name", MARKUP)
    anyone.sees("#far .name", "Dad")
    anyone.move("e2e4", "e7e5")
    anyone.use(anyone.square("f1"))
    expect(anyone("#board .bad")).to_have_accessible_name("a6, can move here, a bad move")
    expect(anyone.square("c4")).to_have_class(re.compile("good"))
    anyone.use(anyone.square("c4"))
    anyone.use(anyone('#board .movable[data-square="f8"]'))
    expect(anyone("#board .target")).to_have_count(5)
    expect(anyone("#board .good, #board .bad")).to_have_count(0)
    assert anyone("main img").count() == 0
