"""Linx's tools: points, tunnels, deflectors, the rail, props, and the balls of a scripted string."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist

from editor.model.boards.board import Point
from editor.model.boards.linx import Deflector, Handle, LinxBoard, OnPath, nearest_place
from editor.model.subject import Subject
from editor.tools.tool import EVERYTHING, NOTHING, Changed, Gesture, Press, Tool
from schemas import linx

_POINT_GRIP = 14
"""How near a click must be to a point, in pixels."""
_SHOOTER_GRIP = 60
_LEAST_LEVER = 20
"""Nearer than this to a deflector's middle, the pointer says too little about its angle."""


class PointTool(Tool[LinxBoard]):
    """Moves, adds and removes points, and moves the shooter."""

    def begin(self, board: LinxBoard, press: Press) -> Gesture:
        handle = board.point_near(press.at, _POINT_GRIP * press.pixel)
        if handle and press.erasing:
            board.remove_point(handle)
            return Gesture()
        if handle is None and dist(board.shooter, press.at) < _SHOOTER_GRIP:
            handle = board.shooter
        elif handle is None and not press.erasing:
            handle = board.add_point(press.at)
        return Dragging(board, handle) if handle else Gesture()


class Dragging(Gesture):
    """A point, a prop or the shooter follows the pointer."""

    def __init__(self, board: LinxBoard, handle: Handle) -> None:
        self._board = board
        self._handle = handle

    def start(self) -> Changed:
        self._board.held = self._handle
        return EVERYTHING

    def drag(self, to: Point) -> Changed:
        self._board.move(self._handle, to)
        return EVERYTHING

    def finish(self) -> None:
        self._board.held = None


class TunnelTool(Tool[LinxBoard]):
    """Adds and removes tunnels."""

    def begin(self, board: LinxBoard, press: Press) -> Gesture:
        place = nearest_place(board.paths, press.at)
        if place is None:
            return Gesture()
        if press.erasing:
            place.path.remove_tunnels(place.along)
            return Gesture()
        place.path.add_tunnel(place.along)
        return Roofing(place)


class Roofing(Gesture):
    """The new tunnel's far end follows the pointer."""

    def __init__(self, start: OnPath) -> None:
        self._start = start

    def drag(self, to: Point) -> Changed:
        if end := nearest_place([self._start.path], to):
            end.path.stretch_last_tunnel(self._start.along, end.along)
        return EVERYTHING


class DeflectorTool(Tool[LinxBoard]):
    """Adds, turns and removes fixed deflectors."""

    def begin(self, board: LinxBoard, press: Press) -> Gesture:
        bar = board.deflector_at(press.at)
        if not press.erasing:
            return Turning(bar or board.add_deflector(press.at))
        if bar:
            board.remove_deflector(bar)
        return Gesture()


class Turning(Gesture):
    """A deflector lies towards the pointer."""

    def __init__(self, bar: Deflector) -> None:
        self._bar = bar

    def drag(self, to: Point) -> Changed:
        if dist(self._bar.at, to) <= _LEAST_LEVER:
            return NOTHING
        self._bar.aim_at(to)
        return EVERYTHING


@dataclass(frozen=True, kw_only=True)
class BallTool(Tool[LinxBoard]):
    """Puts one kind of ball into a scripted string."""

    name: str

    def begin(self, board: LinxBoard, press: Press) -> Gesture:
        if place := nearest_place(board.paths, press.at):
            place.path.script(place.along, None if press.erasing else self.name)
        return Gesture()


class RailTool(Tool[LinxBoard]):
    """Moves, adds and removes the points of the shooter's rail."""

    def begin(self, board: LinxBoard, press: Press) -> Gesture:
        grip = _POINT_GRIP * press.pixel
        point = next((point for point in board.rail if dist(point, press.at) < grip), None)
        if not press.erasing:
            return Dragging(board, point or board.add_rail_point(press.at))
        if point:
            board.remove_rail_point(point)
        return Gesture()


@dataclass(frozen=True, kw_only=True)
class PropTool(Tool[LinxBoard]):
    """Puts down one kind of prop, and moves and removes any."""

    name: str

    def begin(self, board: LinxBoard, press: Press) -> Gesture:
        prop = board.prop_at(press.at)
        if not press.erasing:
            return Dragging(board, (prop or board.add_prop(self.name, press.at)).at)
        if prop:
            board.remove_prop(prop)
        return Gesture()


def _ball_tool(name: str, ball: linx.Colour | linx.Special, tint: str = "") -> BallTool:
    words = f"{ball.title}: click a path to add it at the tail of the string, or a ball to change it."
    return BallTool(id=f"ball {name}", label=ball.title, help=words, art=ball.art, tint=tint, name=name)


def linx_tools(subject: Subject) -> Iterator[Tool[LinxBoard]]:
    """The palette of a level."""
    yield PointTool(
        id="points",
        label="Points",
        help="Drag a point or the shooter. Click on the path to add one, or off it to extend it. Right-click: delete.",
    )
    yield TunnelTool(
        id="tunnel", label="Tunnel", help="Drag along a path to roof it over. Right-click removes a tunnel."
    )
    yield DeflectorTool(
        id="deflector",
        label="Deflector",
        help="Press to put down a fixed deflector, and drag to turn it. Right-click removes one.",
    )
    yield RailTool(
        id="rail",
        label="Rail",
        help="Click to lay a rail from the shooter, or to lengthen it. Drag its points. Right-click removes one.",
    )
    for name in subject.names("colour"):
        if colour := subject.lookup(linx.Colour, name):
            yield _ball_tool(name, colour, colour.tint)
    for name in subject.names("special"):
        if special := subject.lookup(linx.Special, name):
            yield _ball_tool(name, special)
    for name in subject.names("prop"):
        if prop := subject.lookup(linx.Prop, name):
            words = f"{prop.title}: click to put one down, or drag one. Right-click removes it."
            yield PropTool(id=f"prop {name}", label=prop.title, help=words, art=prop.art, tint=prop.tint, name=name)
