import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glowpawn.rules.errors import FenError
from glowpawn.rules.fen import START, format_fen, parse_fen
from glowpawn.rules.spot import coordinates


@pytest.mark.parametrize(
    ("given_as", "means"),
    [
        (START.split()[0], START),
        (f'  "{START}"\r\n', START),
        ("\ufeff" + START.replace(" ", "\xa0").replace("-", "\u2013"), START),
        ("4k3/8/8/8/8/8/8/4K2R B", "4k3/8/8/8/8/8/8/4K2R b K - 0 1"),
        ("4k3/8/8/8/8/8/8/R2K3R w KQkq e6 3 0", "4k3/8/8/8/8/8/8/R2K3R w - - 3 1"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - f6", "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1"),
    ],
)
def test_it_takes_a_fen_as_people_give_it(given_as, means):
    assert format_fen(parse_fen(given_as)) == means


@pytest.mark.parametrize(("top", "castlings"), [("2qk4", {"e1g1"}), ("3k4", {"e1g1", "e1c1"})])
def test_a_bare_placement_may_castle(top, castlings):
    moves = set(map(coordinates, parse_fen(top + "/8/8/8/8/8/8/R3K2R").legal_moves()))
    assert moves & {"e1g1", "e1c1"} == castlings


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("", "0 fields"),
        ("8/8/8", "3 ranks"),
        ("4k3/8/8/8/8/8/8/4K4", "rank 1 has 9"),
        ("4k3/8/8/8/8/8/8/4KX2", "'X' is not a piece"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w KXq", "castling"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "counter"),
        ("8/8/8/8/8/8/8/4K3", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3", "White has 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3", "first or last rank"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3", "more than 8 pawns"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3", "promoted"),
        ("4k3/8/8/8/8/8/8/K3R3 w", "Black is in check but not to move"),
        ("8/8/8/8/8/8/8/Kk6", "in check but not to move"),
        ("B6b/8/8/8/2K5/5k2/8/b6B b - - 0 1", "double check"),
        ("4k3/8/3N1N2/8/8/8/8/K3R3 b", "more than two"),
    ],
)
def test_a_bad_fen_is_refused_with_its_cause(fen, cause):
    with pytest.raises(FenError, match=cause):
        parse_fen(fen)


@given(st.permutations(range(64)), st.text("PNBRQpnbrq", max_size=8), st.booleans())
def test_it_accepts_what_the_referee_does(squares, men, turn):
    referee = chess.Board(None)
    referee.turn = turn
    for square, symbol in zip(squares, "Kk" + men, strict=False):
        referee.set_piece_at(square, chess.Piece.from_symbol(symbol))
    try:
        board = parse_fen(referee.fen())
    except FenError:
        assert not referee.is_valid()
    else:
        assert set(map(coordinates, board.legal_moves())) == {m.uci() for m in referee.legal_moves}
        assert not referee.status() & ~chess.STATUS_IMPOSSIBLE_CHECK
