"""Linx's canvas: paths and their points, tunnels, the shooter, its rail, deflectors, props and a scripted string."""

from math import atan2, radians
from typing import TypeVar

from editor.canvases.canvas import Canvas
from editor.canvases.pen import Pen
from editor.model.boards.board import Point
from editor.model.boards.linx import LinxBoard, Path, StandingProp
from editor.model.boards.reading import TooFaulty
from editor.model.subject import Subject
from editor.tools.linx import linx_tools
from editor.widgets import look
from editor.widgets.flow import Flow
from engine.games.linx.rules.curve import Curve, curve_through
from schemas import linx
from schemas.base import Definition
from schemas.faults import quoted
from schemas.linx import BALL, HEIGHT, PROP_ART_SCALE, WIDTH

D = TypeVar("D", bound=Definition)

_SCENE_PIXELS = 800
_GROOVE_STEPS = 400
_RIM_WIDTH = 62
_GROOVE_WIDTH = 46
_HOME_SIZE = (120, 120)
_END_SIZE = (130, 130)
_ARCH_SIZE = (36, 72)
_ARCH_PITCH = 26
_ARCH_ALPHA = 0.85
_DAIS_SIZE = (150, 150)
_SHOOTER_SIZE = (140, 140)
_STRAIGHT_UP = radians(-90)
_DEFLECTOR_SIZE = (100, 24)
_RAIL_SIZE = (32, 64)
_RAIL_PITCH = 30
_LONGEST_RAIL = 10_000
"""Only so much is drawn of a faulty rail that leaves the field."""
_POINT_PIXELS = 7


def _place(curve: Curve, along: float) -> Point:
    x, y, _, _ = curve.at(along)
    return x, y


def _heading(curve: Curve, along: float) -> float:
    _, _, across, down = curve.at(along)
    return atan2(down, across)


def _named(subject: Subject, model: type[D], key: str) -> D:
    name = subject.data.get(key)
    if (found := subject.lookup(model, name)) is None:
        raise TooFaulty(f"its {key}, {quoted(str(name))}, is not there or has problems")
    return found


class LinxCanvas(Canvas[LinxBoard]):
    """The curve is the one that the rules use."""

    def __init__(self, subject: Subject, pen: Pen) -> None:
        super().__init__(LinxBoard(subject), pen, linx_tools(subject))
        self._theme = _named(subject, linx.Theme, "theme")
        self._rules = _named(subject, linx.Rules, "rules")

    def add_controls(self, flow: Flow) -> None:
        self.add_button(flow, "Add a path", self.board.add_path, help="Adds another path, with a string of its own.")

    def extent(self) -> Point:
        return WIDTH, HEIGHT

    def paint(self) -> str:
        board = self.board
        self.pen.image(self._theme.scene, (WIDTH / 2, HEIGHT / 2), self.extent(), pixels=_SCENE_PIXELS)
        paths = [path for path in board.paths if path.curve.length]
        for path in paths:
            self._paint_path(path)
        self._paint_rail()
        for prop in board.props:
            self._paint_prop(prop)
        self.pen.image(self._theme.dais, board.shooter, _DAIS_SIZE)
        self.pen.image(self._theme.shooter, board.shooter, _SHOOTER_SIZE, angle=_STRAIGHT_UP)
        for bar in board.deflectors:
            self.pen.image(self._theme.fixed_deflector, bar.at, _DEFLECTOR_SIZE, angle=radians(bar.degrees))
        for points in (*(path.points for path in board.paths), board.rail):
            for point in points:
                self.pen.disc(point, pixels=_POINT_PIXELS, fill=look.TEXT if point is board.held else look.ACCENT)
        return "; ".join(map(self._note_on, paths))

    def _paint_path(self, path: Path) -> None:
        curve = path.curve
        groove = [_place(curve, curve.length * step / _GROOVE_STEPS) for step in range(_GROOVE_STEPS + 1)]
        self.pen.line(groove, look.ink(self._theme.rim), width=_RIM_WIDTH)
        self.pen.line(groove, look.ink(self._theme.groove), width=_GROOVE_WIDTH)
        self.pen.image(self._theme.end, groove[-1], _END_SIZE)
        for ball in path.string():
            self._paint_ball(ball.name, _place(curve, ball.along))
        for start, end in path.tunnels:
            self._paint_tunnel(curve, start, min(end, curve.length))
        self.pen.image(self._theme.home, groove[0], _HOME_SIZE, angle=_heading(curve, 0))

    def _paint_rail(self) -> None:
        if not self.board.rail:
            return
        curve = curve_through(tuple((float(x), float(y)) for x, y in self.board.rail))
        for along in range(0, int(min(curve.length, _LONGEST_RAIL)), _RAIL_PITCH):
            self.pen.image(self._theme.rail, _place(curve, along), _RAIL_SIZE, angle=_heading(curve, along))

    def _paint_prop(self, prop: StandingProp) -> None:
        """One that players cannot see, or that is unknown, is shown by its name."""
        kind = self.subject.lookup(linx.Prop, prop.kind)
        x, y = prop.at
        if kind and kind.art:
            size = kind.size * PROP_ART_SCALE
            self.pen.image(kind.art, (x, y), (size, size), tint=kind.tint)
        else:
            self.pen.box((x, y), (BALL, BALL), edge=look.TEXT)
            self.pen.words((x, y), prop.kind)

    def _paint_ball(self, name: str, at: Point) -> None:
        if colour := self.subject.lookup(linx.Colour, name):
            for art in filter(None, (colour.art, colour.symbol)):
                self.pen.image(art, at, (BALL, BALL), tint=colour.tint)
        elif special := self.subject.lookup(linx.Special, name):
            self.pen.image(special.art or self._theme.power_up, at, (BALL, BALL))

    def _paint_tunnel(self, curve: Curve, start: float, end: float) -> None:
        for along in range(int(start), int(end) + _ARCH_PITCH // 2, _ARCH_PITCH):
            at = _place(curve, along)
            self.pen.image(self._theme.tunnel, at, _ARCH_SIZE, angle=_heading(curve, along), alpha=_ARCH_ALPHA)

    def _note_on(self, path: Path) -> str:
        length = f"{path.curve.length:,.0f} units long"
        if not self.board.speed:
            return length
        return f"{length}, lost in {path.seconds_to_lose(self._rules, self.board.speed):.0f} s if nobody shoots"
