"""What a result is measured in. A unit is known by its id, so that its words may change or be translated."""

import re
from typing import NamedTuple


class Unit(NamedTuple):
    """Two figures can be compared if their units have the same id. An id never changes once it is released."""

    id: str
    words: str


POINTS = Unit("points", "points")
MOVES = Unit("moves", "moves")
SECONDS = Unit("seconds", "seconds")


def id_from_words(words: str) -> str:
    """The id of a unit that was stored, or is given, with none: `points a click` is `points-a-click`."""
    return "-".join(re.findall(r"\w+", words.lower()))
