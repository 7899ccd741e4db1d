"""The one table of directions on a board of squares. Rows count down from the top, and columns from the left."""

from typing import NamedTuple

Cell = tuple[int, int]
"""A row and a column."""


class Step(NamedTuple):
    """From a cell to its neighbour."""

    down: int
    across: int


STEPS = {
    "north": Step(-1, 0),
    "east": Step(0, 1),
    "south": Step(1, 0),
    "west": Step(0, -1),
    "north-east": Step(-1, 1),
    "south-east": Step(1, 1),
    "south-west": Step(1, -1),
    "north-west": Step(-1, -1),
}
"""Released runs depend on the order of this table, and of those that are made from it."""

SIDES = {name: STEPS[name] for name in ("north", "east", "south", "west")}
"""The four straight directions, clockwise."""

OPPOSITE = {
    name: other for name, step in STEPS.items() for other, back in STEPS.items() if back == (-step.down, -step.across)
}

ARROWS = {"up": STEPS["north"], "down": STEPS["south"], "left": STEPS["west"], "right": STEPS["east"]}
"""The straight directions, by the names of the keys that point that way."""
