import random

import pytest

from glowpawn.rules.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    PromotionNeededError,
    UnreadableMoveError,
)
from glowpawn.rules.fen import START, parse_fen
from glowpawn.rules.notation import exact_move
from glowpawn.rules.san import parse_move
from glowpawn.rules.spot import coordinates
from rig import random_game

BUSY = "4k3/P7/8/4pP2/8/2p5/1P1B4/R3K1NR w KQ e6"
KNIGHTS = "4k3/8/8/8/8/5N2/8/1N2K3 w"


@pytest.mark.parametrize(
    ("fen", "forms", "move"),
    [
        (START, "e4|E4|e2e4|E2E4|e2-e4|e2 e4|Pe4|1. e4|1.e4| e4!? ", "e2e4"),
        (START, "b4|B4|b2b4|B2B4|B2-B4", "b2b4"),
        (START, "Nf3|nf3|NF3|Ngf3|N1f3|Ng1-f3|g1f3|\u2658f3|\u265ef3", "g1f3"),
        (START, "Nc3|b1c3|B1C3", "b1c3"),
        (BUSY, "O-O-O|0-0-0|o-o-o|ooo|O\u2013O\u2013O|e1c1|e1a1|Kc1", "e1c1"),
        (BUSY, "a8=Q|a8Q|a8q|a7a8q|a8(Q)|a8/Q|a8=Q+", "a7a8q"),
        (BUSY, "a8=B|a8b|a7a8b", "a7a8b"),
        (BUSY, "fxe6|fe6|fxe6 e.p.|fxe6ep|f5:e6", "f5e6"),
        (BUSY, "bxc3|bc3|b2xc3", "b2c3"),
        (BUSY, "Bxc3|Bc3|Bdc3|Bd2xc3|B2c3|d2c3", "d2c3"),
        (BUSY, "be3|BE3|Be3", "d2e3"),
        (START, "Ktf3|Nf3 ch|Nf3mate|Nf3++|Nf3 dis ch.|Nf3\u2020|Nf3\u2a72|Nf3+/-|Nf3 (=)", "g1f3"),
        (START, "\u201cNf3\u201d|1\u2026Nf3|1 Nf3|Nf3,|Ng1\u2012f3|\uff2e\uff46\uff13", "g1f3"),
        (START, "f3|F3|\u2659f3|F2f3|Pf2f3|pf3", "f2f3"),
        (BUSY, "Fxe6|FXE6|fxe6+ e.p.|fxe6 e.p.!|f\xd7e6|fe6:", "f5e6"),
        (BUSY, "0\u22120\u22120|\u041e-\u041e-\u041e|0 - 0 - 0|3. 0-0-0", "e1c1"),
        ("4k3/8/8/8/8/8/1P6/4KB2 w", "bc4", "f1c4"),
        ("4k3/8/8/b7/8/2N5/8/4K1N1 w", "Ne2", "g1e2"),  # the other knight is pinned
    ],
)
def test_loose_forms(fen, forms, move):
    board = parse_fen(fen)
    assert {
        form: coordinates(parse_move(board, form)) for form in forms.split("|")
    } == dict.fromkeys(forms.split("|"), move)


@pytest.mark.parametrize(
    "text", ["", "hello", "e9", "i4", "N", "Zf3", "e2e4e5", "e" * 99, "\u0130e4"]
)
def test_unreadable(text):
    with pytest.raises(UnreadableMoveError):
        parse_move(parse_fen(START), text)


@pytest.mark.parametrize(
    ("fen", "text", "why"),
    [
        (START, "e3e4", "no piece on e3"),
        (START, "e7e5", "not yours"),
        (START, "e5", "pawn cannot move from e2 to e5"),
        (START, "e2d3", "diagonally only to capture"),
        (START, "f1c4", "blocked"),
        (START, "g1e2", "your own pawn is on e2"),
        (START, "Nf5", "no knight of yours"),
        (START, "Bg1f3", "no bishop on g1"),
        (START, "e4=Q", "only a pawn that reaches"),
        (START, "O-O", "piece in the way"),
        (KNIGHTS, "O-O", "has moved"),
        ("4k3/8/8/b7/8/2N5/8/4K3 w", "Ne4", "your king would be in check"),
        ("4k3/8/8/b7/8/8/7P/4K3 w", "h3", "your king would be in check"),
        ("4k3/8/b7/8/8/8/8/4K2R w", "O-O", "through check"),
        ("4k3/8/8/b7/8/8/8/4K2R w", "O-O", "out of check"),
        ("4k3/b7/8/8/8/8/8/4K2R w", "O-O", "your king would be in check"),
        ("1r2k3/8/8/8/8/2p5/1P1B4/1K6 w", "bxc3", "your king would be in check"),
    ],
)
def test_an_illegal_move_says_why(fen, text, why):
    with pytest.raises(IllegalMoveError, match=why):
        parse_move(parse_fen(fen), text)


def test_an_ambiguous_move_offers_the_choices():
    with pytest.raises(AmbiguousMoveError, match="Nbd2 or Nfd2"):
        parse_move(parse_fen(KNIGHTS), "Nd2")
    with pytest.raises(PromotionNeededError):
        parse_move(parse_fen(BUSY), "a8")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *[
            (text, "the pieces are K, Q, R, B and N")
            for text in ("Cc3", "Ff4", "Dd4", "Sf3", "CC3")
        ],
        *[(text, "descriptive") for text in ("P-K4", "N-KB3", "N-B3", "P-B4", "Kt-QB3")],
        *[(text, f"cannot read '{text}'") for text in ("#f3", "=f3", "xf3", "-f3", "2f3", "e!4")],
        ("Pxe4", "begins with its file"),
        ("\xa4f3", "U\\+00A4"),
        ("\u041af3", "U\\+041A"),
        ("\u212af1", "U\\+212A"),  # CPython would lower-case this one to k
    ],
)
def test_what_is_not_understood_is_named(text, why):
    with pytest.raises(UnreadableMoveError, match=why):
        parse_move(parse_fen(START), text)


@pytest.mark.parametrize(
    ("fen", "text", "piece"),
    [
        (START, "Pf3", "knight"),
        ("4k3/8/8/4p3/3P4/8/4Q3/4K3 w", "Dxe5", "queen"),
        ("4k3/8/8/8/3p4/2P2N2/8/4K3 w", "Cxd4", "knight"),
    ],
)
def test_a_capital_that_may_be_a_foreign_piece_is_no_pawn(fen, text, piece):
    with pytest.raises(AmbiguousMoveError, match=f"may mean a {piece}"):
        parse_move(parse_fen(fen), text)


def test_the_quick_reader_takes_exact_moves_as_the_full_one_does_and_leaves_the_rest():
    dice = random.Random(1)
    for plies in range(0, 160, 4):
        referee = random_game(dice, plies)
        board = parse_fen(referee.fen())
        for move in referee.legal_moves:
            for text in (
                san := referee.san(move),
                move.uci(),
                san if san[0] in "BO" else san.lower(),
            ):
                assert exact_move(board, text) == (0 if move.promotion else parse_move(board, text))
        assert not any(exact_move(board, text) for text in ("", "+", "O", "K", "Ke9", "a1a1", "xx"))
