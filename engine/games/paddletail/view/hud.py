"""Paddletail's figures, in the left margin: the points, the clicks and the grade."""

from itertools import count

from engine.art.palette import GOOD, TEXT
from engine.core.words import number_text, tr, translated
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.events import Tally
from engine.shell.render.layout import margin
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import stat

_GOOD_RANK = 2


def count_stats(board: Board, *, shows_points: bool) -> int:
    """How many rows of the margin `draw_tally` takes. The clicks always have one."""
    return 1 + sum([shows_points, not board.by_clicks])


def draw_tally(painter: Painter, board: Board, tally: Tally, *, has_gathered: bool, shows_points: bool) -> None:
    """Until something is gathered, a run for points shows no grade. A run for clicks has its target by the stars."""
    rows = map(margin, count())
    if shows_points:
        stat(painter, next(rows), tr("Points"), number_text(tally.points))
    stat(painter, next(rows), tr("Clicks"), str(tally.clicks))
    if not board.by_clicks:
        grade = translated(board.rules.grade_names[tally.rank])
        label = tr("Per click: {grade}", grade=grade) if has_gathered else tr("Points per click")
        score = number_text(tally.score, decimals=1)
        stat(painter, next(rows), label, score, colour=GOOD if tally.rank >= _GOOD_RANK else TEXT)
