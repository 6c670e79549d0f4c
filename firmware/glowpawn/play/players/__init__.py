"""The people who share a board, each with settings, ratings, lessons and games of their own."""
