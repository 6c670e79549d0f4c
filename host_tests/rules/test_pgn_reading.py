"""PGN as it is printed and pasted: read rightly, or refused by name."""

import io
import json
import random
import re

import chess
import chess.pgn
import pytest

from glowpawn.rules.pgn.reader import PgnReader
from glowpawn.rules.spot import coordinates
from rig import random_game, script

OPENING = "e2e4 e7e5 g1f3 b8c6"
CASTLED = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. "
STRAYS = (
    "abcefhxoBCDFKNPQRST0123489-+=#?!*/:.,$%@;' \xa4\xbd\xd7\u0130\u212a\u2013\u2026\u2658\u0663"
)


def read(text):
    reader = PgnReader()
    for byte in (text if isinstance(text, bytes) else text.encode()) + b"\n":
        if not reader.done:
            reader.feed(byte)
    if not reader.done:
        reader.finish()
    return reader.game


def played(game):
    return " ".join(map(coordinates, game.moves))


@pytest.mark.parametrize(
    "text",
    [
        "1 e4 e5 2 Nf3 Nc6",
        "1e4 e5 2Nf3 Nc6",
        "1 .e4 ...e5 2 . Nf3 ...Nc6",
        "1. e4\xb2 e5\xb5 2. Nf3\u2122 \u2295 Nc6 ~",
        "1. e4 e.p e5e.p.2.Nf3ch Nc6x",
        "01. e4 e5 02. Nf3 Nc6",
        "1. e4, e5 2. Nf3, Nc6.",
        "1. e4 - e5 2. Nf3 - Nc6",
        "1. e2 - e4 e7\u2013e5 2. Ng1\u2014f3 Nb8-c6",
        "1.- e4 1. ... e5 2: Nf3 2 . . . Nc6",
        "1.\xa0e4\xa0e5\xa02.\xa0\u2658f3\u2009\u265ec6",
        "\u201c1. e4 e5 2. Ktf3 ch Ktc6 dis. ch.\u201d",
        "1. e4!N e5\u2049 2. Nf3\xb1 Nc6 = \u221e +- -/+ (=) $1 $14",
        "1. e4 N e5 D 2. Nf3 TN Nc6 e.p.",
        "31. e4 e5 32. Nf3 Nc6",
        b"1. e2\x96e4 1\x85 e5 2. Nf3\x86 Nc6",
    ],
)
def test_printed_forms(text):
    game = read(text)
    assert (game.error, game.notices, played(game)) == ("", [], OPENING)


@pytest.mark.parametrize("castling", ["0\u22120", "0\u20100", "O - O", "00", "oo", "\u041e-\u041e"])
def test_castling_is_never_taken_for_a_number(castling):
    game = read(f"{CASTLED}{castling} {castling} 5. d3 *")
    assert not game.error and played(game).endswith("e1g1 e8g8 d2d3")


@pytest.mark.parametrize("move", ["a8(N)", "a8=N", "a8N", "a8/N", "a8\u2658", "a7-a8N"])
def test_promotions(move):
    game = read(f'[FEN "4k3/P6p/8/8/8/8/8/4K3 w"]\n1.{move} Ke7 *')
    assert (game.error, played(game)) == ("", "a7a8n e8e7")


@pytest.mark.parametrize(
    ("forms", "result"),
    [
        ("1-0|1 - 0|1\u20130|1 \u2212 0|1:0|1-0.|1--0", "1-0"),
        ("0-1|0 - 1|0\u20141", "0-1"),
        ("1/2-1/2|1/2 - 1/2|\xbd-\xbd|\xbd:\xbd|\xbd|0.5-0.5|0,5-0,5", "1/2-1/2"),
    ],
)
def test_results(forms, result):
    for form in forms.split("|"):
        for text in (f"1. e4 {form}", f"1. e4 ({form})", f'[result "{form}"]\n1. e4 *'):
            game = read(text)
            assert (game.error, played(game), game.result) == ("", "e2e4", result), text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. d4 d5 2. Cc3 Cc6 *", "at 2. Cc3: cannot read 'Cc3' as a move: the pieces are"),
        ("1. e4 e5 2. Pf3 Pc6 *", "at 2. Pf3: ambiguous move: P may mean a knight"),
        ("1. e4 e5 2.\xa4f3 *", "U+00A4"),
        ("1. e4 e5 2. Nf3 \u041ac6 *", "U+041A"),
        ("1. e4 e5 2. Nf3 \u2206 c6 *", "U+2206"),
        ("1. e4 e5 2. ?f3 *", "at 2. ?f3"),
        ("1. e4 e5 2. Nf3 ?c6 *", "at 2... ?c6"),
        *[(f"1. e4 e5 2. {sign}f3 *", f"at 2. {sign}f3") for sign in ".,'-:"],
        ("1. e4 e5 2. B:4 *", "at 2. B:4"),
        ("1. e4 e5 2. 2f3 *", "at 2. 2f3"),
        ("1. e4 e5 2. N f3 *", "at 2. N"),
        ("1. e4 e5 2. Nf3 N c6 *", "may be a piece"),
        ("1. e4 e5 2. N@f3 *", "at 2. N@f3"),
        ("1. P-K4 P-K4 *", "descriptive"),
        ("1. 5254 5755 *", "'5254'"),
        ("1. e4 e5 2-0", "at 2."),
        ("1. e4 e5 1-1", "'1-1'"),
        ("1. e4 e5 resigns", "at 2. resigns"),
        ("1. e4 } e5 *", "at 1... }"),
        ("1. e4 0000 *", "null move"),
        ('[Result "+/-"]\n1. e4 *', "cannot read the result '+/-'"),
        ('[Result "0-1"]\n1. e4 1-0', "1-0 contradicts the Result tag, 0-1"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "1-0 contradicts the final position (checkmate)"),
        ('[FEN "7k/8/6K1/8/8/8/8/5Q2 w"]\n1. Qf7 1-0', "(stalemate)"),
        ('[Event "x" 1. e4 e5\n2. d4 *', "cannot read the tag"),
        ("[Variant \u201cAtomic\u201d]\n1. e4 *", "'Atomic' is not standard"),
        ('[FEN "4k3/8/8/8/8/8/8/R3K3"]\n[FEN "4k3/8/8/8/8/8/8/4K2R"]\n*', "FEN tags differ"),
    ],
)
def test_refusals(text, cause):
    assert cause in read(text).error


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (f'[Event "{"é" * 300}"] e4 *', "'Event' was cut to 80"),
        ("".join(f'[T{n} "x"]' for n in range(17)) + "e4 *", "'T16' was dropped"),
        ("".join(f'[T{n} "x"]' for n in range(999)) + "e4 *", "More was left out"),
        ('[White Elo "9"] e4 *', "'White Elo' was dropped"),
        ('[White "a"][White "b"] e4 *', "'White' came twice"),
        ("1. e4 e5 3. Bc4 *", "Move 2 is numbered 3"),
        ("1. e4 e5; 2. Nf3 Nc6\n*", "after ; as a comment"),
        ("1. e4 e5 ; 2. Nf3 Nc6 1-0", "after ; as a comment"),
        ("1. e4 [1. d4\nd5] e5 *", "square brackets"),
        ("1. e4 * e5", "what follows the result"),
        ('[FEN "4k3/8/8/8/8/8/8/4K3"] 1-0', "contradicts the final position (insufficient"),
    ],
)
def test_what_is_left_out_is_said(text, notice):
    game = read(text)
    assert not game.error and notice in game.notices[-1] and len(game.notices) < 10


def test_tags_are_read_however_they_are_quoted():
    game = read(f"[White \u201cA B\u201d]\n[Black 'C']\n[Round 3]\n[Event \"{'é' * 300}\"]\ne4 *")
    assert game.tags == {"White": "A B", "Black": "C", "Round": "3", "Event": "é" * 80}


def corrupted(dice, text):
    at = dice.randrange(len(text))
    return text[:at] + dice.choice(["", *STRAYS]) + text[at + dice.randrange(2) :]


def meaning(text):
    """The moves according to python-chess, given every word of the text in its own spelling."""
    for loose, strict in (("\u2658", "N"), ("[\xd7:]", "x"), (r"(?<=\s)P(?=[a-h])", "")):
        text = re.sub(loose, strict, text)
    text = re.sub(r"(?<=[\s.])[knqr](?=[a-hx1-8])", lambda found: found[0].upper(), text)
    text = re.sub(r"[ACDEFGH]|B(?=\d\b)", lambda found: found[0].lower(), text)
    game = chess.pgn.read_game(io.StringIO(text), Visitor=QuietBuilder)
    return " ".join(move.uci() for move in game.mainline_moves())


class QuietBuilder(chess.pgn.GameBuilder):
    def handle_error(self, error):
        raise error


@pytest.mark.parametrize("seed", range(4))
def test_one_wrong_character_never_gives_another_game_in_silence(seed):
    dice = random.Random(seed)
    moves = random_game(dice, 14).move_stack
    text = chess.Board().variation_san(moves) + " 1-0"
    whole = (" ".join(move.uci() for move in moves), "1-0")
    refused = 0
    for _ in range(250):
        spoilt = corrupted(dice, text)
        game = read(spoilt)
        refused += bool(game.error)
        if not game.error and not game.notices and (played(game), game.result) != whole:
            assert (played(game), game.result) == (meaning(spoilt), "1-0"), spoilt
    assert 100 < refused < 250


def test_both_runtimes_read_alike(tmp_path):
    dice = random.Random(7)
    game = '[Result "*"] 1. e4 d5 2. exd5 Nf6 3. Bb5+ c6 4. Nf3 cxb5 5. O-O 1/2-1/2'
    fen = "lichess.org/editor/r3k2r/8/8/8/3pP3/8/8/R3K2R_b_KQkq_e3_0_12?color=white"
    epd = 'r3k2r/8/8/8/3pP3/8/8/R3K2R b HAha e3 bm O-O; hmvc 3; id "x";'
    samples = [(game, 300), (fen, 300), (epd, 300), ("1. Ng1-f3+", 300)]
    texts = [corrupted(dice, text) for text, count in samples for _ in range(count)]
    (tmp_path / "texts").write_text(json.dumps(texts, ensure_ascii=False), encoding="utf-8")
    source = """
import json
from glowpawn.rules.errors import InputError
from glowpawn.rules.fen import START, format_fen, parse_fen
from glowpawn.rules.pgn.reader import PgnReader
from glowpawn.rules.san import parse_move
for text in json.loads(open(sys.argv[1], "rb").read().decode()):
    for read in (lambda: format_fen(parse_fen(text)), lambda: parse_move(parse_fen(START), text)):
        try:
            print(read())
        except InputError as error:
            print(error)
    reader = PgnReader()
    for byte in text.encode():
        reader.feed(byte)
    reader.finish()
    print(reader.error, list(reader.game.moves), reader.game.result, *reader.game.notices)
"""
    said = [script(name, source, tmp_path / "texts") for name in ("cpython", "micropython")]
    assert said[0].splitlines() == said[1].splitlines() and said[0].count("\n") == 3 * len(texts)
