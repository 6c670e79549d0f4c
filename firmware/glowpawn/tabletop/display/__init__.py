"""The small display."""
