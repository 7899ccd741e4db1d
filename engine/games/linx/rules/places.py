"""Places in Linx, as selectors see them: counted along the string, and measured on the field."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, takewhile

from engine.core.grids import OPPOSITE, SIDES, STEPS
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.checks import is_on_field
from engine.games.linx.rules.curve import Point, distance
from engine.games.linx.rules.state import State
from engine.rules.geometry import Geometry
from schemas.linx import BALL, HEIGHT, WIDTH
from schemas.linx_language import HOMEWARD, LANGUAGE, ONWARD

SAME_PLACE = 1e-4
SIGNS = {ONWARD: 1, HOMEWARD: -1}
"""What a step in each direction does to a place on a path."""

_OPPOSITES = {**OPPOSITE, ONWARD: HOMEWARD, HOMEWARD: ONWARD}
_COMPASS = tuple(SIDES)
_OTHER_PATH = 1_000_000
"""How many steps it is from one path to another: more than any selector can ask for."""
_DIGITS = 6
_LINE_PITCH = BALL / 2
"""A line across the field is looked at this finely, so that it slips between no two balls."""
_NEXT_BALL_DROP = BALL / 2


@dataclass(frozen=True, slots=True)
class OnPath:
    """A place on a path."""

    path: int
    along: float


@dataclass(frozen=True, slots=True)
class Spot:
    """A place on the field."""

    x: float
    y: float

    @classmethod
    def within_field(cls, x: float, y: float) -> "Spot":
        """The spot on the field that is nearest to a point."""
        return cls(min(WIDTH, max(0.0, x)), min(HEIGHT, max(0.0, y)))


@dataclass(frozen=True, slots=True)
class InFlight:
    """Where a shot is, and its heading."""

    ball: int
    at: Point
    heading: Point


@dataclass(frozen=True, slots=True)
class InShooter:
    """The place of the loaded ball, 0, or of the next."""

    index: int


Place = OnPath | Spot | InFlight | InShooter


class StringGeometry(Geometry):
    """A path's places are those of its balls, and others a ball apart where it is bare."""

    sides = LANGUAGE.directions

    def __init__(self, board: Board, state: State, charge: Callable[[int], None]) -> None:
        self._board = board
        self._state = state
        self._charge = charge
        """Told how many things a search looks through."""

    def on_field(self, place: Place) -> Point:
        """Where a place is, in units."""
        match place:
            case OnPath():
                return self._board.point(place.path, place.along)
            case Spot():
                return place.x, place.y
            case InFlight():
                return place.at
            case InShooter():
                x, y = self._board.shooter_at(self._state)
                return x, y + _NEXT_BALL_DROP * place.index

    def on_a_path(self, point: Point, reach: float) -> OnPath | None:
        """The nearest place on any path, if it is within reach of a point."""
        places = [self.nearest_on(path, point) for path in range(len(self._board.curves))]
        nearest = min(places, key=lambda place: distance(self.on_field(place), point))
        return nearest if distance(self.on_field(nearest), point) <= reach else None

    def nearest_on(self, path: int, point: Point) -> OnPath:
        """The place on one path that is nearest to a point."""
        curve = self._board.curves[path]
        self._charge(len(curve.pieces))
        return OnPath(path, curve.nearest(point))

    def as_far_as(self, place: Place, direction: str, length: float) -> Spot | None:
        """Where a straight way across the field ends, if there is one. It goes no further than the edge."""
        if (heading := _heading(place, direction)) is None:
            return None
        x, y = self.on_field(place)
        dx, dy = heading
        return Spot.within_field(x + dx * length, y + dy * length)

    def places(self) -> Iterator[Place]:
        for path in range(len(self._state.tracks)):
            yield from self._places_of(path)
        yield from (Spot(prop.x, prop.y) for prop in self._state.props)

    def near(self, place: Place, reach: float) -> list[Place]:
        state = self._state
        middle = self.on_field(place)
        loose = [Spot(shot.x, shot.y) for shot in state.shots]
        places = [*self.places(), *loose, Spot(*self._board.shooter_at(state))]
        # No way along a path is shorter than the straight line, so this holds all within so many steps too.
        return [other for other in places if distance(middle, self.on_field(other)) <= reach * BALL + SAME_PLACE]

    def step(self, place: Place, direction: str) -> Place | None:
        if isinstance(place, OnPath):
            sign = SIGNS.get(direction)
            return self._shifted(place, sign * BALL, snap=SAME_PLACE) if sign else None
        heading = _heading(place, direction)
        return None if heading is None else _spot_off(self.on_field(place), heading, BALL)

    def offset(self, place: Place, down: float, across: float) -> Place | None:
        if isinstance(place, OnPath):
            return None if down else self._shifted(place, across * BALL, snap=BALL / 2)
        return _spot_off(self.on_field(place), (across, down), BALL)

    def ray(self, place: Place, direction: str) -> Iterator[Place]:
        if isinstance(place, OnPath) and (sign := SIGNS.get(direction)):
            ahead = [other for other in self._places_of(place.path) if sign * (other.along - place.along) > SAME_PLACE]
            return iter(sorted(ahead, key=lambda other: sign * other.along))
        heading = _heading(place, direction)
        if heading is None:
            return iter(())
        spots = (_spot_off(self.on_field(place), heading, _LINE_PITCH * number) for number in count(1))
        return filter(None, takewhile(bool, spots))

    def row(self, place: Place) -> Iterator[Place]:
        if isinstance(place, OnPath):
            return self._places_of(place.path)
        _, y = self.on_field(place)
        return (Spot(x, y) for x in range(0, WIDTH + 1, int(_LINE_PITCH)))

    def column(self, place: Place) -> Iterator[Place]:
        x, _ = self.on_field(place)
        return (Spot(x, y) for y in range(0, HEIGHT + 1, int(_LINE_PITCH)))

    def turned(self, direction: str, way: str) -> str:
        if way == "back":
            return _OPPOSITES.get(direction, direction)
        if way == "forward" or direction not in _COMPASS:
            return direction
        clockwise = 1 if way == "right" else -1
        return _COMPASS[(_COMPASS.index(direction) + clockwise) % len(_COMPASS)]

    def steps_between(self, start: Place, end: Place) -> float:
        if isinstance(start, OnPath) and isinstance(end, OnPath):
            return round(abs(start.along - end.along) / BALL, _DIGITS) if start.path == end.path else _OTHER_PATH
        return round(distance(self.on_field(start), self.on_field(end)) / BALL, _DIGITS)

    def point(self, place: Place) -> Point:
        x, y = self.on_field(place)
        return x / BALL, y / BALL

    def place_at(self, point: Point) -> Place:
        for index in range(len(self._state.held)):
            if self.point(InShooter(index)) == point:
                return InShooter(index)
        across, down = point
        spot = Spot(across * BALL, down * BALL)
        on_path = self.on_a_path((spot.x, spot.y), reach=SAME_PLACE)
        return (on_path and self._shifted(on_path, 0, snap=BALL / 2)) or spot

    def row_and_column(self, place: Place) -> tuple[float, float]:
        if isinstance(place, OnPath):
            return place.path, round(place.along / BALL, _DIGITS)
        across, down = self.point(place)
        return round(down, _DIGITS), round(across, _DIGITS)

    def _shifted(self, place: OnPath, by: float, *, snap: float) -> OnPath | None:
        """The place so much further on or, if a ball is within `snap` of that, the ball's own."""
        along = place.along + by
        if found := self._state.tracks[place.path].near(along, snap):
            section, index = found
            return OnPath(place.path, section.place(index))
        return OnPath(place.path, along) if 0 <= along < self._board.curves[place.path].length else None

    def _places_of(self, path: int) -> Iterator[OnPath]:
        """From the end towards home."""
        edge = self._board.curves[path].length
        self._charge(int(edge // BALL))
        for section in self._state.tracks[path].sections:
            bare = max(0, int((edge - section.front + SAME_PLACE) // BALL) - 1)
            yield from (OnPath(path, section.place(index)) for index in range(-bare, section.entered))
            edge = section.back
        yield from (OnPath(path, edge - BALL * number) for number in range(1, int(edge // BALL) + 1))


def compass_of(heading: Point) -> str:
    """The point of the compass that is nearest to a heading."""
    dx, dy = heading
    return max(_COMPASS, key=lambda name: STEPS[name].across * dx + STEPS[name].down * dy)


def _heading(place: Place, direction: str) -> Point | None:
    if direction in _COMPASS:
        return STEPS[direction].across, STEPS[direction].down
    if isinstance(place, InFlight) and (sign := SIGNS.get(direction)):
        dx, dy = place.heading
        return sign * dx, sign * dy
    return None


def _spot_off(start: Point, heading: Point, length: float) -> Spot | None:
    x, y = start
    dx, dy = heading
    end = (x + dx * length, y + dy * length)
    return Spot(*end) if is_on_field(end) else None
