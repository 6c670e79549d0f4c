"""Which man stands on each square of the real board, as far as that is known."""

from ...portable import const

UNKNOWN = const(255)  # something stands there
_HANDS = const(2)  # A man that was lifted before the last two has been put aside.


class Men:
    """`spots` are as the game has them. `held` has the men in the air, as spot << 6 | origin."""

    def __init__(self) -> None:
        self.spots = bytearray(64)
        self.held: list[int] = []

    def assume(self, spots: bytes | bytearray, seen: int) -> None:
        """Takes these to be the men, on those squares that the sensors agree about."""
        self.spots[:], self.held = spots, []
        for square, byte in enumerate(seen.to_bytes(8, "little")):
            for at in range(8 * square, 8 * square + 8):
                if byte >> (at & 7) & 1:
                    self.spots[at] = spots[at] or UNKNOWN
                elif spots[at]:
                    self.lift(at)

    def stand_as(self, goal: bytes | bytearray) -> bool:
        """It may be that the first move has begun as the last wrong man comes off."""
        spots = self.spots
        if len(self.held) == _HANDS and self.held[1] >> 6 == UNKNOWN and spots != goal:
            spots, first = bytearray(spots), self.held[0]
            spots[first & 63] = spots[first & 63] or first >> 6
        return spots == goal

    def lift(self, square: int) -> None:
        self.held = self.held[1 - _HANDS :] + [self.spots[square] << 6 | square]
        self.spots[square] = 0

    def put(self, square: int, right: int, asked: bool, moving: bool) -> None:
        """`right` is the man that belongs there, and `asked` whether the lights call for him.

        While a player is `moving`, what comes down is what was last picked up.
        """
        held = self.held
        fitting = [each for each in held if each >> 6 == right]
        if not (fitting or asked):
            fitting = [each for each in held if each & 63 == square] or (held if moving else [])
        self.spots[square] = fitting[-1] >> 6 if fitting else right if asked else UNKNOWN
        if fitting:
            held.remove(fitting[-1])
