"""A level of Linx: its paths, the shooter and its rail, deflectors and props."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from math import atan2, degrees, dist
from typing import Any, ClassVar, NamedTuple

from editor.model.boards.board import Board, Point
from editor.model.boards.linx_paths import POINTS, Handle, Path, nearest_place
from editor.model.boards.reading import NUMBER, Reader, TooFaulty, read_tables
from editor.model.boards.reorienting import Reorientation
from editor.model.subject import Subject
from engine.games.linx.rules.curve import distance_to_segment
from schemas import linx
from schemas.base import fold
from schemas.linx import BALL, HEIGHT, WIDTH

PATHS = "paths"
THINGS = "things"
FIELD: tuple[Point, Point] = (0, 0), (WIDTH, HEIGHT)

_SPILL = 40
"""How far off the field a path may be dragged, so that balls can roll in from its edge."""
_SHOOTER_GRIP = 60
_DEFLECTOR_GRIP = 45
_PROP_GRIP = 30
_STRAIGHT_UP = -90
_NEW_PATH_POINTS = ((100, 120), (640, 160), (1180, 120))
_NEW_PATH_BALLS = 40

_POINT = Reader[Point](linx.Point, "a place on or near the field, such as [640, 360]")
_NAME = Reader[str](str, "a name in quotes")


class Grip(NamedTuple):
    """Names something that can be dragged, in a way that outlasts an edit."""

    of: str
    """`path`, `rail`, `prop`, `deflector` or `shooter`."""
    number: int = 0
    point: int = 0

    @property
    def layer(self) -> str:
        """The layer that it is in."""
        return PATHS if self.of == "path" else THINGS


def rounded(at: Point) -> Handle:
    """A place as it is written."""
    x, y = at
    return [round(x), round(y)]


class Deflector:
    """A fixed bar. Its table is the draft's own."""

    def __init__(self, table: dict[str, Any], what: str) -> None:
        _POINT.read(table.get("at"), f"the middle of {what}")
        self.table = table
        self.at: Handle = table["at"]
        self.degrees = NUMBER.read(table.get("degrees", 0), f"the degrees of {what}")

    def aim_at(self, at: Point) -> None:
        """Turns it to lie towards a point."""
        x, y = at
        own_x, own_y = self.at
        self.turn_to(degrees(atan2(y - own_y, x - own_x)))

    def turn_to(self, heading: float) -> None:
        """Turns it to lie along a heading, in degrees."""
        self.degrees = round(heading % 180)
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
    POINTS.read(rail.get("points"), "the points of the rail")
    points: list[Handle] = rail["points"]
    return points


class LinxBoard(Board):
    """The field, in the units that the rules use."""

    layers: ClassVar = {PATHS: "Paths", THINGS: "Things"}

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        _POINT.read(self.draft.get("shooter"), "the shooter's place")
        self.shooter: Handle = self.draft["shooter"]
        self.speed = NUMBER.read(self.draft.get("speed", 0), "speed")
        paths = read_tables(self.draft.get("paths", []), "paths")
        self.paths = [Path(table, f"path {number + 1}") for number, table in enumerate(paths)]
        bars = read_tables(self.draft.get("fixed_deflectors", []), "fixed deflectors")
        self.deflectors = [Deflector(table, f"fixed deflector {number + 1}") for number, table in enumerate(bars)]
        props = read_tables(self.draft.get("props", []), "props")
        self.props = [StandingProp(table, f"prop {number + 1}") for number, table in enumerate(props)]
        self.rail = _rail_points(self.draft.get("rail"))

    def extent(self) -> Point:
        return WIDTH, HEIGHT

    def grips(self) -> Iterator[tuple[Grip, Handle]]:
        """All that can be dragged."""
        for number, path in enumerate(self.paths):
            yield from ((Grip("path", number, index), point) for index, point in enumerate(path.points))
        yield from ((Grip("rail", point=index), point) for index, point in enumerate(self.rail))
        yield from ((Grip("prop", number), prop.at) for number, prop in enumerate(self.props))
        yield from ((Grip("deflector", number), bar.at) for number, bar in enumerate(self.deflectors))
        yield Grip("shooter"), self.shooter

    def has(self, grip: Grip) -> bool:
        """Whether what a grip names is still there."""
        if grip.of == "path" and grip.number >= len(self.paths):
            return False
        handles, index = self._handles_like(grip)
        return index < len(handles)

    def place(self, grip: Grip) -> Point:
        """Where something is."""
        handles, index = self._handles_like(grip)
        x, y = handles[index]
        return x, y

    def grip_near(self, at: Point, reach: float, among: Collection[str]) -> Grip | None:
        """What is under a point. A point of a path or of the rail must be within reach, and comes before the rest."""
        reaches = {"prop": _PROP_GRIP, "deflector": _DEFLECTOR_GRIP, "shooter": _SHOOTER_GRIP}
        near = [
            (grip.of in reaches, away, grip)
            for grip, handle in self.grips()
            if grip.of in among and (away := dist(handle, at)) < reaches.get(grip.of, reach)
        ]
        return min(near)[-1] if near else None

    def move(self, grip: Grip, to: Point) -> None:
        """Moves something, as far as it may go."""
        spill = _SPILL if grip.of == "path" else 0
        x, y = to
        handles, index = self._handles_like(grip)
        handles[index][:] = rounded((min(WIDTH + spill, max(-spill, x)), min(HEIGHT + spill, max(-spill, y))))

    def remove(self, grips: Collection[Grip]) -> None:
        """A path or a rail that is left with one point goes too. The shooter stays, and so does the last path."""
        paths = []
        for number, path in enumerate(self.paths):
            kept = [point for index, point in enumerate(path.points) if Grip("path", number, index) not in grips]
            if len(kept) >= min(2, len(path.points)):
                path.points[:] = kept
                paths.append(path)
        self.paths = paths or self.paths[:1]
        self.props = [prop for number, prop in enumerate(self.props) if Grip("prop", number) not in grips]
        self.deflectors = [bar for number, bar in enumerate(self.deflectors) if Grip("deflector", number) not in grips]
        self.rail[:] = [point for index, point in enumerate(self.rail) if Grip("rail", point=index) not in grips]
        if len(self.rail) < 2:
            self.rail = []
            self.draft.pop("rail", None)
        self._store_lists()

    def add_path(self, places: Sequence[Point] = _NEW_PATH_POINTS, like: dict[str, Any] | None = None) -> list[Grip]:
        """Adds a path, with a string of its own or with the keys of another."""
        table = {"points": [], **(like or {"balls": _NEW_PATH_BALLS})}
        table["points"] = [rounded(place) for place in places]
        self.paths.append(Path(table, "the new path"))
        self._store_lists()
        return [Grip("path", len(self.paths) - 1, index) for index in range(len(places))]

    def start_from(self, places: Sequence[Point], shooter: Point) -> None:
        """Puts one path in place of all. It keeps the first one's string, but not its tunnels and bridges."""
        string = {
            key: value for path in self.paths[:1] for key, value in path.table.items() if key in ("balls", "chain")
        }
        self.paths = []
        self.add_path(places, like=string)
        self.move(Grip("shooter"), shooter)

    def add_point(self, at: Point) -> Grip | None:
        """Adds a point to the path that it lies on, or else to the end of the path that ends nearest."""
        if not self.paths:
            return None
        place = nearest_place(self.paths, at)
        if place and place.away < BALL:
            path = place.path
            distances = [distance_to_segment(at, start, end) for start, end in pairwise(path.places)]
            index = distances.index(min(distances)) + 1
        else:
            path = min(self.paths, key=lambda path: dist(path.points[-1], at))
            index = len(path.points)
        path.points.insert(index, rounded(at))
        return Grip("path", self.paths.index(path), index)

    def add_prop(self, kind: str, at: Point) -> Grip:
        """Stands one on the field."""
        self.props.append(StandingProp({"kind": kind, "at": rounded(at)}, "the new prop"))
        self._store_lists()
        grip = Grip("prop", len(self.props) - 1)
        self.move(grip, at)
        return grip

    def change_props(self, kind: str, *, into: str) -> None:
        """Makes all those of one kind another."""
        for prop in self.props:
            if fold(prop.kind) == fold(kind):
                prop.kind = into
                prop.table["kind"] = into

    def add_deflector(self, at: Point, heading: float = 0) -> Grip:
        """Puts one down."""
        self.deflectors.append(Deflector({"at": rounded(at), "degrees": round(heading % 180)}, "the new deflector"))
        self._store_lists()
        return Grip("deflector", len(self.deflectors) - 1)

    def add_rail_point(self, at: Point) -> Grip:
        """Lengthens the rail at its nearer end. A new rail runs from the shooter, which faces up."""
        if not self.rail:
            self.rail = [list(self.shooter)]
            self.draft["rail"] = {"points": self.rail, "degrees": _STRAIGHT_UP}
        is_at_the_start = dist(self.rail[0], at) < dist(self.rail[-1], at)
        grip = Grip("rail", point=0 if is_at_the_start else len(self.rail))
        self.rail.insert(grip.point, rounded(at))
        self.move(grip, at)
        return grip

    def reorient_shooter(self, how: Reorientation) -> None:
        """Mirrors or turns the one way that the shooter faces on its rail, if it has one."""
        if self.rail and "degrees" in self.draft["rail"]:
            heading = NUMBER.read(self.draft["rail"]["degrees"], "the degrees of the rail")
            self.draft["rail"]["degrees"] = round(how.of_heading(heading))

    def _handles_like(self, grip: Grip) -> tuple[list[Handle], int]:
        """The list that a grip's handle is in, and its place there."""
        match grip.of:
            case "path":
                return self.paths[grip.number].points, grip.point
            case "rail":
                return self.rail, grip.point
            case "prop":
                return [prop.at for prop in self.props], grip.number
            case "deflector":
                return [bar.at for bar in self.deflectors], grip.number
        return [self.shooter], 0

    def _store_lists(self) -> None:
        lists = {
            "paths": [path.table for path in self.paths],
            "props": [prop.table for prop in self.props],
            "fixed_deflectors": [bar.table for bar in self.deflectors],
        }
        self.draft |= {key: tables for key, tables in lists.items() if tables or key in self.draft}
