"""The shell's look: chunky slabs, lettering, gauges and stars."""

from functools import lru_cache
from typing import Literal

from engine.art.lettering import Face, shortened, width_of, wrapped
from engine.art.palette import BLACK, INK, MUTED, PANEL, TEXT, WHITE, Colour, hexed, mix
from engine.shell.render.easing import clamp
from engine.shell.render.layout import Rect, spread
from engine.shell.render.painter import Painter

Align = Literal["left", "centre", "right"]
_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_SHADOW = 10
_TALL = 96


def svg(width: float, height: float, body: str) -> str:
    """A picture that the Painter takes as it is."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{body}</svg>'


@lru_cache(maxsize=256)
def _slab(colour: Colour, radius: float, height: float) -> str:
    width, pad = 2 * radius + 16, _SHADOW
    shading = 0.09 if height < _TALL else 0.0  # Stretching a tall slab would break its gradient into bands.
    light, dark = hexed(mix(colour, WHITE, shading)), hexed(mix(colour, BLACK, shading))
    rim, gleam = hexed(mix(colour, BLACK, 0.45)), hexed(mix(colour, WHITE, 0.3))

    def layer(inset: float, top: float, bottom: float, paint: str) -> str:
        box = f'x="{pad + inset}" y="{pad + top}" width="{width - 2 * inset}" height="{height - top - bottom}"'
        return f'<rect {box} rx="{radius - inset}" {paint}/>'

    shadow = "".join(layer(-spill, 3 - spill, -3 - spill, 'opacity=".055"') for spill in (1, 2.5, 4, 6))
    fade = f'<linearGradient id="g" x2="0" y2="1"><stop stop-color="{light}"/><stop offset="1" stop-color="{dark}"/>'
    face = layer(0, 0, 0, f'fill="{rim}"') + layer(2, 2, 8, f'fill="{gleam}"') + layer(2, 3.5, 4.5, 'fill="url(#g)"')
    return svg(width + 2 * pad, height + 2 * pad, f"{fade}</linearGradient>{shadow}{face}")


@lru_cache(maxsize=64)
def _round(radius: float, line: float) -> str:
    side, inset = 2 * radius + 4, line / 2
    paint = f'fill="none" stroke="#fff" stroke-width="{line}"' if line else 'fill="#fff"'
    box = f'x="{inset}" y="{inset}" width="{side - line}" height="{side - line}"'
    return svg(side, side, f'<rect {box} rx="{radius - inset}" {paint}/>')


def slab(painter: Painter, rect: Rect, colour: Colour = PANEL, radius: float = 16, alpha: float = 1.0) -> None:
    """A raised, rounded panel with a rim, a highlight and a shadow."""
    height = min(round(rect.height), _TALL)
    radius = min(radius, height // 2)
    sprite = painter.sprite(_slab(colour, radius, height), 2 * (radius + _SHADOW) + 16, height + 2 * _SHADOW)
    painter.stretch(sprite, rect.grown(_SHADOW), radius + _SHADOW + 6, alpha)


def rounded(
    painter: Painter, rect: Rect, colour: Colour, radius: float = 12, alpha: float = 1.0, line: float = 0
) -> None:
    """A flat rounded rectangle or, with a `line` width, its outline."""
    radius = max(1, round(min(radius, rect.height / 2)))
    painter.stretch(painter.sprite(_round(radius, line), 2 * radius + 4), rect, radius, alpha, colour)


def text(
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
    """One line, cut short if it is wider than `width`. Gives its width."""
    words = shortened(words, face, size, width)
    if not words:
        return 0.0
    sprite = painter.lettering(words, face, size)
    inked = sprite.width - 4 / painter.scale
    x = painter.snapped(x + inked * (0.5 - _SHARE[align]) - sprite.width / 2) + sprite.width / 2
    y = painter.snapped(y)
    if outline:
        painter.put(painter.lettering(words, face, size, outline), x, y + outline / 3, scale, 0, alpha, INK)
    painter.put(sprite, x, y, scale, 0, alpha, colour)
    return inked


def paragraph(
    painter: Painter,
    words: str,
    box: Rect,
    size: float = 17,
    colour: Colour = TEXT,
    align: Align = "centre",
    alpha: float = 1.0,
    face: Face = "text",
) -> float:
    """Lines wrapped into a box from its top. Gives their height."""
    pitch = round(size * 1.32)
    lines = wrapped(words, face, size, box.width, max(1, int(box.height // pitch)))
    for number, line in enumerate(lines):
        x, y = box.left + box.width * _SHARE[align], box.top + pitch * (number + 0.5)
        text(painter, line, x, y, size, colour, face, align, alpha=alpha)
    return pitch * len(lines)


def figures(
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
    for stroke in (outline, 0) if outline else (0,):
        left = x - sum(widths) * _SHARE[align]
        for digit, width in zip(digits, widths, strict=True):
            sprite = painter.lettering(digit, "title", size, stroke)
            painter.put(sprite, left + width / 2, y + stroke / 3, scale, 0, alpha, INK if stroke else colour)
            left += width


def gauge(painter: Painter, rect: Rect, share: float, colour: Colour) -> None:
    """A bar that is filled from the left."""
    rounded(painter, rect, mix(INK, BLACK, 0.3), rect.height)
    if share > 0:
        inner = rect.grown(-2) if rect.height >= 10 else rect
        rounded(painter, inner._replace(width=max(inner.height, inner.width * clamp(share))), colour, inner.height)


def stars(painter: Painter, x: float, y: float, size: float, earned: int, of: int = 3) -> None:
    """A row of stars."""
    for number, middle in enumerate(spread(of, x, size)):
        painter.put(painter.sprite("@star" if number < earned else "@star-empty", size), middle, y)


def stat(painter: Painter, rect: Rect, label: str, value: str, colour: Colour = TEXT) -> None:
    """A labelled number of the HUD, on a slab of its own."""
    slab(painter, rect, radius=14)
    text(painter, label, rect.left + 16, rect.y - 1, 16, MUTED, "bold", "left")
    figures(painter, value, rect.right - 16, rect.y - 1, 24, colour, "right")
