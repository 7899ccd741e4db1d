"""The colours that the shell and the editor share."""

from functools import lru_cache

Colour = tuple[float, float, float]
"""Red, green and blue, from 0 to 1."""


@lru_cache(maxsize=512)
def rgb(tint: str) -> Colour:
    """A colour from `#rrggbb`."""
    red, green, blue = bytes.fromhex(tint[1:])
    return red / 255, green / 255, blue / 255


def hexed(colour: Colour) -> str:
    """`#rrggbb`."""
    return "#" + bytes(round(255 * part) for part in colour).hex()


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """A colour this far from the first to the second."""
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


INK = rgb("#1d1b2f")
PANEL = rgb("#2b2946")
RAISED = rgb("#46426f")
TEXT = rgb("#fff6e5")
MUTED = rgb("#b9b3d6")
ACCENT = rgb("#ffb938")
GOOD = rgb("#5fd39a")
DANGER = rgb("#ff5d6c")
WHITE = (1.0, 1.0, 1.0)
BLACK = (0.0, 0.0, 0.0)
