"""Sparks, rings and floating words. They are decoration, and have random numbers of their own."""

from dataclasses import dataclass
from math import cos, sin, tau
from random import Random

from engine.art.palette import ACCENT, DANGER, GOOD, TEXT, WHITE, Colour, mix, rgb
from engine.shell.render.floating_words import FloatingWords
from engine.shell.render.layout import HEIGHT, WIDTH, Point
from engine.shell.render.painter import Painter

_MOST_SPARKS = 260
_ICON_SIZE = 32
_RING_GROWTH = 3
_RING_SPREAD = 1 + _RING_GROWTH
"""How many times its first size a ring ends up."""
_PUFF_GROWTH = -0.8

Range = tuple[float, float]
"""The least and the most of something that is left to chance."""


@dataclass(frozen=True)
class _BurstLook:
    speed_share: Range = (0.4, 1.1)
    size_share: Range = (0.7, 1.3)
    spin: Range = (-9, 9)
    life: Range = (0.35, 0.65)
    lift: float = 60
    fall: float = 260
    growth: float = -0.6
    spark_every: int = 3
    spark_whiteness: float = 0.6


@dataclass(frozen=True)
class _ConfettiLook:
    count: int = 120
    colours: tuple[Colour, ...] = (ACCENT, GOOD, DANGER, TEXT, rgb("#5ab8ff"), rgb("#c58bff"))
    speed_inwards: Range = (80, 520)
    speed_up: Range = (450, 1050)
    spin: Range = (-8, 8)
    delay: Range = (0, 0.3)
    scale: Range = (0.5, 0.8)
    fall: float = 460
    life: float = 2.2


_BURST = _BurstLook()
_CONFETTI = _ConfettiLook()


@dataclass(slots=True, kw_only=True)
class _Spark:
    icon: str
    x: float
    y: float
    colour: Colour
    born: float
    life: float
    scale: float
    growth: float = 0
    """How much larger it gets in its life, as a share of its first size."""
    speed_across: float = 0
    speed_down: float = 0
    fall: float = 0
    """How far it drops in its first second."""
    spin: float = 0


class Particles:
    """Each particle's place is a formula of its age, so there is nothing to update."""

    def __init__(self, calm: bool) -> None:  # noqa: FBT001
        self.random = Random(0)
        self.now = 0.0
        self._most = 0 if calm else _MOST_SPARKS
        self._sparks: list[_Spark] = []
        self._words = FloatingWords()

    def __len__(self) -> int:
        return len(self._sparks)

    def burst(self, at: Point, colour: Colour, count: int = 8, speed: float = 190, size: float = 15) -> None:
        """Shards and sparks fly out."""
        between = self.random.uniform
        x, y = at
        for number in range(min(count, self._most - len(self))):
            is_shard = number % _BURST.spark_every != 0
            angle = between(0, tau)
            pace = speed * between(*_BURST.speed_share)
            spark = _Spark(
                icon="@shard" if is_shard else "@spark",
                x=x,
                y=y,
                colour=colour if is_shard else mix(colour, WHITE, _BURST.spark_whiteness),
                speed_across=cos(angle) * pace,
                speed_down=sin(angle) * pace - _BURST.lift,
                fall=_BURST.fall,
                spin=between(*_BURST.spin),
                scale=size * between(*_BURST.size_share) / _ICON_SIZE,
                growth=_BURST.growth,
                born=self.now,
                life=between(*_BURST.life),
            )
            self._sparks.append(spark)

    def ring(self, at: Point, colour: Colour, size: float = 90, seconds: float = 0.35) -> None:
        """A ring spreads."""
        self._add_still("@ring", at, colour, size=size / _RING_SPREAD, growth=_RING_GROWTH, life=seconds)

    def puff(self, at: Point, colour: Colour, size: float, seconds: float = 0.25) -> None:
        """A soft spot shrinks, as in a trail."""
        self._add_still("@glow", at, colour, size=size, growth=_PUFF_GROWTH, life=seconds)

    def confetti(self) -> None:
        """A win's flourish, from the bottom corners."""
        between = self.random.uniform
        for number in range(min(_CONFETTI.count, self._most)):
            from_left = number % 2 == 1
            inwards = 1 if from_left else -1
            spark = _Spark(
                icon="@confetti",
                x=0 if from_left else WIDTH,
                y=HEIGHT,
                colour=self.random.choice(_CONFETTI.colours),
                speed_across=inwards * between(*_CONFETTI.speed_inwards),
                speed_down=-between(*_CONFETTI.speed_up),
                fall=_CONFETTI.fall,
                spin=between(*_CONFETTI.spin),
                born=self.now + between(*_CONFETTI.delay),
                scale=between(*_CONFETTI.scale),
                life=_CONFETTI.life,
            )
            self._sparks.append(spark)

    def say(self, words: str, at: Point, colour: Colour = TEXT, size: float = 26) -> None:
        """A score or a word floats up, from the nearest place where it covers no other."""
        self._words.add(words, at, colour=colour, size=size, now=self.now)

    def draw(self, painter: Painter) -> None:
        """Draws those that are alive, and drops the rest."""
        self._draw_sparks(painter)
        self._words.draw(painter, self.now)

    def _add_still(self, icon: str, at: Point, colour: Colour, *, size: float, growth: float, life: float) -> None:
        if len(self) < self._most:
            x, y = at
            scale = size / _ICON_SIZE
            spark = _Spark(icon=icon, x=x, y=y, colour=colour, born=self.now, life=life, scale=scale, growth=growth)
            self._sparks.append(spark)

    def _draw_sparks(self, painter: Painter) -> None:
        now = self.now
        self._sparks = [spark for spark in self._sparks if now - spark.born < spark.life]
        sprites = {icon: painter.sprite(icon, _ICON_SIZE) for icon in ("@shard", "@spark", "@glow", "@confetti")}
        widest_ring = painter.sprite("@ring", _RING_SPREAD * _ICON_SIZE)
        sprites["@ring"] = widest_ring._replace(width=_ICON_SIZE, height=_ICON_SIZE)
        for spark in self._sparks:
            age = now - spark.born
            if age < 0:
                continue
            share = age / spark.life
            painter.put(
                sprites[spark.icon],
                spark.x + spark.speed_across * age,
                spark.y + (spark.speed_down + spark.fall * age) * age,
                scale=spark.scale * (1 + spark.growth * share),
                angle=spark.spin * age,
                alpha=1 - share * share,
                colour=painter.as_art(spark.colour),
            )
