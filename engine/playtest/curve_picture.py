"""Drawing the difficulties of some levels, in their order, as a picture."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from engine.art.lettering import Face, letter, shortened
from engine.art.palette import ACCENT, DANGER, GOOD, INK, MUTED, PANEL, RAISED, TEXT, Colour, hexed, mix, rgb
from engine.playtest.rating import Rating
from schemas.playtest import SKILLS

Point = tuple[float, float]

_SCALE = 2
"""It is drawn this much larger and then reduced, as Pillow does not smooth its lines."""
_WIDTH = 1280
_HEIGHT = 720
_LEFT = 72
_RIGHT = 1240
_TOP = 110
_BOTTOM = 550
_TITLE_AT = (_LEFT, 22)
_LEGEND_TOP = 70
_LEGEND_GAP = 28
_SWATCH = 14
_GRID_STEP = 25
_BAR_SHARE = 0.72
"""How much of a level's column its three bars fill."""
_LINE_WIDTH = 3
_DOT_RADIUS = 5
_NAME_ROOM = 150
_NAME_PITCH = 18
"""Names are left out where they would be closer than this."""
_FIGURE_PITCH = 26
_FIGURE_RISE = 28
_SMALL = 15
_LARGE = 30
_SKILL_COLOURS = [mix(PANEL, colour, 0.55) for colour in (GOOD, rgb("#7cc8ff"), DANGER)]


def curve_png(ratings: Sequence[Rating], *, title: str) -> bytes:
    """A line for the difficulty, over bars for the share of its runs that each skill lost."""
    sheet = _Sheet()
    sheet.write(shortened(title, "title", _LARGE, _RIGHT - _LEFT), _TITLE_AT, face="title", size=_LARGE, colour=TEXT)
    _draw_legend(sheet)
    _draw_grid(sheet)
    pitch = (_RIGHT - _LEFT) / len(ratings)
    middles = [_LEFT + pitch * (number + 0.5) for number in range(len(ratings))]
    for rating, middle in zip(ratings, middles, strict=True):
        _draw_losses(sheet, rating, middle=middle, width=pitch * _BAR_SHARE)
    points = [(middle, _height_of(rating.difficulty)) for rating, middle in zip(ratings, middles, strict=True)]
    sheet.line(points, ACCENT, width=_LINE_WIDTH)
    named_every = int(_NAME_PITCH // pitch) + 1
    for number, (rating, (x, y)) in enumerate(zip(ratings, points, strict=True)):
        sheet.dot((x, y), ACCENT, radius=min(_DOT_RADIUS, pitch / 2))
        if pitch >= _FIGURE_PITCH:
            sheet.write(f"{rating.difficulty:.0f}", (x, y - _FIGURE_RISE), colour=TEXT, align=0.5)
        if number % named_every == 0:
            name = shortened(f"{number + 1}  {rating.title}", "text", _SMALL, _NAME_ROOM)
            sheet.write(name, (x, _BOTTOM + _SWATCH), align=0.5, degrees=90)
    return sheet.as_png()


def _height_of(percent: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * percent / 100


def _draw_legend(sheet: "_Sheet") -> None:
    losses = [(f"{skill}: % of runs lost", colour) for skill, colour in zip(SKILLS, _SKILL_COLOURS, strict=True)]
    x: float = _LEFT
    for words, colour in [("difficulty, as bots estimate it", ACCENT), *losses]:
        sheet.box((x, _LEGEND_TOP + 2), (x + _SWATCH, _LEGEND_TOP + 2 + _SWATCH), colour)
        x += 1.5 * _SWATCH
        x += sheet.write(words, (x, _LEGEND_TOP)) + _LEGEND_GAP


def _draw_grid(sheet: "_Sheet") -> None:
    sheet.box((_LEFT, _TOP), (_RIGHT, _BOTTOM), PANEL)
    for percent in range(0, 101, _GRID_STEP):
        y = _height_of(percent)
        sheet.line([(_LEFT, y), (_RIGHT, y)], RAISED, width=1)
        sheet.write(str(percent), (_LEFT - _SWATCH, y - _SMALL * 0.6), align=1)


def _draw_losses(sheet: "_Sheet", rating: Rating, *, middle: float, width: float) -> None:
    bar_width = width / len(SKILLS)
    for place, (skill, colour) in enumerate(zip(SKILLS, _SKILL_COLOURS, strict=True)):
        summary = rating.summary_of(skill)
        if lost := 100 * (1 - summary["wins"] / summary["runs"]):
            left = middle - width / 2 + place * bar_width
            sheet.box((left, _height_of(lost)), (left + bar_width, _BOTTOM), colour)


class _Sheet:
    """Takes positions in the finished picture's pixels."""

    def __init__(self) -> None:
        self._image = Image.new("RGB", (_WIDTH * _SCALE, _HEIGHT * _SCALE), hexed(INK))
        self._pen = ImageDraw.Draw(self._image)

    def box(self, top_left: Point, bottom_right: Point, colour: Colour) -> None:
        self._pen.rectangle([_scaled(top_left), _scaled(bottom_right)], fill=hexed(colour))

    def line(self, points: Sequence[Point], colour: Colour, *, width: int) -> None:
        self._pen.line([_scaled(point) for point in points], fill=hexed(colour), width=width * _SCALE, joint="curve")

    def dot(self, centre: Point, colour: Colour, *, radius: float) -> None:
        self._pen.circle(_scaled(centre), radius * _SCALE, fill=hexed(colour))

    def write(
        self,
        text: str,
        top: Point,
        *,
        face: Face = "text",
        size: float = _SMALL,
        colour: Colour = MUTED,
        align: float = 0,
        degrees: int = 0,
    ) -> float:
        """`align` is the share of the text that lies left of `top`. Gives its width."""
        mask = letter(text, face, size * _SCALE).rotate(degrees, expand=True)
        x, y = _scaled(top)
        self._image.paste(hexed(colour), (round(x - align * mask.width), round(y)), mask)
        return mask.width / _SCALE

    def as_png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(_SCALE).save(file, "PNG")
        return file.getvalue()


def _scaled(point: Point) -> Point:
    x, y = point
    return x * _SCALE, y * _SCALE
