"""A game against someone far away, which a program relays over the link."""
