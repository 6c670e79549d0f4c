"""Measures and tunes the engine: matches, test suites and training."""
