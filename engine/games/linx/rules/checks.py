"""What makes no sense in a Linx level."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist

from engine.core.level import Level
from engine.games.linx.rules.curve import curve_through, distance_to_segment
from schemas import linx
from schemas.faults import Fault, KeyPath, counted
from schemas.linx import BALL, HEIGHT, MOST_BALLS, WIDTH

LONGEST_PATH = 500_000
_FIELD = f"the field is {WIDTH} wide and {HEIGHT} high"


def ball_count(path: linx.Path) -> int:
    """How many balls a path's string has."""
    return path.balls or len(path.chain)


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    spec = level.spec_as(linx.Level)
    if not _on_field(spec.shooter):
        yield Fault("the shooter is off the field", _FIELD, ("shooter",))
    if spec.stars and spec.stars[0] > spec.stars[1]:
        yield Fault("the third star takes less than the second", "give the lower score first", ("stars",))
    total = 0
    for index, path in enumerate(spec.paths):
        total, before = total + ball_count(path), total
        if before <= MOST_BALLS < total:
            message = f"this makes {total:,} balls, and the limit for a level is {MOST_BALLS:,}"
            yield Fault(message, at=("paths", index, "balls" if path.balls else "chain"))
        yield from _path_faults(spec, level.get(linx.Rules, spec.rules), path, ("paths", index))


def _on_field(point: tuple[float, float]) -> bool:
    return 0 <= point[0] <= WIDTH and 0 <= point[1] <= HEIGHT


def _passes(path: linx.Path, point: tuple[float, float]) -> bool:
    """Whether balls would roll over a point. Measuring is slow, so the chords are asked first."""
    if all(distance_to_segment(point, a, b) > 2 * BALL for a, b in pairwise(path.points)):
        return False
    curve = curve_through(path.points)
    return any(dist(point, curve.at(along)[:2]) < BALL / 2 for along in range(0, int(curve.length), 10))


def _path_faults(spec: linx.Level, rules: linx.Rules, path: linx.Path, at: KeyPath) -> Iterator[Fault]:
    count = ball_count(path)
    chords = sum(dist(a, b) for a, b in pairwise(path.points))
    if not count:
        yield Fault("this path has no balls", 'add balls = 100, or a chain like "red red blue"', at)
    if len(path.chain) > count:
        message = f"the chain has {len(path.chain)} balls, which is more than this"
        yield Fault(message, "take one of the two keys away", (*at, "balls"))
    if chords < 1:
        yield Fault("this path has no length", "move its points apart", (*at, "points"))
        return
    if chords > LONGEST_PATH:
        yield Fault(f"this path is longer than the limit of {LONGEST_PATH:,} units", at=(*at, "points"))
        return

    if not any(map(_on_field, path.points)):
        yield Fault("no point of this path is on the field", _FIELD, (*at, "points"), warning=True)
    elif not _on_field(path.points[-1]):
        yield Fault("this path ends off the field, where players cannot see it", _FIELD, (*at, "points"), warning=True)

    if _passes(path, spec.shooter):
        yield Fault("the shooter stands on a path", "move it aside", ("shooter",), warning=True)

    def ends_by(along: float) -> float:
        """The path's length if it ends by then, or 0. Measuring is slow, and the chords are never longer."""
        length = curve_through(path.points).length if along >= chords else chords
        return length if along >= length else 0

    if path.start is not None and (length := ends_by(path.start)):
        message = f"the lead ball starts at or past the end of a path that is {length:,.0f} long"
        yield Fault(message, "lower it, or lengthen the path", (*at, "start"))
    if path.start is None and (length := ends_by((min(count, rules.rush) - 1) * BALL)):
        message = f"the opening rush reaches the end of this path, which is only {length:,.0f} long"
        yield Fault(message, "lengthen it, or the level is lost at once", (*at, "points"), warning=True)
    needed = (count - 1) * BALL
    if spec.speed == 0 and count and (path.start is None or path.start < needed):
        waiting = count if path.start is None else count - int(path.start // BALL) - 1
        message = f"at speed 0, {counted(waiting, 'ball')} would never enter"
        yield Fault(message, f"give the path start = {needed:g} or more, or set a speed", ("speed",))
    for index, (start, end) in enumerate(path.tunnels):
        if end <= start:
            yield Fault("this tunnel ends before it begins", "write [from, to]", (*at, "tunnels", index))
        elif length := ends_by(start):
            yield Fault(f"this tunnel begins past the path's end, at {length:,.0f}", at=(*at, "tunnels", index))
