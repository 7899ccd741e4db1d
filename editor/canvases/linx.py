"""Linx's canvas: paths and their points, tunnels, the shooter, its rail, deflectors, props and a scripted string."""

from math import atan2, radians
from typing import TypeVar

import dearpygui.dearpygui as dpg

from editor.canvases.canvas import Canvas, Easel
from editor.model.boards.board import Point
from editor.model.boards.linx import PATHS, THINGS, LinxBoard, StandingProp
from editor.model.boards.linx_paths import Path, sketch_through
from editor.model.boards.linx_shapes import SHAPES
from editor.model.boards.reading import TooFaulty
from editor.model.subject import Subject
from editor.scale import px
from editor.tools.linx import linx_brushes
from editor.tools.linx_gestures import SNAP
from editor.tools.linx_toolbox import LinxToolbox
from editor.widgets import look
from editor.widgets.flow import Flow
from engine.core.jobs import Work
from engine.games.linx.rules.curve import Curve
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
_LONGEST_STRETCH = 10_000
"""Only so much is drawn of a rail, a tunnel or a bridge."""
_POINT_PIXELS = px(7)
_MOST_NOTED = 3
_CROWD = 300
_SHAPES_WIDTH = px(170)
_GRID_INK = look.ink("#ffffff", alpha=0.13)
_BRIDGE_WIDTH = 78
_BRIDGE_PITCH = 12
_BRIDGE_INK = look.ink("#fff6e5", alpha=0.45)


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

    def __init__(self, easel: Easel) -> None:
        subject = easel.subject
        super().__init__(easel, LinxToolbox(LinxBoard(subject), easel.brushes(linx_brushes), easel.kit))
        self._theme = _named(subject, linx.Theme, "theme")
        self._rules = _named(subject, linx.Rules, "rules")

    def add_controls(self, flow: Flow) -> None:
        self.add_button(flow, "Add a path", self.board.add_path, help="Adds another path, with a string of its own.")
        with flow.room("", _SHAPES_WIDTH):
            shapes = dpg.add_combo(
                list(SHAPES),
                default_value="Start from a shape",
                width=_SHAPES_WIDTH,
                callback=lambda _, name: self.edit(lambda: self.board.start_from(*SHAPES[name])),
                user_data="shapes",
            )
            look.explain(shapes, "Puts a ready layout in place of the paths, and moves the shooter to suit it.")

    def paint(self) -> Work[None, str]:
        board = self.board
        self.turn_to_layer(PATHS)
        self.pen.image(self._theme.scene, (WIDTH / 2, HEIGHT / 2), self.extent(), pixels=_SCENE_PIXELS)
        if self.toolbox.kit.snaps:
            self._paint_grid()
        notes = []
        for path in board.paths:
            if path.curve.length:
                notes.append(self._note_on(path))
                yield from self._paint_path(path)
            yield
        self.turn_to_layer(THINGS)
        self._paint_rail()
        for prop in board.props:
            self._paint_prop(prop)
        self.pen.image(self._theme.dais, board.shooter, _DAIS_SIZE)
        self.pen.image(self._theme.shooter, board.shooter, _SHOOTER_SIZE, angle=_STRAIGHT_UP)
        for bar in board.deflectors:
            self.pen.image(self._theme.fixed_deflector, bar.at, _DEFLECTOR_SIZE, angle=radians(bar.degrees))
        self.pen.strength = 1.0
        for points in (*(path.points for path in board.paths), board.rail):
            if len(points) > _CROWD:  # They would hide the path, and there may be tens of thousands.
                self.pen.line(points, look.ACCENT)
            else:
                for point in points:
                    self.pen.disc(point, pixels=_POINT_PIXELS, fill=look.ACCENT)
            yield
        return "; ".join(notes[:_MOST_NOTED])

    def _paint_path(self, path: Path) -> Work[None, None]:
        curve = path.curve
        groove = [_place(curve, curve.length * step / _GROOVE_STEPS) for step in range(_GROOVE_STEPS + 1)]
        for start, end in path.table.get("bridges", []):
            raised = range(int(start), int(min(end, curve.length, start + _LONGEST_STRETCH)), _BRIDGE_PITCH)
            self.pen.line([_place(curve, along) for along in raised], _BRIDGE_INK, width=_BRIDGE_WIDTH)
        self.pen.line(groove, look.ink(self._theme.rim), width=_RIM_WIDTH)
        self.pen.line(groove, look.ink(self._theme.groove), width=_GROOVE_WIDTH)
        self.pen.image(self._theme.end, groove[-1], _END_SIZE)
        for ball in path.string():
            self._paint_ball(ball.name, _place(curve, ball.along))
            yield
        for start, end in path.tunnels:
            yield from self._paint_tunnel(curve, start, min(end, curve.length, start + _LONGEST_STRETCH))
        self.pen.image(self._theme.home, groove[0], _HOME_SIZE, angle=_heading(curve, 0))

    def _paint_grid(self) -> None:
        for x in range(0, WIDTH + 1, 2 * SNAP):
            self.pen.line([(x, 0), (x, HEIGHT)], _GRID_INK)
        for y in range(0, HEIGHT + 1, 2 * SNAP):
            self.pen.line([(0, y), (WIDTH, y)], _GRID_INK)

    def _paint_rail(self) -> None:
        if not self.board.rail:
            return
        curve = sketch_through(tuple(map(tuple, self.board.rail)))
        for along in range(0, int(min(curve.length, _LONGEST_STRETCH)), _RAIL_PITCH):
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

    def _paint_tunnel(self, curve: Curve, start: float, end: float) -> Work[None, None]:
        for along in range(int(start), int(end) + _ARCH_PITCH // 2, _ARCH_PITCH):
            at = _place(curve, along)
            self.pen.image(self._theme.tunnel, at, _ARCH_SIZE, angle=_heading(curve, along), alpha=_ARCH_ALPHA)
            yield

    def _note_on(self, path: Path) -> str:
        length = f"{path.curve.length:,.0f} units long"
        if not self.board.speed:
            return length
        return f"{length}, lost in {path.seconds_to_lose(self._rules, self.board.speed):.0f} s if nobody shoots"
