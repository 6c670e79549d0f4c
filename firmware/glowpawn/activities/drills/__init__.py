"""The basic endings, against best defence."""
