"""Takes in the games that release 1.2 kept elsewhere: for `resume`, and in `window-N` folders.

Each step first looks for its own result, so it can be repeated after a power cut.
"""

from ...rules.fen import parse_fen
from ...rules.outcome import outcome
from ...rules.pgn.collection import lines
from .files import DAMAGE, backwards, read
from .finished import FINISHED_FILE, NUMBER_TAG, all_games, number_line, separator
from .record import GAME_FILE
from .restore import checked_game
from .unfinished import add_unfinished, places, stored_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ports import Record
    from .keeper import Keeper
    from .ledger import Ledger

_TAKEN = "glowpawn-taken.json"  # in a window's folder, once its games are in the library
_RATING = "glowpawn-puzzle-rating.json"


def migrate(session: "Keeper", ledger: "Ledger", shelf: tuple[str, str]) -> None:
    """On a full flash the old files stay, and `resume` finds their games in memory."""
    storage = session.storage
    if storage.shared:
        try:
            _take_windows(session, ledger, shelf, "")
        except OSError:
            pass  # Nothing has been removed, and the next use of the library tries again.
    for name in shelf:
        if name in session.autosave.protected:
            continue
        record = read(session, name, checked_game)
        if record:
            try:
                _take_game(session, ledger, record)
                storage.remove(name)
            except OSError:
                session.autosave.protected.append(name)
                session.autosave.add(record)


def _take_windows(session: "Keeper", ledger: "Ledger", shelf: tuple[str, str], parent: str) -> None:
    storage = session.storage
    for name in sorted(storage.names(parent)):
        folder = parent + name + "/"
        if name[:7] == "window-" and name[7:].isdigit() and storage.size(folder + _TAKEN) is None:
            _take_finished(session, ledger, folder)
            for each in shelf + (GAME_FILE,):
                record = read(session, folder + each, checked_game)
                if record and _is_unfinished(record):
                    _take_game(session, ledger, record)
            _take_rating(session, folder)
            _take_windows(session, ledger, shelf, folder)
            storage.write(folder + _TAKEN, [b'{"format": 1}\n'])


def _take_finished(session: "Keeper", ledger: "Ledger", folder: str) -> None:
    storage, name = session.storage, folder + FINISHED_FILE
    if not storage.size(name):
        return
    with storage.open(name) as file:
        for count, game in enumerate(all_games(storage, name), 1):
            origin = f'[GlowpawnOrigin "{folder}{count}"]\n'.encode()
            if ledger.size:
                with storage.open(FINISHED_FILE) as ours:
                    if list(backwards(ours, origin[:-1], 0, ledger.size)):
                        continue
            tags = [line for _, line in lines(file, game.start, game.after_tags)]
            text = [line for line in tags if NUMBER_TAG not in line]
            text += [number_line(ledger.next_number()), origin]
            text += [line for _, line in lines(file, game.after_tags, game.end)] + [b"\n"]
            for _ in storage.appending(FINISHED_FILE, separator(storage), text):
                pass
            ledger.size = storage.size(FINISHED_FILE) or 0
            ledger.save()


def _is_unfinished(record: "Record") -> bool:
    board = parse_fen(record["start"])
    for move in record["moves"][: record["ply"]]:
        board.make(move)
    over = record["verdict"] or len(record["recorded"]) > 1 or outcome(board)
    return bool(record["moves"]) and not over


def _take_game(session: "Keeper", ledger: "Ledger", record: "Record") -> None:
    """A game that is on the board or in the library already is not added again."""
    storage, game = session.storage, session.own_game
    if (game.start, game.moves) == (record["start"], record["moves"]):
        return
    for place in places(storage):
        try:
            other = stored_at(storage, place)
            if (other["start"], other["moves"]) == (record["start"], record["moves"]):
                return
        except DAMAGE:
            pass
    record["kept"].update({"number": ledger.next_number(), "archived": 0})
    add_unfinished(storage, record)


def _take_rating(session: "Keeper", folder: str) -> None:
    """Of two puzzle ratings, the one that rests on more puzzles is kept."""
    ours, theirs = [read(session, name, _checked, 1) for name in (_RATING, folder + _RATING)]
    if theirs and (not ours or theirs["played"] > ours["played"]):
        session.autosave.save(_RATING, theirs)


def _checked(stored: "Record") -> "Record":
    stored["played"] += 0
    return stored
