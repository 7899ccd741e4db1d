"""Sparks, rings and floating words. They are decoration, and have random numbers of their own."""

from dataclasses import dataclass
from math import cos, sin, tau
from random import Random

from engine.art.lettering import width_of
from engine.art.palette import ACCENT, DANGER, GOOD, TEXT, WHITE, Colour, mix, rgb
from engine.shell.render.easing import clamp, overshoot
from engine.shell.render.layout import HEIGHT, WIDTH, Point
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, text

_MOST = 260
_SIZE = 32
_FLOATS_FOR = 1.1
_RISE = 42


@dataclass(slots=True)
class _Spark:
    icon: str
    x: float
    y: float
    dx: float
    dy: float
    fall: float
    spin: float
    size: float
    growth: float
    colour: Colour
    born: float
    life: float


class Particles:
    """Each particle's place is a formula of its age, so there is nothing to update."""

    def __init__(self, calm: bool) -> None:
        self._most = 0 if calm else _MOST
        self.random = Random(0)
        self.now = 0.0
        self._sparks: list[_Spark] = []
        self._words: list[tuple[str, Point, Colour, float, float]] = []

    def __len__(self) -> int:
        return len(self._sparks)

    def burst(self, at: Point, colour: Colour, count: int = 8, speed: float = 190, size: float = 15) -> None:
        """Shards and sparks fly out."""
        between = self.random.uniform
        for number in range(min(count, self._most - len(self))):
            angle, pace = between(0, tau), speed * between(0.4, 1.1)
            icon, tint = ("@shard", colour) if number % 3 else ("@spark", mix(colour, WHITE, 0.6))
            motion = cos(angle) * pace, sin(angle) * pace - 60, 260, between(-9, 9)
            scale = size * between(0.7, 1.3) / _SIZE
            self._sparks.append(_Spark(icon, *at, *motion, scale, -0.6, tint, self.now, between(0.35, 0.65)))

    def ring(self, at: Point, colour: Colour, size: float = 90, seconds: float = 0.35) -> None:
        """A ring spreads."""
        if len(self) < self._most:
            self._sparks.append(_Spark("@ring", *at, 0, 0, 0, 0, size / 4 / _SIZE, 3, colour, self.now, seconds))

    def puff(self, at: Point, colour: Colour, size: float, seconds: float = 0.25) -> None:
        """A soft spot shrinks, as in a trail."""
        if len(self) < self._most:
            self._sparks.append(_Spark("@glow", *at, 0, 0, 0, 0, size / _SIZE, -0.8, colour, self.now, seconds))

    def confetti(self) -> None:
        """A win's flourish, from the bottom corners."""
        between = self.random.uniform
        for number in range(min(120, self._most)):
            side = 1 if number % 2 else -1
            colour = self.random.choice((ACCENT, GOOD, DANGER, TEXT, rgb("#5ab8ff"), rgb("#c58bff")))
            start = WIDTH / 2 - side * WIDTH / 2, HEIGHT
            motion = side * between(80, 520), -between(450, 1050), 460, between(-8, 8)
            born = self.now + between(0, 0.3)
            self._sparks.append(_Spark("@confetti", *start, *motion, between(0.5, 0.8), 0, colour, born, 2.2))

    def say(self, words: str, at: Point, colour: Colour = TEXT, size: float = 26) -> None:
        """A score or a word floats up, from the nearest place where it covers no other."""
        half = width_of(words, "title", size) / 2 + 6
        x, wanted = min(WIDTH - 24 - half, max(24 + half, at[0])), min(HEIGHT - 20, max(110, at[1]))
        # All rise at one pace, so those that are apart now stay apart.
        taken = [
            (y - _RISE * (self.now - born), (size + its_size) * 0.55)
            for other, (its_x, y), _, its_size, born in self._words
            if abs(its_x - x) < half + width_of(other, "title", its_size) / 2
        ]
        places = [wanted, *(y + side * (room + 0.01) for y, room in taken for side in (-1, 1))]
        free = [y for y in places if 110 <= y <= HEIGHT - 20 and all(abs(y - other) >= room for other, room in taken)]
        if free:
            self._words.append((words, (x, min(free, key=lambda y: abs(y - wanted))), colour, size, self.now))

    def draw(self, painter: Painter) -> None:
        """Draws those that are alive, and drops the rest."""
        now, put = self.now, painter.put
        self._sparks = [spark for spark in self._sparks if now - spark.born < spark.life]
        sprites = {icon: painter.sprite(icon, _SIZE) for icon in ("@shard", "@spark", "@glow", "@confetti")}
        sprites["@ring"] = painter.sprite("@ring", 4 * _SIZE)._replace(width=_SIZE, height=_SIZE)
        for spark in self._sparks:
            if (age := now - spark.born) >= 0:
                share = age / spark.life
                x, y = spark.x + spark.dx * age, spark.y + (spark.dy + spark.fall * age) * age
                scale = spark.size * (1 + spark.growth * share)
                put(sprites[spark.icon], x, y, scale, spark.spin * age, 1 - share * share, spark.colour)
        self._words = [word for word in self._words if now - word[-1] < _FLOATS_FOR]
        for words, (x, y), colour, size, born in self._words:
            age = now - born
            alpha, scale = clamp((_FLOATS_FOR - age) * 4), overshoot(age / 0.2)
            if words[-1].isdigit() and not words[0].isalpha():
                figures(painter, words, x, y - _RISE * age, size, colour, alpha=alpha, outline=3, scale=scale)
            else:
                text(painter, words, x, y - _RISE * age, size, colour, "title", alpha=alpha, outline=3, scale=scale)
