"""Where a shot goes: swept against balls, props and deflectors. The aiming guide and the bot ask here too."""

from math import inf, sqrt
from typing import NamedTuple

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point, distance, distance_to_segment
from engine.games.linx.rules.state import TOUCH, Ball, Bar, Prop, Section, Shot, State
from schemas.linx import BALL, HEIGHT, WIDTH

_HALF_BAR_THICKNESS = 4
BAR_REACH = BALL / 2 + _HALF_BAR_THICKNESS
"""How near a shot's centre comes to a deflector's middle line."""
_MARGIN = BALL
"""A shot is gone when it is this far off the field."""
_CROSSING = 3.0
"""A shot that comes this near to a path's middle line crosses it."""
ANY_BALL = Ball(id=-1, kind="")
"""The ball of a shot that is only foreseen."""


class Strike(NamedTuple):
    """The ball that a shot touched, by its index in a section, and whether on the side nearer the end."""

    path: int
    section: Section
    number: int
    ahead: bool

    @property
    def slot(self) -> int:
        """The index in the section at which the shot goes in."""
        return self.number if self.ahead else self.number + 1


class Flight(NamedTuple):
    """How a stretch of flight ended."""

    strike: Strike | None
    gone: bool
    bounces: list[Point]
    prop: Prop | None = None
    """The prop that it has touched."""


class _Contact(NamedTuple):
    """How far off a deflector is along a shot's line, and which way its surface faces there."""

    leg: float
    normal: Point


def aimed(board: Board, state: State, ball: Ball, target: Point) -> Shot:
    """A shot leaving for a point, which must not be the shooter's own. One that cannot turn lines up with it."""
    if board.rail and board.facing:
        dx, dy = board.facing
        return Shot(ball, *board.rail.point(board.rail.in_line_with(target, board.facing)), dx=dx, dy=dy)
    x, y = board.shooter_at(state)
    target_x, target_y = target
    span = distance((x, y), target)
    return Shot(ball, x, y, dx=(target_x - x) / span, dy=(target_y - y) / span)


def foresee(board: Board, state: State, target: Point, reach: float) -> tuple[Flight, Point]:
    """How a shot would fly if all stood still and no rule acted, and where it would stop. It changes nothing.

    The flight's prop is the first that it would touch.
    """
    shot = aimed(board, state, ANY_BALL, target)
    flight = fly(board, state, shot, reach, mind_gaps=False)
    if flight.prop:
        flight = _foresee_past_props(board, state, shot, flight, reach)
    return flight, (shot.x, shot.y)


def _foresee_past_props(board: Board, state: State, shot: Shot, so_far: Flight, reach: float) -> Flight:
    corners = so_far.bounces
    flight = so_far
    while flight.prop and get_past(board, state, shot, flight.prop):
        corners.append((shot.x, shot.y))
        flight = fly(board, state, shot, max(0.0, reach - shot.flown), mind_gaps=False)
        corners += flight.bounces
    return flight._replace(bounces=corners, prop=so_far.prop)


def fly(board: Board, state: State, shot: Shot, reach: float, *, mind_gaps: bool = True) -> Flight:
    """Moves a shot on by `reach`, or until it touches a ball or a prop or is gone. Each straight stretch is a leg."""
    bounces: list[Point] = []
    while True:
        room = _room(shot)
        leg = min(reach, room)
        normal = None
        if board.fixed_bars or state.bars:
            leg, normal = _first_bar(board, state, shot, leg)
        prop = None
        if state.props:
            prop, leg = _first_prop(board, state, shot, leg)
        strike = None
        if not board.open_air.holds(shot, leg, state.tracks):
            strike, leg = _first_strike(board, state, shot, leg)
            if mind_gaps and shot.gap_at is None:
                shot.gap_at = _gap_crossing(board, state, shot, leg)
        shot.x += shot.dx * leg
        shot.y += shot.dy * leg
        shot.flown += leg
        if prop and not strike:
            return Flight(strike=None, gone=False, bounces=bounces, prop=prop)
        if strike or normal is None:
            gone = not strike and room <= reach
            return Flight(strike, gone, bounces)
        reach -= leg
        _bounce(shot, normal)
        bounces.append((shot.x, shot.y))
        if shot.bounces > board.number(state, "bounces"):
            return Flight(strike=None, gone=True, bounces=bounces)


def get_past(board: Board, state: State, shot: Shot, prop: Prop) -> bool:
    """Takes a shot through a prop that it has touched, or bounces it off. Says whether it flies on."""
    way = board.props[prop.kind].shots
    if way == "pass":
        shot.pass_through(prop.id)
        return True
    span = distance((prop.x, prop.y), (shot.x, shot.y))
    if way != "bounce" or not span:
        return False
    _bounce(shot, ((shot.x - prop.x) / span, (shot.y - prop.y) / span))
    return shot.bounces <= board.number(state, "bounces")


def _first_bar(board: Board, state: State, shot: Shot, leg: float) -> tuple[float, Point | None]:
    """How much of a leg the shot flies before any deflector, and which way that one's surface faces there."""
    normal = None
    for bar in board.fixed_bars + state.bars:
        if distance((shot.x, shot.y), (bar.x, bar.y)) > leg + board.rules.deflector_length / 2 + 2 * BAR_REACH:
            continue
        contact = _meets_bar(board, shot, bar)
        if contact and contact.leg <= leg:
            leg, normal = contact
    return leg, normal


def _first_prop(board: Board, state: State, shot: Shot, leg: float) -> tuple[Prop | None, float]:
    """The first prop that the shot touches within a leg, and how much of the leg it flies."""
    first = None
    for prop in state.props:
        kind = board.props[prop.kind]
        is_leaving = (prop.x - shot.x) * shot.dx + (prop.y - shot.y) * shot.dy <= 0
        if kind.shots == "ignore" or prop.id in shot.passed or (kind.shots == "bounce" and is_leaving):
            continue
        met = _meets_circle(shot, prop.x, prop.y, (kind.size + BALL) / 2)
        if met is not None and (met < leg or (met == leg and first is None)):
            first = prop
            leg = met
    return first, leg


def _bounce(shot: Shot, normal: Point) -> None:
    normal_x, normal_y = normal
    twice = 2 * (shot.dx * normal_x + shot.dy * normal_y)
    shot.dx -= twice * normal_x
    shot.dy -= twice * normal_y
    shot.bounces += 1


def _room(shot: Shot) -> float:
    """How far a shot can go before it has left the field for good."""
    room = inf
    for place, heading, side in ((shot.x, shot.dx, WIDTH), (shot.y, shot.dy, HEIGHT)):
        if heading:
            edge = side + _MARGIN if heading > 0 else -_MARGIN
            room = min(room, (edge - place) / heading)
    return max(0.0, room)


def _meets_circle(shot: Shot, x: float, y: float, radius: float) -> float | None:
    """How far until the shot's centre is in a circle, if it ever is."""
    offset_x = x - shot.x
    offset_y = y - shot.y
    along = offset_x * shot.dx + offset_y * shot.dy
    outside = offset_x * offset_x + offset_y * offset_y - radius * radius
    if outside <= 0:
        return 0.0
    if along > 0 and along * along > outside:
        return along - sqrt(along * along - outside)
    return None


def _meets_bar(board: Board, shot: Shot, bar: Bar) -> _Contact | None:
    """Where the shot meets a deflector, which has flat sides and round tips."""
    tips = board.ends_of(bar)
    return _meets_side(shot, bar, tips, board.rules.deflector_length) or _meets_tip(shot, tips)


def _meets_side(shot: Shot, bar: Bar, tips: tuple[Point, Point], length: float) -> _Contact | None:
    (start_x, start_y), (end_x, end_y) = tips
    axis_x = (end_x - start_x) / length
    axis_y = (end_y - start_y) / length
    aside = (shot.x - bar.x) * -axis_y + (shot.y - bar.y) * axis_x
    normal_x, normal_y = (-axis_y, axis_x) if aside > 0 else (axis_y, -axis_x)
    closing = -(shot.dx * normal_x + shot.dy * normal_y)
    if closing <= 0 or abs(aside) < BAR_REACH - TOUCH:
        return None
    leg = max(0.0, abs(aside) - BAR_REACH) / closing
    from_middle = (shot.x + shot.dx * leg - bar.x) * axis_x + (shot.y + shot.dy * leg - bar.y) * axis_y
    return _Contact(leg, (normal_x, normal_y)) if abs(from_middle) <= length / 2 else None


def _meets_tip(shot: Shot, tips: tuple[Point, Point]) -> _Contact | None:
    met = []
    for x, y in tips:
        if leg := _meets_circle(shot, x, y, BAR_REACH):  # A shot that is already inside a tip flies out of it.
            met.append((leg, x, y))
    if not met:
        return None
    leg, x, y = min(met)
    normal_x = (shot.x + shot.dx * leg - x) / BAR_REACH
    normal_y = (shot.y + shot.dy * leg - y) / BAR_REACH
    return _Contact(leg, (normal_x, normal_y))


def _first_strike(board: Board, state: State, shot: Shot, leg: float) -> tuple[Strike | None, float]:
    """The first ball that the shot touches within a leg, and how much of the leg it flies."""
    # Most of a tick is spent in this loop, so it keeps to local names and writes distance_to_segment out.
    strike = None
    shot_x = shot.x
    shot_y = shot.y
    dx = shot.dx
    dy = shot.dy
    for path, track in enumerate(state.tracks):
        pose_at = board.curves[path].at
        for section in track.sections:
            entered = section.entered
            number = 0
            while number < entered:
                along = section.front - number * BALL
                x, y, heading_x, heading_y = pose_at(along)
                offset_x = x - shot_x
                offset_y = y - shot_y
                nearest = offset_x * dx + offset_y * dy
                nearest = 0.0 if nearest < 0 else leg if nearest > leg else nearest
                offset_x -= dx * nearest
                offset_y -= dy * nearest
                away = sqrt(offset_x * offset_x + offset_y * offset_y)
                if away <= BALL and not board.in_tunnel(path, along) and section.balls[number].id not in shot.passed:
                    met = _meets_circle(shot, x, y, BALL)
                    if met is not None and (met < leg or (met == leg and strike is None)):
                        leg = met
                        forwards = (shot_x + dx * met - x) * heading_x + (shot_y + dy * met - y) * heading_y
                        strike = Strike(path, section, number, ahead=forwards >= 0)
                # Each ball is at most one ball's width nearer than the one before it, so these cannot touch.
                number += int(away / BALL) or 1
    return strike, leg


def _gap_crossing(board: Board, state: State, shot: Shot, leg: float) -> float | None:
    """How far the shot will have flown when it crosses a gap in the string, if it does within a leg."""
    start = (shot.x, shot.y)
    end = (shot.x + shot.dx * leg, shot.y + shot.dy * leg)
    for path, track in enumerate(state.tracks):
        for index in range(1, len(track.sections)):
            behind = track.sections[index]
            if not behind.entered:
                continue
            along = behind.front + BALL / 2
            gap_ends = track.sections[index - 1].back - BALL / 2
            while along < gap_ends:
                point = board.point(path, along)
                away = distance_to_segment(point, start, end)
                if away < _CROSSING and not board.in_tunnel(path, along):
                    return shot.flown + distance(start, point)
                along += max(_CROSSING, away)
    return None
