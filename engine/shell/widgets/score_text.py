"""Scores as players read them."""

from engine.core.words import number_text, translated


def unit_text(figure: float, unit: str) -> str:
    """A unit's words as they follow a figure: `move` after 1, and `moves` after 2."""
    words = translated(unit, count=figure)
    if figure != 1 or words != unit:
        return words
    first, space, rest = unit.partition(" ")
    return first.removesuffix("s") + space + rest


def score_text(figure: float, unit: str) -> str:
    """A figure with its unit."""
    return f"{number_text(figure)} {unit_text(figure, unit)}"


def tally_text(reached: float, most: float) -> str:
    """Such as `7 / 12`."""
    return f"{number_text(reached)} / {number_text(most)}"
