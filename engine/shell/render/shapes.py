"""The shell's look: chunky slabs, lettering, gauges and stars."""

from typing import Literal

from engine.art.lettering import SIDE_MARGIN, Face, Fitted, fitted_line, fitted_lines, width_of
from engine.art.palette import BLACK, INK, MUTED, PANEL, TEXT, Colour, mix
from engine.shell.render.easing import clamp
from engine.shell.render.layout import Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.panel_pictures import (
    ROUNDED_MIDDLE,
    SLAB_MIDDLE,
    SLAB_SHADOW,
    TALLEST_SLAB,
    rounded_picture,
    slab_picture,
)
from engine.shell.render.panel_pictures import svg as svg

Align = Literal["left", "centre", "right"]

_SHARE_BEFORE_ANCHOR = {"left": 0.0, "centre": 0.5, "right": 1.0}
_SLAB_CORNER_SPARE = 6
"""A slab's corner slices reach this far past its curves, as its shadow's curves are wider."""
_ENLARGEMENT = 1.3
_LARGEST_ENLARGED = 23
_ROUNDING = 0.01
_OUTLINE_DROP = 1 / 3
"""An outline lies lower than its letters by this share of its width, which makes it a shadow too."""

_GAUGE_TRACK = mix(INK, BLACK, 0.3)
_GAUGE_RIM = 2
_THINNEST_GAUGE_WITH_RIM = 10

_STAT_RADIUS = 14
_STAT_PADDING = 16
_STAT_GAP = 5
_STAT_LIFT = 1
_STAT_LABEL_SIZE = 16
_STAT_LABEL_HEIGHT = 36
_STAT_VALUE_SIZE = 24


def slab(painter: Painter, rect: Rect, colour: Colour = PANEL, radius: float = 16, alpha: float = 1.0) -> None:
    """A raised, rounded panel with a rim, a highlight and a shadow."""
    height = min(round(rect.height), TALLEST_SLAB)
    radius = min(radius, height // 2)
    corner = radius + SLAB_SHADOW
    picture = slab_picture(colour, radius, height)
    sprite = painter.sprite(picture, 2 * corner + SLAB_MIDDLE, height + 2 * SLAB_SHADOW)
    painter.stretch(sprite, rect.grown(SLAB_SHADOW), corner=corner + _SLAB_CORNER_SPARE, alpha=alpha)


def rounded(  # noqa: PLR0917
    painter: Painter, rect: Rect, colour: Colour, radius: float = 12, alpha: float = 1.0, line: float = 0
) -> None:
    """A flat rounded rectangle or, with a `line` width, its outline."""
    radius = max(1, round(min(radius, rect.height / 2)))
    sprite = painter.sprite(rounded_picture(radius, line), 2 * radius + ROUNDED_MIDDLE)
    painter.stretch(sprite, rect, corner=radius, alpha=alpha, colour=colour)


def readable(painter: Painter, size: float) -> float:
    """The size at which text is set if there is room. With larger text chosen, small sizes grow the most."""
    return max(size, min(_LARGEST_ENLARGED, round(size * _ENLARGEMENT))) if painter.large_text else size


def _fitted(words: str, face: Face, *, sizes: tuple[float, float], width: float) -> tuple[str, float]:
    """Larger text is never cut for being larger."""
    larger, usual = sizes
    line = fitted_line(words, face, larger, width)
    return line if larger == usual or line[0] == words else fitted_line(words, face, usual, width)


def text(  # noqa: PLR0917
    painter: Painter,
    words: str,
    x: float,
    y: float,
    size: float = 18,
    colour: Colour = TEXT,
    face: Face = "text",
    align: Align = "centre",
    width: float = 1240,
    alpha: float = 1.0,
    outline: float = 0,
    scale: float = 1.0,
) -> float:
    """One line, set smaller if it is wider than `width`, and cut short if it still is. Gives its width."""
    words, size = _fitted(words, face, sizes=(readable(painter, size), size), width=width)
    if not words:
        return 0.0
    sprite = painter.lettering(words, face, size)
    half_width = sprite.width / 2
    inked_width = sprite.width - 2 * SIDE_MARGIN / painter.scale
    middle = x + inked_width * (0.5 - _SHARE_BEFORE_ANCHOR[align])
    x = painter.snapped(middle - half_width) + half_width
    y = painter.snapped(y)
    if outline:
        outlined = painter.lettering(words, face, size, stroke=outline)
        painter.put(outlined, x, y + outline * _OUTLINE_DROP, scale=scale, alpha=alpha, colour=INK)
    painter.put(sprite, x, y, scale=scale, alpha=alpha, colour=colour)
    return inked_width


def paragraph(  # noqa: PLR0917
    painter: Painter,
    words: str,
    box: Rect,
    size: float = 17,
    colour: Colour = TEXT,
    align: Align = "centre",
    alpha: float = 1.0,
    face: Face = "text",
) -> float:
    """Lines wrapped into a box from its top, and set smaller if they would overflow it. Gives their height."""
    fitted = _fitted_box(painter, words, box, face=face, size=size)
    x = box.left + box.width * _SHARE_BEFORE_ANCHOR[align]
    for number, line in enumerate(fitted.lines):
        y = box.top + fitted.pitch * (number + 0.5)
        width = width_of(line, face, fitted.size) + _ROUNDING  # So it is not enlarged again.
        text(painter, line, x, y, size=fitted.size, colour=colour, face=face, align=align, width=width, alpha=alpha)
    return fitted.height


def _fitted_box(painter: Painter, words: str, box: Rect, *, face: Face, size: float) -> Fitted:
    larger = fitted_lines(words, face, readable(painter, size), box.width, box.height)
    return larger if larger.size >= size else fitted_lines(words, face, size, box.width, box.height)


def caption(
    painter: Painter,
    words: str,
    box: Rect,
    *,
    size: float,
    colour: Colour = TEXT,
    face: Face = "text",
    align: Align = "centre",
) -> None:
    """A paragraph that is as far from the top of its box as from the foot. It suits a label that may need two lines."""
    height = _fitted_box(painter, words, box, face=face, size=size).height
    paragraph(painter, words, box.moved(0, (box.height - height) / 2), size=size, colour=colour, align=align, face=face)


def figures(  # noqa: PLR0917
    painter: Painter,
    digits: str,
    x: float,
    y: float,
    size: float = 26,
    colour: Colour = TEXT,
    align: Align = "centre",
    alpha: float = 1.0,
    outline: float = 0,
    scale: float = 1.0,
) -> None:
    """A number that changes often. It is set from single figures, so nothing new need be lettered."""
    widths = [width_of(digit, "title", size) * scale for digit in digits]
    start = x - sum(widths) * _SHARE_BEFORE_ANCHOR[align]
    layers = [(outline, INK), (0, colour)] if outline else [(0, colour)]
    for stroke, paint in layers:
        left = start
        layer_y = y + stroke * _OUTLINE_DROP
        for digit, width in zip(digits, widths, strict=True):
            sprite = painter.lettering(digit, "title", size, stroke)
            painter.put(sprite, left + width / 2, layer_y, scale=scale, alpha=alpha, colour=paint)
            left += width


def gauge(painter: Painter, rect: Rect, share: float, colour: Colour) -> None:
    """A bar that is filled from the left."""
    rounded(painter, rect, _GAUGE_TRACK, radius=rect.height)
    if share > 0:
        inner = rect.grown(-_GAUGE_RIM) if rect.height >= _THINNEST_GAUGE_WITH_RIM else rect
        filled_width = max(inner.height, inner.width * clamp(share))
        filled = Rect(inner.left, inner.top, filled_width, inner.height)
        rounded(painter, filled, painter.as_art(colour), radius=inner.height)


def stars(painter: Painter, x: float, y: float, size: float, earned: int, of: int = 3) -> None:  # noqa: PLR0917
    """A row of stars."""
    for number, middle in enumerate(spread(of, middle=x, pitch=size)):
        icon = "@star" if number < earned else "@star-empty"
        painter.put(painter.sprite(icon, size), middle, y)


def stat(painter: Painter, rect: Rect, label: str, value: str, colour: Colour = TEXT, *, kept: float = 0) -> None:
    """A labelled number of the HUD, on a slab of its own. The label keeps clear of it, and of `kept` at the right."""
    slab(painter, rect, radius=_STAT_RADIUS)
    y = rect.y - _STAT_LIFT
    left = rect.left + _STAT_PADDING
    # Figures differ in width, and a label would flicker between two sizes if it were fitted to each.
    value_width = width_of("0" * len(value), "title", _STAT_VALUE_SIZE) + _STAT_PADDING
    room = rect.right - left - max(kept, value_width) - _STAT_GAP
    box = Rect(left, y - _STAT_LABEL_HEIGHT / 2, room, _STAT_LABEL_HEIGHT)
    caption(painter, label, box, size=_STAT_LABEL_SIZE, colour=MUTED, face="bold", align="left")
    figures(painter, value, rect.right - _STAT_PADDING, y, size=_STAT_VALUE_SIZE, colour=colour, align="right")
