"""The commands and settings of the console."""
