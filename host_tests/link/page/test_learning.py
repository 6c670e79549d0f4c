"""Reviews, puzzles, drills and the library."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import chess
from playwright.sync_api import expect

from glowpawn_host.link.client import Link
from glowpawn_host.web.server import PAGE
from visitor import SCHOLARS_MATE


def review(you, pgn):
    you.paste(pgn)
    expect(you("#shelf")).to_be_hidden()
    you.press("Review")
    you.sees("#accuracy", "Accuracy: White")


def test_a_review_gives_the_story_the_graph_the_reasons_and_the_lines(anyone):
    review(anyone, SCHOLARS_MATE)
    anyone.sees("#story", "Turning point: 3... Nf6?? allows mate in 1.")
    anyone.use(anyone('#graph [data-ply="6"]'))
    for kind, move in (("played", "g8f6"), ("reply", "h5f7"), ("best", re.compile("g7g6|d8"))):
        expect(anyone(f".arrows .{kind}")).to_have_attribute("data-move", move)
    anyone.sees("#moves", "Nf6??")
    anyone.sees("#faults", "Blunder: it allows mate in 1.")
    anyone.press("Then: 4. Qxf7#")
    anyone.sees("#details", "Why: 4. Qxf7#")
    anyone.press("Better")
    anyone.sees("#details", "(1 of ")
    anyone.use(anyone("#moves button").nth(6))
    anyone.sees("#details", "(2 of ")
    anyone.press("Leave")
    anyone.sees("#outcome", "White wins by checkmate")
    anyone.press("Analyse")
    anyone.sees("#tree", "Nf6??")
    expect(anyone("#tree .variation").first).to_be_attached()


def test_a_stopped_review_says_so_and_a_cancelled_one_leaves_nothing(visit):
    you = visit()
    you.paste("1. a3 a6 2. b3 b6 3. c3 c6 4. d3 d6 5. e3 e6 6. f3 f6 7. g3 g6 8. h3 h6 9. a4 a5 *")
    expect(you("#shelf")).to_be_hidden()
    you.press("Review")
    you.sees("#accuracy", "Accuracy")
    you.press("Look deeper")
    you.sees("#count", re.compile(r"^[1-9] of 18"))
    you.press("Stop")
    you.sees("#accuracy", re.compile(r"stopped at \d+ of 18 plies"))
    you.press("Look deeper")
    expect(you("#progress")).to_be_visible()
    you.press("New game", "Start")
    you.tab("Learn")
    you.tab("Review")
    for gone in ("#progress", "#graph"):
        expect(you(gone)).to_be_hidden()


def test_retry_shows_only_the_question_and_the_mistake_comes_back(visit):
    you = visit()
    review(you, '[White "Player"] [Black "Glowpawn level 1"] 1. e4 e5 2. Nf3 Qh4 3. d3 Qe7 *')
    you.sees("#story", "queen")
    you.press("Retry")
    you.sees("#title", "Retry 1 of 1")
    expect(you(".arrows [data-move]")).to_have_count(0)
    expect(you("#side")).not_to_contain_text("Nxh4", use_inner_text=True)
    you.press("Leave")
    you.tab("Practise")
    you.press("My old mistakes")
    you.sees("#title", "Your mistake 1 of 1")
    you.move("f3h4")
    you.sees("#outcome.solved", "Right: Nxh4")


def test_puzzles_and_drills_show_their_task_outcome_and_next_step(anyone):
    anyone.tab("Learn")
    anyone.sees("#rating", "Your rating: 900")
    for name in ("Puzzle themes", "Endgame drills"):
        anyone.use(anyone("summary").filter(has_text=name))
    anyone.press("Mate in one")
    anyone.sees("#details", "A hint costs")
    expect(anyone("#task")).to_be_in_viewport()
    anyone.press("Solution")
    anyone.sees("#notices", "Solution: ")
    title, answer = anyone.page.inner_text("#title"), anyone.page.inner_text("#notices").split()[-1]
    anyone.press("Forward")
    men = anyone("#board .square").evaluate_all("all => all.map(each => ({ ...each.dataset }))")
    board = chess.Board(None)
    board.turn = anyone.page.inner_text("#task").startswith("White")
    board.set_piece_map(
        {
            chess.parse_square(at["square"]): chess.Piece.from_symbol(at["man"])
            for at in men
            if at["man"]
        }
    )
    board.castling_rights = chess.BB_CORNERS
    mate = board.parse_san(answer)
    anyone.move(mate.uci()[:4])
    if mate.promotion:
        anyone.press(f"{chess.COLOR_NAMES[board.turn]} {chess.piece_name(mate.promotion)}")
    anyone.sees("#outcome.solved", "Solved")
    anyone.sees("#title", title)
    anyone.sees("#rating", "solved 0 of 1")
    anyone.press("Next")
    anyone.sees("#task", "mates in 1")
    anyone.press("Rook")
    anyone.sees("#task", "rook")
    anyone.tab("Analyse")
    anyone.press("From the board")
    anyone.sees("#toast", "would give it away")


def test_a_solved_puzzle_can_be_analysed(visit):
    you = visit()
    you.type("puzzle mate1", "solution")
    answer = you.page.inner_text("#notices").split()[-1]
    you.type(answer)
    you.press("Analyse")
    you.sees("#tree [aria-current]", answer)


def test_an_activity_that_the_page_has_never_heard_of_is_in_its_menu_and_works(visit):
    assert "Find the square" not in "".join(x.read_text() for x in PAGE.parent.rglob("*.*[sy]"))
    you = visit(size="upright")
    you.tab("Build")
    you.choose("Learn", "Find the square")
    for done in range(10):
        you.sees("#count", f"{done} of 10")
        wanted = you.page.inner_text("#task")[-2:]
        expect(you("#task")).to_be_in_viewport()
        if done == 3:
            you.reload()
            you.sees("#task", wanted)
        you.use(you.square(wanted))
    you.sees("#outcome.solved", "with no misses")
    you.press("Leave")
    you.move("e2e4")
    you.sees("#moves", "e4")


def test_a_page_that_connects_late_is_given_the_whole_situation(cabled, visit):
    async def set_a_puzzle():
        async with Link(cabled.port) as link:
            await link.up.wait()
            await link.request("puzzle mate2")

    with ThreadPoolExecutor() as apart:  # Playwright's own loop is running in this thread
        apart.submit(asyncio.run, set_a_puzzle()).result()
    you = visit(cabled.port)
    you.sees("#task", "mates in 2")
    you.sees("#actions", "Solution")


def test_the_library_pictures_each_game_and_opens_it(anyone):
    anyone.type("new two", "d4", "set level 1", "new white", "e4", "resign", "set level 9")
    anyone.tab("Games")
    cards = anyone("#cards li")
    words = [r"2\. Player . Glowpawn level 1.*0-1", r"1\. Player . Player.*Unfinished . 1 move"]
    expect(cards).to_have_text([re.compile(each) for each in words])
    for card, square in ((cards.first, "e4"), (cards.last, "d4")):
        expect(card.locator(f'[data-square="{square}"] .man.white')).to_be_attached()
    assert '[Black "Glowpawn level 1"]' in anyone.saves("Save this game")
    assert '[Result "0-1"]' in anyone.saves("Save finished games")
    anyone.page.get_by_label("Search your games").fill("unfinished")
    expect(cards).to_have_count(1)
    anyone.press("Resume")
    anyone.move("d7d5")
    anyone.has_played("d4", "d5")
    anyone.tab("Games")
    anyone.page.get_by_label("Search your games").fill("")
    anyone.press("Open")
    anyone.sees("#outcome", "Black wins")
