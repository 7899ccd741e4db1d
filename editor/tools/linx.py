"""Linx's palette: points, tunnels, deflectors, the rail, props, and the balls of a scripted string."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import dist

from editor.model.boards.board import Point
from editor.model.boards.linx import PATHS, THINGS, LinxBoard
from editor.model.boards.linx_paths import nearest_place
from editor.model.boards.reorienting import bounds_of
from editor.model.subject import Subject
from editor.tools.brush import Brush
from editor.tools.gestures import Gesture, Outline, Press, Stretching, box_round, points_between
from editor.tools.kit import Kit
from editor.tools.linx_gestures import Dragging, Roofing, Turning, grip_under, mirrored, snapped, twins_of, with_twins
from schemas import linx
from schemas.base import fold
from schemas.linx import BALL

_SHORTEST_DRAWN = 3 * BALL
"""A line or a rectangle that is shorter than this was a slip."""
_CORNER_SHARE = 0.2
_PROP_SPACING = 1.5 * BALL


def _straight(start: Point, end: Point) -> Outline:
    return [start, end]


def _box(start: Point, end: Point) -> Outline:
    return box_round([start, end])


def _round_a_box(start: Point, end: Point) -> Outline:
    """Three sides and a half, with the corners cut so that the curve does not overshoot them."""
    (left, top), (right, bottom) = bounds_of([start, end])
    cut = _CORNER_SHARE * min(right - left, bottom - top)
    return [
        *((left, bottom), (left, top + cut), (left + cut, top), (right - cut, top)),
        *((right, top + cut), (right, bottom - cut), (right - cut, bottom), ((left + right) / 2, bottom)),
    ]


def _drawing_out(
    press: Press, kit: Kit, *, shape: Callable[[Point, Point], Outline], lay: Callable[[Outline], object]
) -> Gesture:
    """A shape is drawn out, and laid with its twins."""

    def outlines(start: Point, end: Point) -> list[Outline]:
        drawn = shape(snapped(start, kit), snapped(end, kit))
        return [[mirrored(place, mirrors) for place in drawn] for mirrors in [(), *kit.twins()]]

    def finish(start: Point, end: Point) -> None:
        for outline in outlines(start, end) if dist(start, end) >= _SHORTEST_DRAWN else ():
            lay(outline)

    return Stretching(press.at, outlines=outlines, finish=finish)


def _removing(board: LinxBoard, press: Press, kit: Kit, sort: str) -> Gesture:
    if grip := grip_under(board, press, sort):
        board.remove({grip, *twins_of(board, grip, kit)})
    return Gesture()


class PointBrush(Brush[LinxBoard]):
    """Moves, adds and removes points, and moves the shooter. A line or a rectangle is a new path."""

    def stroke(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        if press.erasing:
            return _removing(board, press, kit, "path")
        grip = grip_under(board, press, "path", "shooter") or board.add_point(snapped(press.at, kit))
        return Dragging(board, grip, kit) if grip else Gesture()

    def line(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        if press.erasing:
            return self.stroke(board, press, kit)
        return _drawing_out(press, kit, shape=_straight, lay=board.add_path)

    def rectangle(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        if press.erasing:
            return self.stroke(board, press, kit)
        return _drawing_out(press, kit, shape=_round_a_box, lay=board.add_path)

    def is_at(self, board: LinxBoard, press: Press) -> bool:
        return grip_under(board, press, "path") is not None


class TunnelBrush(Brush[LinxBoard]):
    """Adds and removes tunnels."""

    def stroke(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        place = nearest_place(board.paths, press.at)
        if place is None:
            return Gesture()
        if press.erasing:
            place.path.remove_tunnels(place.along)
            return Gesture()
        place.path.add_tunnel(place.along)
        return Roofing(place)

    def is_at(self, board: LinxBoard, press: Press) -> bool:
        place = nearest_place(board.paths, press.at)
        return place is not None and place.away < BALL and place.path.has_tunnel_at(place.along)


class DeflectorBrush(Brush[LinxBoard]):
    """Adds, turns and removes fixed deflectors."""

    def stroke(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        if press.erasing:
            return _removing(board, press, kit, "deflector")
        if grip := grip_under(board, press, "deflector"):
            grips = {grip: (), **twins_of(board, grip, kit)}
        else:
            places = with_twins(snapped(press.at, kit), kit)
            grips = {board.add_deflector(place): mirrors for place, mirrors in places.items()}
        return Turning((board.deflectors[grip.number], mirrors) for grip, mirrors in grips.items())

    def is_at(self, board: LinxBoard, press: Press) -> bool:
        return grip_under(board, press, "deflector") is not None


class RailBrush(Brush[LinxBoard]):
    """Moves, adds and removes the points of the shooter's rail."""

    def stroke(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        if press.erasing:
            return _removing(board, press, kit, "rail")
        return Dragging(board, grip_under(board, press, "rail") or board.add_rail_point(snapped(press.at, kit)), kit)

    def is_at(self, board: LinxBoard, press: Press) -> bool:
        return grip_under(board, press, "rail") is not None


@dataclass(frozen=True, kw_only=True)
class BallBrush(Brush[LinxBoard]):
    """Puts one kind of ball into a scripted string."""

    name: str

    def stroke(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        if place := nearest_place(board.paths, press.at):
            place.path.script(place.along, None if press.erasing else self.name)
        return Gesture()

    def line(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        """Changes the balls from one to another."""

        def finish(start: Point, end: Point) -> None:
            first = nearest_place(board.paths, start)
            if first and (last := nearest_place([first.path], end)):
                low, high = sorted((first.along, last.along))
                balls = enumerate(first.path.string())
                between = [index for index, ball in balls if low - BALL / 2 <= ball.along <= high + BALL / 2]
                first.path.recolour(between, self.name)

        return Stretching(press.at, outlines=lambda *ends: [_straight(*ends)], finish=finish)

    def rectangle(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        """Changes the balls within it."""

        def finish(start: Point, end: Point) -> None:
            for path in board.paths:
                curve = path.curve
                balls = enumerate(path.string() if curve.length else [])
                path.recolour(
                    [index for index, ball in balls if within(curve.point(ball.along), start, end)], self.name
                )

        return Stretching(press.at, outlines=lambda *ends: [_box(*ends)], finish=finish)

    def fill(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        """Changes a run of balls of one kind."""
        if place := nearest_place(board.paths, press.at):
            chain = place.path.chain
            hit = place.path.ball_at(place.along)
            runs = [list(run) for _, run in groupby(range(len(chain)), key=lambda index: fold(chain[index]))]
            place.path.recolour(next((run for run in runs if hit in run), []), self.name)
        return Gesture()

    def is_at(self, board: LinxBoard, press: Press) -> bool:
        place = nearest_place(board.paths, press.at)
        if place is None or place.away > BALL / 2 or (hit := place.path.ball_at(place.along)) is None:
            return False
        return fold(place.path.chain[hit]) == fold(self.name)


@dataclass(frozen=True, kw_only=True)
class PropBrush(Brush[LinxBoard]):
    """Puts down one kind of prop, and moves and removes any."""

    name: str

    def stroke(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        if press.erasing:
            return _removing(board, press, kit, "prop")
        if (grip := grip_under(board, press, "prop")) is None:
            grip, *_ = [board.add_prop(self.name, place) for place in with_twins(snapped(press.at, kit), kit)]
        return Dragging(board, grip, kit)

    def line(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        return _drawing_out(press, kit, shape=_straight, lay=lambda outline: self._line_with_props(board, outline))

    def rectangle(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        return _drawing_out(press, kit, shape=_box, lay=lambda outline: self._line_with_props(board, outline))

    def fill(self, board: LinxBoard, press: Press, kit: Kit) -> Gesture:
        """Changes every prop of the kind that is clicked."""
        if grip := grip_under(board, press, "prop"):
            board.change_props(board.props[grip.number].kind, into=self.name)
        return Gesture()

    def is_at(self, board: LinxBoard, press: Press) -> bool:
        grip = grip_under(board, press, "prop")
        return grip is not None and fold(board.props[grip.number].kind) == fold(self.name)

    def _line_with_props(self, board: LinxBoard, corners: Sequence[Point]) -> None:
        places = [corners[0]]
        for start, end in pairwise(corners):
            places += points_between(start, end, _PROP_SPACING)
        for place in places:
            if all(dist(prop.at, place) > BALL / 2 for prop in board.props):
                board.add_prop(self.name, place)


def within(place: Sequence[float], start: Point, end: Point) -> bool:
    """Whether a place is in the box between two corners."""
    x, y = place
    start_x, start_y = start
    end_x, end_y = end
    return min(start_x, end_x) <= x <= max(start_x, end_x) and min(start_y, end_y) <= y <= max(start_y, end_y)


def _ball_brush(name: str, ball: linx.Colour | linx.Special, *, heading: str, tint: str = "") -> BallBrush:
    return BallBrush(
        id=f"ball {name}",
        layer=PATHS,
        heading=heading,
        label=ball.title,
        help=f"{ball.title}: click a path to add it at the tail of the string, or a ball to change it.",
        art=ball.art,
        tint=tint,
        name=name,
    )


def linx_brushes(subject: Subject) -> Iterator[Brush[LinxBoard]]:
    """The palette of a level."""
    words = "Drag a point or the shooter. Click on the path to add one, or off it to extend it. Right-click: delete."
    yield PointBrush(id="points", layer=PATHS, label="Points", help=words)
    words = "Drag along a path to roof it over. Right-click removes a tunnel."
    yield TunnelBrush(id="tunnel", layer=PATHS, label="Tunnel", help=words)
    words = "Press to put down a fixed deflector, and drag to turn it. Right-click removes one."
    yield DeflectorBrush(id="deflector", layer=THINGS, label="Deflector", help=words)
    words = "Click to lay a rail from the shooter, or to lengthen it. Drag its points. Right-click removes one."
    yield RailBrush(id="rail", layer=THINGS, label="Rail", help=words)
    for name in subject.names("colour"):
        if colour := subject.lookup(linx.Colour, name):
            yield _ball_brush(name, colour, heading="Balls", tint=colour.tint)
    for name in subject.names("special"):
        if special := subject.lookup(linx.Special, name):
            yield _ball_brush(name, special, heading="Specials")
    for name in subject.names("prop"):
        if prop := subject.lookup(linx.Prop, name):
            yield PropBrush(
                id=f"prop {name}",
                layer=THINGS,
                heading="Props",
                label=prop.title,
                help=f"{prop.title}: click to put one down, or drag one. Right-click removes it.",
                art=prop.art,
                tint=prop.tint,
                name=name,
            )
