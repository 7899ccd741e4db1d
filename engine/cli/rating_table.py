"""Ratings as a table for people."""

from collections.abc import Sequence

from engine.core.errors import plain
from engine.core.game_rules import TICKS, clock_text
from engine.packs.toml_writing import value_text
from engine.playtest.rating import Rating
from schemas.playtest import SKILLS

_HEADINGS = ("level", "difficulty", "luck", "length", *SKILLS, "suggested")
_GAP = "  "
_KEY = "Under each skill: its wins, and its median score. These are bots' estimates, not playtests by people."


def rating_table(ratings: Sequence[Rating]) -> str:
    """A row for each level, and under it whatever else its game found."""
    rows = [_cells(rating) for rating in ratings]
    widths = [max(map(len, column)) for column in zip(_HEADINGS, *rows, strict=True)]
    lines = [_line(_HEADINGS, widths)]
    for rating, row in zip(ratings, rows, strict=True):
        lines.append(_line(row, widths))
        lines += [_GAP + plain(sentence) for sentence in rating.findings.sentences]
    return "\n".join([*lines, "", _KEY])


def _cells(rating: Rating) -> list[str]:
    suggested = [f"{key} = {value_text(value)}" for key, value in rating.suggested.items()]
    return [
        plain(rating.id),
        f"{rating.difficulty:.0f}",
        f"{rating.luck:.0%}",
        clock_text(rating.seconds * TICKS),
        *(_skill_cell(rating.summary_of(skill)) for skill in SKILLS),
        "; ".join(suggested),
    ]


def _skill_cell(summary: dict[str, float]) -> str:
    score = f"{summary['median']:,.1f}".removesuffix(".0")
    return f"{summary['wins']}/{summary['runs']} {score:>6}"


def _line(cells: Sequence[str], widths: Sequence[int]) -> str:
    name, *figures, suggested = cells
    aligned = [figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=False)]
    return _GAP.join([name.ljust(widths[0]), *aligned, suggested]).rstrip()
