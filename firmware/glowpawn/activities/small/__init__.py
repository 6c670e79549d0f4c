"""Small games with no kings: pawn wars, and the queen against the pawns."""
