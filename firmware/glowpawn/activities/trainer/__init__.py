"""The opening trainer: drills the lines of a repertoire, and brings back those that are missed."""
