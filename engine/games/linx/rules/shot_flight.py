"""Where a shot goes: swept against balls and deflectors. The aiming guide and the bot ask here too."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from engine.games.linx.rules.board import Course
from engine.games.linx.rules.curve import Point, distance, distance_to_segment
from engine.games.linx.rules.state import TOUCH, Ball, Bar, Section, Shot, State
from schemas.linx import BALL, HEIGHT, WIDTH

BAR_REACH = BALL / 2 + 4
"""How near a shot's centre comes to a deflector's middle line."""
_MARGIN = BALL


class Strike(NamedTuple):
    """The ball that a shot touched, and whether on the side nearer the end."""

    path: int
    section: Section
    number: int
    ahead: bool


class Flight(NamedTuple):
    """How a stretch of flight ended."""

    strike: Strike | None
    gone: bool
    bounces: list[Point]


def aimed(course: Course, ball: Ball, target: Point) -> Shot:
    """A shot leaving the shooter for a point, which must not be the shooter's own."""
    x, y = course.spec.shooter
    span = distance((x, y), target)
    return Shot(ball, x, y, (target[0] - x) / span, (target[1] - y) / span)


def fly(course: Course, state: State, shot: Shot, reach: float, mind_gaps: bool = True) -> Flight:
    """Moves a shot on by `reach`, or until it strikes a ball or is gone."""
    bounces: list[Point] = []
    while True:
        room = _room(course, shot)
        leg, normal = min(reach, room), None
        for bar in course.fixed_bars + state.bars:
            if (met := _meets_bar(course, shot, bar)) and met[0] <= leg:
                leg, normal = met
        strike, leg = _first_strike(course, state, shot, leg)
        if mind_gaps and shot.gap_at is None:
            shot.gap_at = next(_gap_crossings(course, state, shot, leg), None)
        shot.x, shot.y, shot.flown = shot.x + shot.dx * leg, shot.y + shot.dy * leg, shot.flown + leg
        if strike or normal is None:
            return Flight(strike, not strike and room <= reach, bounces)
        reach -= leg
        twice = 2 * (shot.dx * normal[0] + shot.dy * normal[1])
        shot.dx, shot.dy = shot.dx - twice * normal[0], shot.dy - twice * normal[1]
        shot.bounces += 1
        bounces.append((shot.x, shot.y))
        if shot.bounces > course.rules.bounces:
            return Flight(None, True, bounces)


def _room(course: Course, shot: Shot) -> float:
    """How far a shot can go before it has left the field for good."""
    room = float("inf")
    for place, heading, side in ((shot.x, shot.dx, WIDTH), (shot.y, shot.dy, HEIGHT)):
        if heading:
            room = min(room, ((side + _MARGIN if heading > 0 else -_MARGIN) - place) / heading)
    return max(0.0, room)


def _meets_circle(shot: Shot, x: float, y: float, radius: float) -> float | None:
    ox, oy = x - shot.x, y - shot.y
    along = ox * shot.dx + oy * shot.dy
    outside = ox * ox + oy * oy - radius * radius
    if outside <= 0:
        return 0.0
    return along - sqrt(along * along - outside) if along > 0 and along * along > outside else None


def _meets_bar(course: Course, shot: Shot, bar: Bar) -> tuple[float, Point] | None:
    """How far until the shot meets a deflector, which has flat sides and round ends, and the normal there."""
    start, end = course.ends_of(bar)
    length = course.rules.deflector_length
    ux, uy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    side = (shot.x - bar.x) * -uy + (shot.y - bar.y) * ux
    nx, ny = (-uy, ux) if side > 0 else (uy, -ux)
    closing = -(shot.dx * nx + shot.dy * ny)
    if closing > 0 and abs(side) >= BAR_REACH - TOUCH:
        leg = max(0.0, abs(side) - BAR_REACH) / closing
        if abs((shot.x + shot.dx * leg - bar.x) * ux + (shot.y + shot.dy * leg - bar.y) * uy) <= length / 2:
            return leg, (nx, ny)
    tips = [(met, tip) for tip in (start, end) if (met := _meets_circle(shot, *tip, BAR_REACH))]
    if not tips:
        return None
    leg, tip = min(tips)
    return leg, ((shot.x + shot.dx * leg - tip[0]) / BAR_REACH, (shot.y + shot.dy * leg - tip[1]) / BAR_REACH)


def _first_strike(course: Course, state: State, shot: Shot, leg: float) -> tuple[Strike | None, float]:
    strike = None
    sx, sy, dx, dy = shot.x, shot.y, shot.dx, shot.dy
    for path, track in enumerate(state.tracks):
        at = course.curves[path].at
        for section in track.sections:
            number, entered = 0, section.entered
            while number < entered:
                along = section.front - number * BALL
                x, y, tx, ty = at(along)
                ox, oy = x - sx, y - sy
                nearest = ox * dx + oy * dy
                nearest = 0.0 if nearest < 0 else leg if nearest > leg else nearest
                ox, oy = ox - dx * nearest, oy - dy * nearest
                away = sqrt(ox * ox + oy * oy)
                if away <= BALL and not course.in_tunnel(path, along):
                    met = _meets_circle(shot, x, y, BALL)
                    if met is not None and (met < leg or (met == leg and strike is None)):
                        leg = met
                        ahead = (sx + dx * met - x) * tx + (sy + dy * met - y) * ty >= 0
                        strike = Strike(path, section, number, ahead)
                # Each ball is at most one ball's width nearer than the one before it, so these cannot touch.
                number += int(away / BALL) or 1
    return strike, leg


def _gap_crossings(course: Course, state: State, shot: Shot, leg: float) -> Iterator[float]:
    start, end = (shot.x, shot.y), (shot.x + shot.dx * leg, shot.y + shot.dy * leg)
    for path, track in enumerate(state.tracks):
        for index in range(1, len(track.sections)):
            behind = track.sections[index]
            along, limit = behind.front + BALL / 2, track.sections[index - 1].back - BALL / 2
            while behind.entered and along < limit:
                point = course.point(path, along)
                away = distance_to_segment(point, start, end)
                if away < 3 and not course.in_tunnel(path, along):
                    yield shot.flown + distance(start, point)
                along += max(3.0, away)
