"""The sixteen ways to run one wire past every point of a square grid."""


def place(layout: str, file: int, rank: int, size: int = 8) -> tuple[int, int]:
    """Which row of the wiring a point of the grid is in, and how far along that row."""
    corner, rows, run = layout.split("-")
    if corner[0] == "h":
        file = size - 1 - file
    if corner[1] == "8":
        rank = size - 1 - rank
    row, along = (rank, file) if rows == "ranks" else (file, rank)
    return row, size - 1 - along if run == "snake" and row & 1 else along


def layouts() -> list[str]:
    return [
        f"{corner}-{rows}-{run}"
        for corner in ("a1", "h1", "a8", "h8")
        for rows in ("ranks", "files")
        for run in ("snake", "straight")
    ]
