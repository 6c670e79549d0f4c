"""Runs the firmware on this computer."""
