"""The hash table's memory. `alphabeta.py` reads and writes the entries.

An entry is four 16-bit words, at 4 * (key % entries):

    0  the low 16 bits of the position's lock
    1  the best move
    2  the score; a mate is counted from this node
    3  bits 15..10 the top of the key, 9..8 the search's age, 7..2 the depth, 1..0 the bounds
"""

from array import array

from ..portable import MICROPYTHON, free_memory, zeros
from ..viper import const, micropython, ptr16

_ENTRY_BYTES = const(8)
_SMALLEST = const(512)  # bytes
_LARGEST = const(16 << 20)
_RESERVE = const(28 << 10)  # left for a long game, its longest line, and saving it

DEFAULT_KB = 1024


@micropython.viper
def fill(words: ptr16, start: int, end: int, value: int) -> int:
    for index in range(start, end):
        words[index] = value
    return 0


class Table:
    """As big as was asked for, or as the heap allows. Its memory is taken on first use."""

    def __init__(self) -> None:
        self.wanted_kb = DEFAULT_KB
        self.entries = 0
        self.words: ptr16 = bytearray()

    def allocate(self) -> None:
        if self.entries:
            return
        size = min(self.wanted_kb << 10, _LARGEST)
        free = free_memory()
        if free is not None:
            size = min(size, max(free - _RESERVE, free // 3))
        # Free memory can lie in several blocks, so the only way to know is to try. Half of
        # the reserve is held meanwhile, so that what is left is not all crumbs.
        try:
            self.words = bytearray(_RESERVE // 2 if free and free > _RESERVE else 0)
        except MemoryError:
            size = size * 2 // 3
        while True:
            entries = max(size, _SMALLEST) // _ENTRY_BYTES
            try:
                self.words = _zeroed_words(entries * 4)
            except MemoryError:
                if size <= _SMALLEST:
                    raise
                size -= size // 8
            else:
                self.entries = entries
                return

    def release(self) -> None:
        self.entries = 0
        self.words = bytearray()

    def clear(self, entries: int) -> None:
        fill(self.words, 0, entries * 4, 0)

    @property
    def size(self) -> int:
        return self.entries * _ENTRY_BYTES


def _zeroed_words(count: int) -> "array[int] | bytearray":
    # Viper takes any buffer as words, and a bytearray is made without a second copy.
    return bytearray(2 * count) if MICROPYTHON else zeros("H", count)
