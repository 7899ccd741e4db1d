"""Mazes of one row."""


def corridor_drawing(cells):
    """With a mark for each cell, as in `S..O`."""
    wall = "+-" * len(cells) + "+"
    return f"{wall}\n|{' '.join(cells)}|\n{wall}"
