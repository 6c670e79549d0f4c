"""Random numbers that are the same on every runtime, given the seed."""


class Dice:
    """Two small congruential generators: no product leaves a board's 31-bit integers."""

    def __init__(self, seed: int) -> None:
        self._a = seed % 30268 + 1
        self._b = seed // 30268 % 30306 + 1
        self.roll(1)

    def roll(self, sides: int) -> int:
        """A number from 0 to `sides` - 1."""
        self._a = self._a * 171 % 30269
        self._b = (self._b * 172 + self._a) % 30307
        return (self._a * 30307 + self._b) % sides
