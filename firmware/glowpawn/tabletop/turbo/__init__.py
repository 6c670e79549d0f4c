"""The chip at its highest rated speed."""
