"""Scores as players read them."""


def figure_text(figure: float) -> str:
    """A figure, with a decimal only if it needs one."""
    return f"{figure:,.0f}" if figure == int(figure) else f"{figure:,.1f}"


def unit_text(figure: float, unit: str) -> str:
    """A unit's words as they follow a figure: `move` after 1, and `moves` after 2."""
    if figure != 1:
        return unit
    first, space, rest = unit.partition(" ")
    return first.removesuffix("s") + space + rest


def score_text(figure: float, unit: str) -> str:
    """A figure with its unit."""
    return f"{figure_text(figure)} {unit_text(figure, unit)}"
