"""The ways input is refused. Each message names the cause and is fit to show a player."""


class InputError(ValueError):
    pass


class FenError(InputError):
    pass


class UnreadableMoveError(InputError):
    pass


class IllegalMoveError(InputError):
    pass


class AmbiguousMoveError(InputError):
    pass


class PromotionNeededError(AmbiguousMoveError):
    """A legal promotion that names no piece."""

    move = 0
