"""The commands and settings of an ordinary game."""
