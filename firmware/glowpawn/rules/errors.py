"""The ways input is refused. Each message names the cause and is fit to show a player."""


class InputError(ValueError):
    remedies: tuple[str, ...] = ()  # commands that would help, which each face offers in its way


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


def refusal(text: str, *remedies: str) -> InputError:
    error = InputError(text)
    error.remedies = remedies
    return error
