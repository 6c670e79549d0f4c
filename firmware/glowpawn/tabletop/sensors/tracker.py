"""Plays the moves that hands make, and guides them when the pieces are behind the game."""

from ...play.events import POSITION_KINDS, Event
from ...play.game import PERSON
from ...play.part import Part
from ...play.view import CAPTURE, MOVED_FROM, MOVED_TO, PUT_HERE, TAKE_AWAY, View
from ...portable import const, now, since
from ...rules.board import Board
from ...rules.errors import IllegalMoveError, InputError
from ...rules.fen import START
from ...rules.move_finder import move_between
from ...rules.spot import KING, colour_of, kind_of, origin_of, promoted, promotion_of, target_of
from ..roles import Buttons, TableMenu
from .chooser import Chooser
from .hands import Hands, occupied_squares, squares_in
from .occupancy import Occupancy
from .placing import Placing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.game import Game
    from ...play.session import Session
    from ...play.situation import Situation
    from ...ports import Sensors

# The states.
_ADRIFT = const(0)  # the pieces do not match the game, and the lights show what to put right
_GUIDING = const(1)  # the game has a move that the hand has yet to make
_FOLLOWING = const(2)  # the pieces have matched the game, so what changes may be a move
_SETTLING = const(3)  # `_tentative` was complete, but has not yet stood long enough

_SETTLE_MS = const(600)  # a sliding piece rests on each square for less
_CASTLING_MS = const(2500)  # a rook beside its king may be half of a castling
_PROMOTION_MS = const(4000)  # to choose something other than a queen
_CHOICE_MS = const(300)
_PUZZLED_MS = const(1500)  # before it undoes, starts anew, or shows what is wrong
_CASTLED_KINGS = (2, 6, 58, 62)
_START = 0xFFFF00000000FFFF


class Tracker(Part):
    name = "sensors"

    def __init__(self, session: "Session", sensors: "Sensors") -> None:
        self._session = session
        self._cursor = session.cursor
        self.occupancy = session.tabletop.occupancy = Occupancy(session.settings, sensors)
        self._men = bytearray(64)  # by physical square, as they were last known
        self._men_before = b""  # and as they were before the game jumped, until the next cycle
        self._arranging = False
        self._put = -1  # where a piece has just come down
        self._hands = Hands(self.occupancy.steady)
        self._state = _ADRIFT
        self._expected = self._tentative = self._turn = self._landed_at = 0
        self._changed_at = now()
        self._judged_ms = 0  # how long the board had stood when it was last looked at
        self._guided_capture = self._puzzled = self._away_from_start = False
        self._lost = self._warned = self._held = False
        self._alone = False  # whether the last change was the only one since they matched
        self.matched = 0  # the squares as they stood when they last matched the game
        self._hand_ply = -1  # the game's length after the last move that was read from the board
        self._follow(False)

    @property
    def _game(self) -> "Game":
        return self._session.game

    def describe(self, situation: "Situation") -> None:
        if not self._session.occupied:
            situation.misplaced, situation.unmade = self.misplaced(), self._state == _GUIDING

    def guide(self, men: bytes) -> None:
        """Guides the pieces to the game's position, from these men or from none that are known."""
        session = self._session
        session.detach(Placing)
        if not session.find(Buttons):
            session.detach(TableMenu)  # the spare piece's, whose squares were for another position
        self._men[:] = men or bytes(64)
        placing = Placing(session, self.occupancy, self._men)
        session.attach(placing)
        placing.update()

    def misplaced(self) -> list[int]:
        """The squares to put right, unless what is on the board may be a move in the making."""
        wrong = self._puzzled or (self._state == _ADRIFT and not self._held)
        return squares_in(self._expected ^ self._hands.seen) if wrong and not self._lost else []

    def update(self) -> None:
        before, self._men_before = self._men_before, b""
        if self._arranging:
            self._arranging, men = False, before or bytes(self._men)
            if self._game.ply or self._game.start != START:  # the start needs no guide
                self._session.launch(lambda: self.guide(men))
        if self._session.occupied:
            return
        hands = self._hands
        for when, physical in self.occupancy.changes():
            square = physical ^ self._turn
            self._changed_at, self._judged_ms, self._puzzled = now(), 0, False
            self._note(square, when)
            self._put = square if hands.sees(square) else self._put
            self._on_change(when)
            if square == hands.placed and square in _CASTLED_KINGS:
                self._amend(only_castling=True)  # at once, since the reply may leave no pause
        if self._lost != bool(self.occupancy.fault):
            self._lost = not self._lost
            self._warn(self.occupancy.fault)
            self._session.detach(TableMenu)
            self._follow(False)
        stood = 0 if self._lost else since(self._changed_at)
        for wait in (_CHOICE_MS, _SETTLE_MS, _PUZZLED_MS, _CASTLING_MS, _PROMOTION_MS):
            if self._judged_ms < wait <= stood and self.occupancy.still:
                self._judged_ms = wait
                self._on_rest(wait)

    def paint(self, view: View) -> None:
        if not view.lights:
            return
        marks, hands, touched = view.marks, self._hands, self._game.touched
        if self._state >= _FOLLOWING and self._session.settings["view"] == "guide":
            for square in touched:  # a move that has been made needs showing no longer
                if marks[square] in (MOVED_FROM, MOVED_TO):
                    marks[square] = 0
        if self._state == _GUIDING and not self._puzzled:
            for index, square in enumerate(touched):
                takes = self._guided_capture and hands.sees(square)
                marks[square] = (CAPTURE if takes else PUT_HERE) if index & 1 else TAKE_AWAY
        else:
            for square in self.misplaced():
                marks[square] = TAKE_AWAY if hands.sees(square) else PUT_HERE

    def hear(self, event: Event) -> None:
        kind = event.kind
        if kind == "move" and event.source == "sensors":
            self._hand_ply = self._game.ply
            self._expect()
            self._enter(_FOLLOWING)
            self._remember()
        elif kind == "arrange":
            self._arranging = True
        elif kind in POSITION_KINDS or kind == "flip":
            self._men_before = self._men_before or bytes(self._men)
            if kind == "refresh":  # a change may have been lost on its way here
                self._hands.seen, self._turn = self.occupancy.steady, 0
            self._follow(kind == "move")

    def close(self) -> None:
        self._enter(_ADRIFT)
        if self._session.tabletop.occupancy is self.occupancy:
            self._session.tabletop.occupancy = None

    def _remember(self) -> None:
        """The pieces match the game."""
        spots = self._game.board.spots
        self.matched = self._expected
        self._men[:] = bytes(reversed(spots)) if self._turn else spots

    def _warn(self, cause: str) -> None:
        if not self._warned:
            self._warned = True
            self._session.warn(f"check the sensors: {cause}; play goes on")

    def _note(self, square: int, when: int) -> None:
        """A piece that came while all the others stood is a spare, and can never end a move."""
        hands, expected = self._hands, self._expected
        spares = squares_in(hands.seen ^ expected) if hands.seen & expected == expected else []
        self._alone = hands.seen == self.matched
        hands.note(square, when)
        lifted = spares and expected >> square & 1
        if lifted and self._state >= _FOLLOWING and not hands.slid(square, spares[0]):
            self._enter(_ADRIFT)
        chooser = self._chooser()
        if chooser and hands.seen == self.matched:
            chooser.lift()
        elif chooser and self._spare() < 0:
            self._session.detach(TableMenu)

    def _spare(self) -> int:
        """The square of the one piece that has joined those of the game, or else -1."""
        added = squares_in(self._hands.seen ^ self.matched)
        return added[0] if self.matched and len(added) == 1 and self._hands.sees(added[0]) else -1

    def _chooser(self) -> TableMenu | None:
        return None if self._session.find(Buttons) else self._session.find(TableMenu)

    def _choose(self) -> bool:
        """Says whether the spare piece has the board's attention."""
        session, spare, chooser = self._session, self._spare(), self._chooser()
        if chooser and spare >= 0:
            chooser.put(spare)
        elif spare < 0 or not self._alone or self._expected >> spare & 1:
            return False
        elif not (self._state == _GUIDING or session.find(Buttons)):
            session.launch(lambda: session.attach(Chooser(session, self.matched)))
        return bool(chooser or self._chooser())

    def _enter(self, state: int, tentative: int = 0) -> None:
        game = self._game
        self._state, self._tentative = state, tentative
        game.clock.landed = None
        # A person's time does not run while they move the other player's piece.
        theirs = game.players[game.board.turn ^ 1] is not PERSON
        game.clock.hold("sensors", state == _GUIDING and theirs)

    def _expect(self) -> None:
        self._expected = occupied_squares(self._game.board)
        self._away_from_start = self._puzzled = self._held = False
        self._hands.refilled = []

    def _follow(self, moved: bool) -> None:
        """The game has changed without the pieces."""
        game, hands, before = self._game, self._hands, self._expected
        if self._turn != 63 * game.flipped:
            hands.seen = sum([1 << 63 - square for square in squares_in(hands.seen)])
            self._turn, self.matched = self._turn ^ 63, 0
        self._expect()
        hands.placed = -1
        if not moved:
            self._hand_ply = -1
        if moved and self._state >= _FOLLOWING and not self._lost:
            self._guided_capture = before >> game.touched[1] & 1 == 1
            self._enter(_GUIDING)
        else:
            self._enter(_ADRIFT)
        self._on_change(now())

    def _on_change(self, when: int) -> None:
        hands, game = self._hands, self._game
        if len(squares_in(_START & ~hands.seen)) > 1:
            self._away_from_start = True
        if self._state == _GUIDING:
            # Other squares do not matter: the other hand may already be making the reply.
            made = not self._guided_capture or game.touched[1] in hands.refilled
            if made and not any((hands.seen ^ self._expected) >> at & 1 for at in game.touched):
                self._catch_up()
        elif self._state == _ADRIFT and hands.seen == self._expected:
            self._catch_up()
        if self._state >= _FOLLOWING and not game.ending and game.player is PERSON:
            self._read_move(when)
        game.events.emit("view")

    def _catch_up(self) -> None:
        self._enter(_FOLLOWING)
        self._hands.placed, self._hands.refilled = -1, []
        self._held = False
        self._remember()

    def _read_move(self, when: int) -> None:
        hands, game, expected = self._hands, self._game, self._expected
        move = hands.match(game.board, expected, self._tentative)
        if move and move != self._tentative:
            self._enter(_SETTLING, move)
            self._landed_at, hands.placed = when, -1
        elif hands.seen == expected:
            self._enter(_FOLLOWING)
        elif not move and game.players[0] is game.players[1]:
            first = self._cursor.completed(self._tentative)
            if not (first and hands.reply_to(game.board, expected, first)):
                first = hands.first_of_two(game.board, expected)
                if first:
                    self._landed_at = hands.changed_at[target_of(first)]
            if first:
                game.clock.landed = self._landed_at
                if self._play(first):
                    self._on_change(when)
                return
        # The mover's time stops when the piece lands, and is all charged if it is lifted again.
        move = self._tentative
        down = move and (promotion_of(move) or hands.sees(target_of(move)))
        game.clock.landed = self._landed_at if down else None
        self._show_lifted()

    def _show_lifted(self) -> None:
        cursor, board = self._cursor, self._game.board
        if promotion_of(self._tentative):
            if not cursor.awaits(self._tentative):
                cursor.ask_promotion(promoted(self._tentative, 0), "sensors")
            return
        lifted = squares_in(self._expected & ~self._hands.seen)
        ours = [at for at in lifted if colour_of(board.spots[at]) == board.turn]
        kings = [at for at in ours if kind_of(board.spots[at]) == KING]
        picked = (kings or ours)[0] if kings or len(ours) == 1 else None
        if picked != cursor.picked or cursor.promoting:
            cursor.pick(picked)

    def _play(self, move: int) -> bool:
        """If the move is refused or held, the lights show how to put the pieces back."""
        held = True
        try:
            if self._game.play(move, "sensors"):
                return True
        except InputError as error:
            held = False
            self._session.refuse(error, "sensors")
        self._cursor.pick(None)
        self._follow(False)
        self._held = held  # a judge may yet play it, so for a moment nothing is shown as wrong
        return False

    def _on_rest(self, stood: int) -> None:
        game, cursor, hands, move = self._game, self._cursor, self._hands, self._tentative
        put, self._put = self._put, -1
        if put >= 0 and hands.sees(put) and not self._chooser() and self._offer(put):
            return
        if self._state == _SETTLING:
            if cursor.awaits(move) and hands.placed >= 0 and hands.sees(hands.placed):
                offered = cursor.promotion_squares()
                if hands.placed in offered:
                    cursor.choose(offered.index(hands.placed))
                    return
            if hands.match(game.board, self._expected, move) == move:
                if stood >= self._patience(move):
                    self._play(cursor.completed(move))
                return
        if (stood == _SETTLE_MS and self._choose()) or self._chooser():
            self._puzzled = self._spare() >= 0  # once the menu has closed, it is in the way
            game.events.emit("view")
            return
        if stood >= _SETTLE_MS and self._amend():
            return
        if stood == _PUZZLED_MS and not self._take_back() and not self._start_anew():
            self._puzzled = self._looks_wrong()
            if self._puzzled and not cursor.promoting:
                cursor.pick(None)
                self._explain()
        if stood == _PROMOTION_MS:
            if not (hands.seen or hands.changed_at):
                self._warn("they see no pieces")
            if self._state == _GUIDING and hands.seen == self._expected:
                self._catch_up()  # the pieces were swapped too fast for the sensor to notice
            game.clock.landed = None  # pieces that show no move do not stop the clock for ever
        game.events.emit("view")

    def _offer(self, square: int) -> bool:
        """Says whether a part takes the piece on this square as an answer, and not as a move."""
        if not any(part.touch(square, "sensors") for part in tuple(self._session.parts)):
            return False
        self._judged_ms = _PROMOTION_MS
        self._cursor.pick(None)
        self._follow(False)
        return True

    def _explain(self) -> None:
        """Says why one piece, moved to an empty square, has not made a move."""
        game, seen = self._game, self._hands.seen
        left, reached = squares_in(self._expected & ~seen), squares_in(seen & ~self._expected)
        if self._state == _FOLLOWING and len(left) == len(reached) == 1 and not game.ending:
            try:
                move_between(game.board.copy(), left[0], reached[0], 0)
            except IllegalMoveError as error:
                self._session.refuse(error, "sensors")
            except InputError:
                pass  # a promotion, which is legal

    def _patience(self, move: int) -> int:
        board = self._game.board
        if promotion_of(move):
            return _PROMOTION_MS
        for castling in board.legal_moves(board.king(board.turn)):
            if board.squares_changed_by(castling)[2:] == [origin_of(move), target_of(move)]:
                return _CASTLING_MS
        return _SETTLE_MS

    def _looks_wrong(self) -> bool:
        """Anything but a move in the making: two pieces in the air, one on its way."""
        guided = self._game.touched if self._state == _GUIDING else ()
        odd = [at for at in squares_in(self._expected ^ self._hands.seen) if at not in guided]
        return len(odd) > 2 or any(self._hands.sees(square) for square in odd)

    def _plies_ahead(self) -> int:
        """Since the position before the last move that the pieces have made."""
        return 2 if self._state == _GUIDING and self._game.players != [PERSON, PERSON] else 1

    def _amend(self, only_castling: bool = False) -> bool:
        """A piece that rested on its way and then went on, or a king that followed its rook."""
        game, plies = self._game, self._plies_ahead()
        unmoved = self._hands.seen == self._expected
        if self._hand_ply != game.ply + 1 - plies or unmoved or game.verdict:
            return False
        board = self._board_before(plies)
        last = game.moves[game.ply - plies]
        move = self._hands.match(board, occupied_squares(board))
        changed = board.squares_changed_by(move)
        if (
            not move
            or (only_castling and not board.is_castling(move))
            or promotion_of(move)
            or origin_of(last) not in changed[::2]
            or board.spots[target_of(last)]
            or board.spots[target_of(move)]
            or move == last
        ):
            return False
        left = game.clock.banked[board.turn]
        if self._undo(plies):
            if game.clock.base:  # the first part of the move has been paid for
                game.clock.banked[board.turn] = max(1, left - game.clock.increments[board.turn])
            self._play(move)
        return True

    def _take_back(self) -> bool:
        game, hands = self._game, self._hands
        if self._state == _ADRIFT or game.verdict or hands.seen == self._expected:
            return False
        for plies in range(self._plies_ahead(), min(2, game.ply) + 1):
            board = self._board_before(plies)
            target = target_of(game.moves[game.ply - plies])
            refilled = not board.spots[target] or target in hands.refilled
            if hands.seen == occupied_squares(board) and refilled:
                # The computer's move goes back with the one that it answered.
                plies += game.players[board.turn] is not PERSON
                return plies <= game.ply and self._undo(plies)
        return False

    def _undo(self, plies: int) -> bool:
        """By the command, which a part may refuse."""
        ply = self._game.ply - plies
        while self._game.ply > ply:
            before = self._game.ply
            if not self._session.run("undo", "sensors") or self._game.ply == before:
                return False
        return True

    def _board_before(self, plies: int) -> Board:
        board = self._game.board.copy()
        for _ in range(plies):
            board.unmake()
        return board

    def _start_anew(self) -> bool:
        if self._hands.seen != _START or not self._away_from_start:
            return False
        if self._expected == _START and not self._game.ending:
            return False
        return self._session.run("new", "sensors")
