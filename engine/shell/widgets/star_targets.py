"""A level's goals and star targets as a player sees them: as a list, and as a meter during play."""

from typing import Any

from engine.art.palette import ACCENT, GOOD, TEXT
from engine.core.session import Session
from engine.core.star_targets import StarTargets
from engine.core.words import number_text, translated
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, slab, stars, text

_MARGIN = 14
_STAR_SIZE = 17
_ICONS_WIDTH = 62
_LINES = 4

METER_WIDTH = 168
_METER_STARS_INSET = 42
_METER_STAR_SIZE = 20
_METER_LIMIT_INSET = 80
_MOST_WITH_DECIMALS = 100


def draw_targets(painter: Painter, targets: StarTargets[Any], box: Rect, *, earned: int) -> None:
    """The goals on the first line, and then what earns each star. Stars that need the same share a line."""
    pitch = (box.height - _MARGIN) / _LINES
    y = box.top + _MARGIN / 2 + pitch / 2
    icon_x = box.left + _MARGIN + _ICONS_WIDTH / 2
    left = box.left + _MARGIN + _ICONS_WIDTH + _MARGIN / 2
    room = box.right - _MARGIN - left
    goals = " · ".join(map(translated, targets.goals))
    painter.put(painter.sprite("@flag", 20), icon_x, y, colour=ACCENT)
    text(painter, goals, left, y, size=16, colour=ACCENT, face="bold", align="left", width=room)
    most_stars_for = {target.words: number for number, target in enumerate(targets.targets, start=1)}
    for words, number in most_stars_for.items():
        y += pitch
        stars(painter, icon_x, y, size=_STAR_SIZE, earned=number, of=number)
        colour = GOOD if earned >= number else TEXT
        text(painter, translated(words), left, y, size=16, colour=colour, align="left", width=room)


def draw_meter(painter: Painter, rect: Rect, targets: StarTargets[Any], session: Session[Any]) -> None:
    """The stars that a win would earn now, and the figure to reach for the next or to stay within for these."""
    standing = targets.standing(session.state, assisted=bool(session.assists))
    slab(painter, rect, radius=14)
    stars(painter, rect.left + _METER_STARS_INSET, rect.y - 1, size=_METER_STAR_SIZE, earned=standing.stars)
    if standing.limit is None:
        return
    limit = standing.limit
    is_met = standing.figure <= limit if targets.lower_is_better else standing.figure >= limit
    left = rect.left + _METER_LIMIT_INSET
    room = rect.right - _MARGIN / 2 - left
    shown = number_text(standing.figure if standing.figure < _MOST_WITH_DECIMALS else int(standing.figure))
    figures(painter, shown, left + room / 2, rect.y - 9, size=16, colour=GOOD if is_met else TEXT)
    sign = "≤" if targets.lower_is_better else "≥"
    text(painter, f"{sign} {number_text(limit)}", left + room / 2, rect.y + 9, size=13, face="bold", width=room)
