"""The shots that are worth a bot's thought."""

from collections.abc import Iterator
from math import atan2, cos, degrees, radians, sin

from engine.games.linx.rules.board import Course
from engine.games.linx.rules.curve import Point, distance
from engine.games.linx.rules.deflectors import objection
from engine.games.linx.rules.rolling import rolling_speed
from engine.games.linx.rules.shot_flight import BAR_REACH, Strike, aimed, fly
from engine.games.linx.rules.state import Ball, Bar, State
from schemas.linx import HEIGHT, WIDTH

_FAR = 100_000.0
_SPOT_SPACING = 80


def shoot(target: Point) -> str:
    """The move that shoots at a point."""
    return f"shoot {target[0]:.1f},{target[1]:.1f}"


def first_strike(course: Course, state: State, target: Point) -> Strike | None:
    """What a shot would touch if the string stood still."""
    if distance(course.spec.shooter, target) < 1:
        return None
    return fly(course, state, aimed(course, Ball(-1, ""), target), _FAR, mind_gaps=False).strike


def all_round(course: Course, count: int) -> Iterator[Point]:
    """Targets evenly spaced round the shooter."""
    x, y = course.spec.shooter
    for step in range(count):
        angle = radians(360 * step / count)
        yield round(x + 500 * cos(angle), 1), round(y + 500 * sin(angle), 1)


def leading(course: Course, state: State, path: int, along: float, moving: bool) -> Point:
    """Where to aim, so as to meet the ball that is now at this place."""
    seconds = distance(course.spec.shooter, course.point(path, along)) / course.rules.shot_speed
    return course.point(path, along + rolling_speed(course, state) * seconds * moving)


def bank_shots(course: Course, state: State, goal: Point) -> Iterator[tuple[Bar, Point]]:
    """Places for a deflector, each with where to shoot so that the shot glances off it towards `goal`."""
    shooter = course.spec.shooter
    for x in range(_SPOT_SPACING // 2, WIDTH, _SPOT_SPACING):
        for y in range(_SPOT_SPACING // 2, HEIGHT, _SPOT_SPACING):
            back, on = distance((x, y), shooter), distance((x, y), goal)
            if min(back, on) < _SPOT_SPACING:
                continue
            nx, ny = ((shooter[0] - x) / back + (goal[0] - x) / on, (shooter[1] - y) / back + (goal[1] - y) / on)
            if (size := distance((0, 0), (nx, ny))) > 0.5:
                middle = round(x - nx / size * BAR_REACH), round(y - ny / size * BAR_REACH)
                bar = Bar(*middle, round(degrees(atan2(ny, nx)) + 90, 1) % 180)
                if not objection(course, state, bar):
                    yield bar, (x, y)
