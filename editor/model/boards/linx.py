"""A level of Linx: paths, tunnels, scripted strings, the shooter and its rail, deflectors and props."""

from collections.abc import Iterable
from itertools import pairwise
from math import atan2, degrees, dist
from typing import Any, NamedTuple

from editor.model.boards.board import Board, Point
from editor.model.boards.reading import NUMBER, WHOLE, Reader, TooFaulty, read_names, read_tables
from editor.model.subject import Subject
from engine.games.linx.rules.curve import Curve, curve_through, distance_to_segment
from schemas import linx
from schemas.linx import BALL, HEIGHT, WIDTH

Handle = list[Any]
"""The draft's own `[x, y]` of a point or of the shooter, which a drag changes in place."""

_SPILL = 40
"""How far off the field a path may be dragged, so that balls can roll in from its edge."""
_DEFLECTOR_GRIP = 45
_PROP_GRIP = 30
_STRAIGHT_UP = -90
_TUNNEL_GRIP = 20
_NEW_TUNNEL = 80
_TAIL_SHOWN_AT = 80
"""How far along its path a string's last ball is shown, if the string has no start."""
_MOST_BALLS_SHOWN = 400
_NEW_PATH_POINTS = ((100, 120), (640, 160), (1180, 120))
_NEW_PATH_BALLS = 40

_POINT = Reader[Point](linx.Point, "a place on or near the field, such as [640, 360]")
_POINTS = Reader[tuple[Point, ...]](tuple[linx.Point, ...], "places on or near the field, such as [640, 360]")
_NAME = Reader[str](str, "a name in quotes")
_DISTANCE = Reader[float](linx.Distance, "a distance along the path")
_TUNNELS = Reader[object](list[tuple[linx.Distance, linx.Distance]], "stretches, such as [[200, 300]]")


def _rounded(at: Point) -> Handle:
    x, y = at
    return [round(x), round(y)]


class ShownBall(NamedTuple):
    """A ball of a scripted string."""

    name: str
    along: float


class Path:
    """One path. Its table is the draft's own, so the keys that a gesture leaves stay as they were written."""

    def __init__(self, table: dict[str, Any], what: str) -> None:
        if not _POINTS.read(table.get("points"), f"the points of {what}"):
            raise TooFaulty(f"{what} has no points")
        _TUNNELS.read(table.get("tunnels", []), f"the tunnels of {what}")
        self.table = table
        self.points: list[Handle] = table["points"]
        self.chain = read_names(table.get("chain", []), f"the chain of {what}")
        self.start = _DISTANCE.read(table["start"], f"the start of {what}") if "start" in table else None
        self.balls = WHOLE.read(table.get("balls", 0), f"the balls of {what}")

    @property
    def places(self) -> tuple[Point, ...]:
        """Where its points are now."""
        return tuple((float(x), float(y)) for x, y in self.points)

    @property
    def curve(self) -> Curve:
        """The curve that the rules use."""
        return curve_through(self.places)

    @property
    def tunnels(self) -> list[list[float]]:
        """Where each begins and ends."""
        tunnels: list[list[float]] = self.table.get("tunnels", [])
        return tunnels

    def string(self) -> list[ShownBall]:
        """The scripted balls that are on the path, lead first."""
        lead = _TAIL_SHOWN_AT + BALL * (len(self.chain) - 1) if self.start is None else self.start
        balls = (ShownBall(name, lead - BALL * index) for index, name in enumerate(self.chain[:_MOST_BALLS_SHOWN]))
        return [ball for ball in balls if ball.along >= 0]

    def seconds_to_lose(self, rules: linx.Rules, speed: float) -> float:
        """How long the string takes to reach the end, if nobody shoots."""
        if self.start is not None:
            return max(0, self.curve.length - self.start) / speed
        rush = min(rules.rush, self.balls or len(self.chain)) * BALL
        rolled = self.curve.length - (rush - BALL)
        return rush / rules.rush_speed + max(0, rolled) / speed

    def script(self, along: float, name: str | None) -> None:
        """Changes the ball at a place, or else adds one at the tail. None takes the ball out."""
        hits = (index for index, ball in enumerate(self.string()) if abs(ball.along - along) <= BALL / 2)
        index = next(hits, len(self.chain))
        chain = self.chain.copy()
        chain[index : index + 1] = [] if name is None else [name]
        if chain != self.chain:
            self.chain = chain
            self.table["chain"] = " ".join(word.strip() for word in chain)

    def add_tunnel(self, along: float) -> None:
        """Roofs a short stretch over."""
        self.table["tunnels"] = [*self.tunnels, [round(along), round(along) + _NEW_TUNNEL]]

    def stretch_last_tunnel(self, start: float, end: float) -> None:
        """Has the newest tunnel run between two places, if they are far enough apart to be meant."""
        if abs(end - start) > _TUNNEL_GRIP:
            self.tunnels[-1] = sorted((round(start), round(end)))

    def remove_tunnels(self, along: float) -> None:
        """Takes away those over a place."""
        kept = [[start, end] for start, end in self.tunnels if not start - _TUNNEL_GRIP <= along <= end + _TUNNEL_GRIP]
        if kept != self.tunnels:
            self.table["tunnels"] = kept


class OnPath(NamedTuple):
    """The place on a path that is nearest to a point."""

    path: Path
    along: float
    away: float


def nearest_place(paths: Iterable[Path], at: Point) -> OnPath | None:
    """The nearest place on these paths, unless none of them has a length."""
    at_x, at_y = at
    nearest = None
    for path in paths:
        curve = path.curve
        spans = pairwise([*curve.marks, curve.length])
        for (start, end), (x, y, across, down) in zip(spans, curve.pieces, strict=True):
            onward = min(end - start, max(0.0, (at_x - x) * across + (at_y - y) * down))
            away = dist((x + across * onward, y + down * onward), at)
            if nearest is None or away < nearest.away:
                nearest = OnPath(path, start + onward, away)
    return nearest


class Deflector:
    """A fixed bar. Its table is the draft's own."""

    def __init__(self, table: dict[str, Any], what: str) -> None:
        self.table = table
        self.at = _POINT.read(table.get("at"), f"the middle of {what}")
        self.degrees = NUMBER.read(table.get("degrees", 0), f"the degrees of {what}")

    def aim_at(self, at: Point) -> None:
        """Turns it to lie towards a point."""
        x, y = at
        own_x, own_y = self.at
        self.degrees = round(degrees(atan2(y - own_y, x - own_x)) % 180)
        self.table["degrees"] = self.degrees


class StandingProp:
    """A prop. Its table is the draft's own."""

    def __init__(self, table: dict[str, Any], what: str) -> None:
        _POINT.read(table.get("at"), f"the middle of {what}")
        self.table = table
        self.at: Handle = table["at"]
        self.kind = _NAME.read(table.get("kind"), f"the kind of {what}")


def _rail_points(rail: object) -> list[Handle]:
    if rail is None:
        return []
    if not isinstance(rail, dict):
        raise TooFaulty("the rail must be a table")
    _POINTS.read(rail.get("points"), "the points of the rail")
    points: list[Handle] = rail["points"]
    return points


class LinxBoard(Board):
    """The field, in the units that the rules use."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        _POINT.read(self.draft.get("shooter"), "the shooter's place")
        self.shooter: Handle = self.draft["shooter"]
        self.speed = NUMBER.read(self.draft.get("speed", 0), "speed")
        paths = read_tables(self.draft.get("paths", []), "paths")
        self.paths = [Path(table, f"path {number}") for number, table in enumerate(paths)]
        bars = read_tables(self.draft.get("fixed_deflectors", []), "fixed deflectors")
        self.deflectors = [Deflector(table, f"fixed deflector {number}") for number, table in enumerate(bars)]
        props = read_tables(self.draft.get("props", []), "props")
        self.props = [StandingProp(table, f"prop {number}") for number, table in enumerate(props)]
        self.rail = _rail_points(self.draft.get("rail"))
        self.held: Handle | None = None
        """What is being dragged."""

    def add_path(self) -> None:
        """Adds a path across the top of the field."""
        table = {"points": [list(point) for point in _NEW_PATH_POINTS], "balls": _NEW_PATH_BALLS}
        self._set_paths([*self.paths, Path(table, "the new path")])

    def point_near(self, at: Point, reach: float) -> Handle | None:
        """The nearest point of any path, if it is within reach."""
        points = (point for path in self.paths for point in path.points)
        nearest = min(points, key=lambda point: dist(point, at), default=None)
        return nearest if nearest and dist(nearest, at) < reach else None

    def add_point(self, at: Point) -> Handle | None:
        """Adds a point to the path that it lies on, or else to the end of the path that ends nearest."""
        if not self.paths:
            return None
        point = _rounded(at)
        place = nearest_place(self.paths, at)
        if place and place.away < BALL:
            distances = [distance_to_segment(at, start, end) for start, end in pairwise(place.path.places)]
            place.path.points.insert(distances.index(min(distances)) + 1, point)
        else:
            min(self.paths, key=lambda path: dist(path.points[-1], at)).points.append(point)
        return point

    def remove_point(self, point: Handle) -> None:
        """A path that is left with one point goes too, unless it is the only path."""
        path = next(path for path in self.paths if any(other is point for other in path.points))
        if len(path.points) > 2:
            path.points[:] = [other for other in path.points if other is not point]
        elif len(self.paths) > 1:
            self._set_paths([other for other in self.paths if other is not path])

    def move(self, handle: Handle, to: Point) -> None:
        """Moves a point, a prop or the shooter, as far as it may go."""
        is_of_a_path = any(handle is point for path in self.paths for point in path.points)
        spill = _SPILL if is_of_a_path else 0
        x, y = to
        handle[:] = _rounded((min(WIDTH + spill, max(-spill, x)), min(HEIGHT + spill, max(-spill, y))))

    def prop_at(self, at: Point) -> StandingProp | None:
        """The prop under a point."""
        nearest = min(self.props, key=lambda prop: dist(prop.at, at), default=None)
        return nearest if nearest and dist(nearest.at, at) < _PROP_GRIP else None

    def add_prop(self, kind: str, at: Point) -> StandingProp:
        """Stands one on the field."""
        prop = StandingProp({"kind": kind, "at": _rounded(at)}, "the new prop")
        self.move(prop.at, at)
        self._set_props([*self.props, prop])
        return prop

    def remove_prop(self, prop: StandingProp) -> None:
        """Takes one away."""
        self._set_props([other for other in self.props if other is not prop])

    def add_rail_point(self, at: Point) -> Handle:
        """Lengthens the rail at its nearer end. A new rail runs from the shooter, which faces up."""
        point = _rounded(at)
        if not self.rail:
            self.rail = [list(self.shooter), point]
            self.draft["rail"] = {"points": self.rail, "degrees": _STRAIGHT_UP}
        elif dist(self.rail[0], at) < dist(self.rail[-1], at):
            self.rail.insert(0, point)
        else:
            self.rail.append(point)
        self.move(point, at)
        return point

    def remove_rail_point(self, point: Handle) -> None:
        """A rail that is left with one point goes too."""
        self.rail[:] = [other for other in self.rail if other is not point]
        if len(self.rail) < 2:
            self.rail = []
            del self.draft["rail"]

    def deflector_at(self, at: Point) -> Deflector | None:
        """The deflector under a point."""
        return next((bar for bar in self.deflectors if dist(bar.at, at) < _DEFLECTOR_GRIP), None)

    def add_deflector(self, at: Point) -> Deflector:
        """Puts down a level one."""
        bar = Deflector({"at": _rounded(at), "degrees": 0}, "the new deflector")
        self._set_deflectors([*self.deflectors, bar])
        return bar

    def remove_deflector(self, bar: Deflector) -> None:
        """Takes one away."""
        self._set_deflectors([other for other in self.deflectors if other is not bar])

    def _set_paths(self, paths: list[Path]) -> None:
        self.paths = paths
        self.draft["paths"] = [path.table for path in paths]

    def _set_props(self, props: list[StandingProp]) -> None:
        self.props = props
        self.draft["props"] = [prop.table for prop in props]

    def _set_deflectors(self, deflectors: list[Deflector]) -> None:
        self.deflectors = deflectors
        self.draft["fixed_deflectors"] = [bar.table for bar in deflectors]
