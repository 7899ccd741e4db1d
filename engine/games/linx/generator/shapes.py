"""The families of path. Each is drawn by chance round the origin, about as large as the field.

The numbers are the proportions of a drawing. One that comes out badly is refused, and drawn again.
"""

from collections.abc import Callable, Mapping
from math import fsum, sqrt

from engine.core.streams import Stream
from engine.games.linx.generator.sketching import Line, Pulley, Sketch, belt, rippled, round_by, traced
from engine.games.linx.rules.curve import Point
from schemas.linx_playtest import Shape

_WIDE = 550
_HIGH = 260
"""From the middle of the field to the furthest that a path goes."""
_ORIGIN = (0.0, 0.0)


def _spiral(chance: Stream) -> Sketch:
    """It winds in towards the shooter."""
    line = _coil(
        start=chance.fraction(),
        turns=chance.between(1.3, 1.75),
        size=(_WIDE, _HIGH + 30),
        pitch=(chance.between(110, 210), chance.between(88, 100)),
        squareness=chance.choice([0, 0, 0.6, 1]),
    )
    return Sketch([line], _ORIGIN)


def _coils(chance: Stream) -> Sketch:
    """Two spirals, one within the other."""
    line = _coil(
        start=chance.between(-0.15, 0.15),
        turns=chance.between(0.8, 0.98),
        size=(_WIDE, _HIGH + 55),
        pitch=(chance.between(240, 340), chance.between(175, 195)),
        squareness=chance.choice([0, 0.5, 1]),
    )
    return Sketch([line, [(-x, -y) for x, y in line]], _ORIGIN)


def _horns(chance: Stream) -> Sketch:
    """A curl on each side of the shooter."""
    curl = _coil(
        start=chance.between(0.55, 0.72),
        turns=chance.between(1.05, 1.35),
        size=(290, 300),
        pitch=(chance.between(120, 150), chance.between(110, 150)),
        squareness=chance.choice([0, 0.7]),
    )
    right = [(x + 330, y) for x, y in curl]
    flip = chance.choice([1, -1])
    return Sketch([[(-x, flip * y) for x, y in right], right], _ORIGIN)


def _flower(chance: Stream) -> Sketch:
    """Even petals round the shooter."""
    petals = 4 + chance.below(4)
    height = min(66, chance.between(1400, 1900) / (petals * petals))
    ring = _ring(opening=chance.choice([0.25, 0.25, 0]), wide=chance.between(400, 520), high=_HIGH - height)
    line = rippled(ring, lambda share: -height * round_by(petals * share)[0])
    return Sketch([_opened(line)], _ORIGIN)


def _ramble(chance: Stream) -> Sketch:
    """Uneven bays round the shooter."""
    ripples = [(count, chance.between(90, 220) / count, chance.fraction()) for count in (3, 4, 6)]

    def outwards(share: float) -> float:
        return fsum(height * round_by(count * share + phase)[0] for count, height, phase in ripples)

    ring = _ring(opening=chance.fraction(), wide=_WIDE - 60, high=_HIGH - 40)
    return Sketch([_opened(rippled(ring, outwards))], (chance.between(-150, 150), 0))


def _loops(chance: Stream) -> Sketch:
    """A frame round the shooter, which ties a loop at two or more of its corners."""
    are_loops = chance.shuffled([True, True, chance.below(2) == 0, chance.below(2) == 0])
    pulleys = []
    for (across, down), is_loop in zip([(-1, 1), (-1, -1), (1, -1), (1, 1)], are_loops, strict=True):
        radius = chance.between(58, 70) if is_loop else chance.between(110, 190)
        x = across * (_WIDE - radius - chance.between(0, 130))
        pulleys.append(Pulley(x, down * (_HIGH - radius), -radius if is_loop else radius))
    opening = chance.between(-120, 120)
    home = Pulley(opening - 85, chance.between(150, 225))
    end = Pulley(opening + 85, chance.between(150, 225))
    return Sketch([belt([home, *pulleys, end])], _ORIGIN)


def _eight(chance: Stream) -> Sketch:
    """It crosses itself once, with the shooter in the open lobe."""
    far_width = chance.between(0.45, 1)
    far_height = chance.between(0.6, 1)
    lean = chance.between(-0.15, 0.15)

    def point_at(turn: float) -> Point:
        across, _ = round_by(turn)
        _, down = round_by(2 * turn)
        nearness = (across + 1) / 2
        x = _WIDE * across * (far_width + (1 - far_width) * nearness)
        return x, _HIGH * down * (far_height + (1 - far_height) * nearness) + lean * x

    line = traced(point_at, start=chance.between(0.025, 0.05), end=1 - chance.between(0.025, 0.05))
    shooter_x = chance.between(250, 340)
    return Sketch([line], (shooter_x, lean * shooter_x))


def _serpent(chance: Stream) -> Sketch:
    """Three wavy lanes, to and fro, with the shooter beyond the last or inside its bend."""
    is_inside = chance.below(2) == 0
    first_bend = chance.between(66, 84)
    second_bend = chance.between(140, 170) if is_inside else chance.between(66, 78)
    second_lane = -_HIGH + 2 * first_bend
    third_lane = second_lane + 2 * second_bend
    line = belt(
        [
            Pulley(-_WIDE + chance.between(0, 200), -_HIGH),
            Pulley(_WIDE - first_bend, -_HIGH + first_bend, first_bend),
            Pulley(-_WIDE + second_bend, second_lane + second_bend, -second_bend),
            Pulley(chance.between(250, _WIDE), third_lane),
        ]
    )
    shooter_y = second_lane + second_bend if is_inside else third_lane + chance.between(150, 190)
    wavelength = chance.between(480, 1300)
    height = wavelength * chance.between(0.035, 0.06)
    phase = chance.fraction()

    def waved(point: Point) -> Point:
        x, y = point
        _, wave = round_by(x / wavelength + phase)
        return x, y + height * wave

    return Sketch([line], (chance.between(-120, 120), shooter_y)).mapped(waved)


def _meander(chance: Stream) -> Sketch:
    """An arch of bends, over a shooter at the edge of the field."""
    bends = 3 + chance.below(3)
    height = chance.between(620, 860) / (bends * bends)
    arch = _coil(start=0.5, turns=0.5, size=(_WIDE - 40, 2 * _HIGH - 80), pitch=(0, 0), squareness=chance.fraction())
    line = rippled(arch, lambda share: -height * round_by(bends * share)[0])
    return Sketch([line], (chance.between(-100, 100), 30))


def _ring(*, opening: float, wide: float, high: float) -> Line:
    return _coil(start=opening, turns=1, size=(wide, high), pitch=(0, 0), squareness=0.3)


def _opened(ring: Line) -> Line:
    """Leaves room for home and the pit."""
    cut = len(ring) // 28
    return ring[cut:-cut]


def _coil(*, start: float, turns: float, size: Point, pitch: Point, squareness: float) -> Line:
    """A spiral that starts with half-axes of `size`, and loses `pitch` from them with each turn."""
    wide, high = size
    narrowing, lowering = pitch

    def point_at(turn: float) -> Point:
        across, down = round_by(start + turn)
        product = across * down
        to_the_square = 1 / sqrt(sqrt(1 - 2 * product * product))
        swell = 1 + squareness * (to_the_square - 1)
        return (wide - narrowing * turn) * across * swell, (high - lowering * turn) * down * swell

    return traced(point_at, start=0, end=turns)


SHAPES: Mapping[Shape, Callable[[Stream], Sketch]] = {
    "spiral": _spiral,
    "flower": _flower,
    "serpent": _serpent,
    "meander": _meander,
    "loops": _loops,
    "eight": _eight,
    "ramble": _ramble,
    "coils": _coils,
    "horns": _horns,
}
