"""What makes no sense in a Linx level."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from engine.core.level import Level
from engine.games.linx.rules.bridges import Stretch
from engine.games.linx.rules.curve import Point, curve_through, distance_to_segment
from engine.games.linx.rules.dealing import ball_count
from engine.rules.checks import rule_faults
from schemas import linx
from schemas.faults import Fault, KeyPath, counted
from schemas.linx import BALL, HEIGHT, MOST_BALLS, WIDTH

LONGEST_PATH = 500_000
_FIELD = f"the field is {WIDTH} wide and {HEIGHT} high"
_PROBE_PITCH = 10
"""How far apart a path is tested for passing over the shooter."""


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    spec = level.spec_as(linx.Level)
    rules = level.get(linx.Rules, spec.rules)
    if not is_on_field(spec.shooter):
        yield Fault("the shooter is off the field", _FIELD, at=("shooter",))
    if spec.stars:
        second_star, third_star = spec.stars
        if second_star > third_star:
            yield Fault("the third star takes less than the second", "give the lower score first", at=("stars",))
    yield from rule_faults(level)
    yield from _field_faults(spec)
    has_goals = bool(spec.goals) or any(level.get(linx.Mechanic, ref).goals for ref in spec.mechanics)
    total = 0
    for index, path in enumerate(spec.paths):
        was_within_limit = total <= MOST_BALLS
        total += ball_count(path)
        if was_within_limit and total > MOST_BALLS:
            message = f"this makes {total:,} balls, and the limit for a level is {MOST_BALLS:,}"
            yield Fault(message, at=("paths", index, "balls" if path.balls else "chain"))
        if not ball_count(path) and not has_goals:
            hint = 'add balls = 100, or a chain like "red red blue"'
            yield Fault("this path has no balls", hint, at=("paths", index))
        yield from _path_faults(spec, rules, path, at=("paths", index))


def is_on_field(point: Point) -> bool:
    """Whether players can see a point."""
    x, y = point
    return 0 <= x <= WIDTH and 0 <= y <= HEIGHT


def _field_faults(spec: linx.Level) -> Iterator[Fault]:
    for index, prop in enumerate(spec.props):
        if not is_on_field(prop.at):
            yield Fault("this prop is off the field", _FIELD, at=("props", index, "at"))
    if spec.rail is None:
        return
    if not all(map(is_on_field, spec.rail.points)):
        yield Fault("this rail leaves the field", _FIELD, at=("rail", "points"))
    elif sum(dist(start, end) for start, end in pairwise(spec.rail.points)) < 1:
        yield Fault("this rail has no length", "move its points apart", at=("rail", "points"))


def _path_faults(spec: linx.Level, rules: linx.Rules, path: linx.Path, at: KeyPath) -> Iterator[Fault]:
    yield from _string_faults(path, at)
    chords = sum(dist(start, end) for start, end in pairwise(path.points))
    if chords < 1:
        yield Fault("this path has no length", "move its points apart", at=(*at, "points"))
    elif chords > LONGEST_PATH:
        yield Fault(f"this path is longer than the limit of {LONGEST_PATH:,} units", at=(*at, "points"))
    else:
        yield from _placing_faults(spec, path, at)
        yield from _start_faults(rules, path, chords, at)
        if spec.speed == 0:
            yield from _still_faults(path)
        yield from _stretch_faults(path, chords, path.tunnels, name="tunnel", at=(*at, "tunnels"))
        yield from _stretch_faults(path, chords, path.bridges, name="bridge", at=(*at, "bridges"))


def _string_faults(path: linx.Path, at: KeyPath) -> Iterator[Fault]:
    count = ball_count(path)
    if len(path.chain) > count:
        message = f"the chain has {len(path.chain)} balls, which is more than this"
        yield Fault(message, "take one of the two keys away", at=(*at, "balls"))


def _placing_faults(spec: linx.Level, path: linx.Path, at: KeyPath) -> Iterator[Fault]:
    if not any(map(is_on_field, path.points)):
        yield Fault("no point of this path is on the field", _FIELD, at=(*at, "points"), warning=True)
    elif not is_on_field(path.points[-1]):
        message = "this path ends off the field, where players cannot see it"
        yield Fault(message, _FIELD, at=(*at, "points"), warning=True)
    if _passes_over(path, spec.shooter):
        yield Fault("the shooter stands on a path", "move it aside", at=("shooter",), warning=True)


def _start_faults(rules: linx.Rules, path: linx.Path, chords: float, at: KeyPath) -> Iterator[Fault]:
    if path.start is not None:
        if length := _length_within(path, chords, limit=path.start):
            message = f"the lead ball starts at or past the end of a path that is {length:,.0f} long"
            yield Fault(message, "lower it, or lengthen the path", at=(*at, "start"))
        return
    rushing = min(ball_count(path), rules.rush)
    if length := _length_within(path, chords, limit=(rushing - 1) * BALL):
        message = f"the opening rush reaches the end of this path, which is only {length:,.0f} long"
        yield Fault(message, "lengthen it, or the level is lost at once", at=(*at, "points"), warning=True)


def _still_faults(path: linx.Path) -> Iterator[Fault]:
    count = ball_count(path)
    needed = (count - 1) * BALL
    if count and (path.start is None or path.start < needed):
        waiting = count if path.start is None else count - int(path.start // BALL) - 1
        message = f"at speed 0, {counted(waiting, 'ball')} would never enter"
        yield Fault(message, f"give the path start = {needed:g} or more, or set a speed", at=("speed",))


def _stretch_faults(
    path: linx.Path, chords: float, stretches: Sequence[Stretch], *, name: str, at: KeyPath
) -> Iterator[Fault]:
    for index, (start, end) in enumerate(stretches):
        if end <= start:
            yield Fault(f"this {name} ends before it begins", "write [from, to]", at=(*at, index))
        elif length := _length_within(path, chords, limit=start):
            yield Fault(f"this {name} begins past the path's end, at {length:,.0f}", at=(*at, index))


def _length_within(path: linx.Path, chords: float, limit: float) -> float | None:
    """The path's length, if that is no more than a limit. Measuring is slow, and its chords are never longer."""
    if chords > limit:
        return None
    length = curve_through(path.points).length
    return length if length <= limit else None


def _passes_over(path: linx.Path, point: Point) -> bool:
    """Whether balls would roll over a point. Measuring is slow, so the chords are asked first."""
    if all(distance_to_segment(point, start, end) > 2 * BALL for start, end in pairwise(path.points)):
        return False
    curve = curve_through(path.points)
    return any(dist(point, curve.point(along)) < BALL / 2 for along in range(0, int(curve.length), _PROBE_PITCH))
