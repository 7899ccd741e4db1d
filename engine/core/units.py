"""What a result is measured in. A unit is known by its id, so that its words may change or be translated."""

import re
from typing import NamedTuple

from engine.core.words import phrase


class Unit(NamedTuple):
    """Two figures can be compared if their units have the same id. An id never changes once it is released."""

    id: str
    words: str


POINTS = Unit("points", phrase("points", one="point"))
MOVES = Unit("moves", phrase("moves", one="move"))
SECONDS = Unit("seconds", phrase("seconds", one="second"))


def id_from_words(words: str) -> str:
    """The id of a unit that was stored, or is given, with none: `points a click` is `points-a-click`."""
    return "-".join(re.findall(r"\w+", words.lower()))
