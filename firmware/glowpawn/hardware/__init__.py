"""The chip. Nothing outside this package imports `machine` or `neopixel`."""
