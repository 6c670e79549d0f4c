"""The physical board: lights, buttons and sensed pieces."""
