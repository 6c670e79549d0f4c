"""The LEDs: their wiring, colours and legend."""
