"""The `glowpawn` command: everything that runs on a computer and talks to a board."""


class HostError(Exception):
    """Stops a command. The message says what went wrong and what to do."""
