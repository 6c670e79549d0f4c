"""Shrinks, compiles and packs the firmware."""
