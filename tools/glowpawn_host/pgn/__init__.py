"""PGN files in full: every game, variation, comment, glyph and null move."""
