"""PGN files in and out of the analysis board, against python-chess."""

import io
import random
import re

import chess
import chess.pgn
import pytest

from glowpawn.rules.errors import InputError
from glowpawn_host.pgn import collection
from glowpawn_host.pgn.collection import matching, read_file, read_text, write_file
from glowpawn_host.pgn.reader import read_tree
from glowpawn_host.pgn.writer import write_tree
from rig import shared

ANNOTATED = """[Event "Club \u201cnight\u201d"]
[White "R\u00e9ti, Richard"]
[Black "Tartakower"]
[Result "1/2-1/2"]

{ Before it all } 1. e4 $1 { It\u2019s best
[%clk 0:05:00] } 1... c6 ( { Or } 1... e5 2. Nf3 ( 2. f4 $5 exf4 ) 2... -- 3. Nxe5 ) ( 1... d5 )
2. d4 d5 3. Nf3 Nf6 4. Bd3 $14 dxe4 5. O-O 1/2-1/2

[Event "Second"]
[FEN "7k/P7/8/8/8/8/8/K7 w - - 0 30"]
[SetUp "1"]

30. a8=Q+ Kh7 *
"""
SAVED = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252", "xmlcharrefreplace"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "marked": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "titled": lambda text: ("My games of 2024\nbest first\n\n" + text).encode(),
    "spaced": lambda text: text.replace("]\n[", "]  \n\n[").replace("\n\n[%", "\n[%").encode(),
    "packed": lambda text: re.sub(r"\n+", "\n", text).replace('"]\n', '"] ').encode(),
    "indented": lambda text: text.replace("\n", "\n\t").encode(),
    "lower tags": lambda text: text.replace("[White ", "[white ").replace("[FEN", "[fen").encode(),
    "tight numbers": lambda text: re.sub(r"(?<=\d\.) (?=[a-hNBRQKO][a-h1-8x-])", "", text).encode(),
    "zeros": lambda text: text.replace("O-O-O", "0-0-0").replace("O-O", "0\u20130").encode(),
    "figurines": lambda text: re.sub(r" N(?=[a-h1-8]?x?[a-h][1-8])", " \u2658", text).encode(),
    "halves": lambda text: re.sub(r"1/2-1/2(?!\")", "\xbd\u2013\xbd", text).encode(),
    "signs": lambda text: (
        text.replace(" $1 ", "! ").replace(" $5", "!?").replace("$14", "\u2a72").encode()
    ),
}


def facts(text):
    """All that python-chess finds in each game."""
    games, file = [], io.StringIO(text)
    while game := chess.pgn.read_game(file):
        assert not game.errors
        nodes, waiting = [], [game]
        while waiting:
            node = waiting.pop()
            words = [
                " ".join(each).split()
                for each in (node.comments, getattr(node, "starting_comments", []))
            ]
            nodes.append((node.move, node.nags, words, len(node.variations)))
            waiting += node.variations
        games.append((dict(game.headers), nodes))
    return games


def rewritten(raw):
    return "\n\n".join(write_tree(read_tree(entry.text)) for entry in read_file(raw))


def public_texts():
    files = [path for path in sorted(shared("pgn").iterdir()) if "antichess" not in path.name]
    assert len(files) > 5
    return [path.read_text(encoding="utf-8-sig") for path in files]


def annotated_game(dice):
    game = chess.pgn.Game()
    nodes = [game]
    for _ in range(120):
        node = dice.choice(nodes[-6:] if dice.random() < 0.9 else nodes)
        board = node.board()
        moves = [*board.legal_moves, *[chess.Move.null()] * (not board.is_check())]
        if moves and not node.has_variation(move := dice.choice(moves)):
            child = node.add_variation(
                move, nags=dice.sample(range(1, 200), dice.choice((0, 0, 2)))
            )
            child.comments = dice.choice([[], [], ["a ( b"], ["1-0 1. e4; [x]", "two"]])
            child.starting_comments = ["first"] * (len(node.variations) > 1) * dice.randrange(2)
            nodes.append(child)
    return str(game)


def test_every_variation_comment_glyph_and_null_move_comes_out_again():
    dice = random.Random(1)
    text = "\n\n".join([ANNOTATED, *[annotated_game(dice) for _ in range(15)]])
    assert facts(rewritten(text.encode())) == facts(text) and len(facts(text)) == 17
    assert facts(write_file(read_text(text))) == facts(text)


def test_the_public_files_come_out_as_python_chess_reads_them():
    for text in public_texts():
        assert facts(rewritten(text.encode())) == facts(text)


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_same_games(way):
    assert facts(rewritten(SAVED[way](ANNOTATED))) == facts(ANNOTATED)


def test_the_public_files_as_people_save_them_give_the_same_games():
    for text in public_texts():
        text = text[: text.find("[Event ", 6000) % (len(text) + 1)]
        for way, save in SAVED.items():
            assert facts(rewritten(save(text))) == facts(text), (way, text[:40])


def test_games_with_no_tags_are_told_apart():
    text = "Two of mine\n1. e4 e5 { 1-0 1. d4 } 2.Nf3Nc6 1-0\n1. d4 d5 *\n\n1 c4 e5"
    first, second = [read_tree(entry.text) for entry in read_text(text)]
    assert [node.san for node in first.root.sequel()] == ["e4", "e5", "Nf3", "Nc6"]
    assert first.tags["Result"] == "1-0" and "after the result" in second.notices[0]
    assert len(read_text(write_file(read_text("1. e4") + read_text("1. d4")))) == 2


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("1. e4 e4", r"at 1\.\.\. e4"),
        ("1. e4 { never closed", "comment is never closed"),
        ("1. e4 ( 1. d4", "variation is never closed"),
        ("1. e4 ) e5", "closes no variation"),
        ("1. e4 e5 2. Sf3", "the pieces are K, Q"),
        ("1. e4 f5 2. Qh5+ -- 3. Qxe8", "in check cannot pass"),
        ('[Variant "Atomic"]\n1. e4', "not standard chess"),
        ('[Site "unclosed\n1. e4', "cannot read the tag"),
        ('[Result "0-1"]\n1. e4 1-0', "contradicts"),
        ("1. e4 " + "( 1. d4 " * 101, "nested more than 100"),
    ],
)
def test_a_bad_game_is_named_and_the_rest_open(bad, cause):
    entries = read_text(f'{ANNOTATED}\n[Event "Bad"]\n{bad}\n\n{ANNOTATED}')
    assert [bool(entry.read()) for entry in entries] == [True, True, False, True, True]
    assert re.search(cause, entries[2].fault) and bad.strip() in write_file(entries)


def test_a_search_needs_every_word_and_ignores_case_and_accents():
    entries = read_text(ANNOTATED)
    assert [matching(entries, query) for query in ("RETI club", "reti second", "")] == [
        [0],
        [],
        [0, 1],
    ]


def test_what_is_past_a_limit_or_is_no_text_is_refused(monkeypatch):
    monkeypatch.setattr(collection, "MOST_GAMES", 1)
    for raw, cause in (
        (ANNOTATED.encode(), "at most 1 games"),
        (bytes(collection.MOST_BYTES + 1), "at most 64 MB"),
        (b"PK\3\4\0\0\x80", "not a text file"),
        (b" \n", "no game"),
    ):
        with pytest.raises(InputError, match=cause):
            read_file(raw)


def test_variations_are_promoted_a_step_or_all_the_way():
    tree = read_tree("1. e4 (1. d4) (1. c4 e5 (1... c5))")
    c5 = tree.root.children[2].children[1]
    c5.parent.promote(False)
    assert write_tree(tree).endswith("1. e4 ( 1. c4 e5 ( 1... c5 ) ) ( 1. d4 ) *")
    c5.promote(True)
    for glyph in (1, 14, 4, 16, 16):
        c5.toggle(glyph)
    assert write_tree(tree).endswith("1. c4 ( 1. e4 ) ( 1. d4 ) 1... c5 $4 ( 1... e5 ) *")
