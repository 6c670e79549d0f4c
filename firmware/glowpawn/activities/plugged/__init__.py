"""A task that a plug-in or a program sets, on a board of its own."""
