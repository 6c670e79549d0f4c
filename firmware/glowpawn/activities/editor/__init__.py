"""Sets up a position a man at a time."""
