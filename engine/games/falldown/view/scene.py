"""Drawing the things of the 3D scene: the ball, the floors, what lies on them, and the panel."""

from itertools import product
from math import sin
from typing import NamedTuple

from arcade.gl import Geometry
from pyglet import gl

from engine.art.palette import BLACK, DANGER, WHITE, Colour, mix, rgb
from engine.core.grids import Cell
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.mazes import Floor
from engine.games.falldown.rules.state import SPACING, State
from engine.games.falldown.view import meshes
from engine.games.falldown.view.ball_motion import BallPose
from engine.games.falldown.view.camera import Camera
from engine.games.falldown.view.figure_renderer import FigureRenderer
from engine.games.falldown.view.ghost import Spot
from engine.games.falldown.view.renderer import Picture, Renderer
from engine.games.falldown.view.solid_renderer import Batch, Copy, SolidRenderer
from engine.games.falldown.view.tower import Tower
from engine.shell.render.easing import clamp
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import svg
from schemas import falldown

_PLAIN = Picture(svg(2, 2, '<rect width="2" height="2" fill="#fff"/>'), width=2, height=2)
_DOT = Picture("@dot", width=16, height=16)
_RING = Picture("@ring", width=128, height=128)
_SOFT_SPOT = Picture("@glow", width=64, height=64)

_LID = Picture(
    svg(
        128,
        128,
        '<g stroke="#1d1b2f" stroke-width="6" stroke-linejoin="round"><circle cx="64" cy="64" r="60" fill="#6f6b96"/>'
        '<circle cx="64" cy="64" r="47" fill="#55517c" stroke="#9a96c2" stroke-width="3"/>'
        '<path d="M49 60V48a15 15 0 0 1 30 0V60" fill="none" stroke="#fff6e5" stroke-width="8"/>'
        '<rect x="39" y="57" width="50" height="38" rx="8" fill="#ffb938" stroke-width="4"/>'
        '<path d="M64 70V82" stroke-width="8" stroke-linecap="round"/></g>',
    ),
    width=128,
    height=128,
)

_CHEQUERS = svg(2, 2, '<path d="M0 0H2V2H0Z" fill="#fff6e5"/><path d="M0 0H1V2H2V1H0Z" fill="#35325a"/>')
_WALL_SHADOW = Picture(
    svg(
        32,
        2,
        '<linearGradient id="s"><stop stop-opacity=".42"/><stop offset="1" stop-opacity="0"/></linearGradient>'
        '<rect width="32" height="2" fill="url(#s)"/>',
    ),
    width=32,
    height=2,
)
_GHOST_TINT = rgb("#dff6ff")
_GHOST_ALPHA = 0.45
_ORNAMENT_INSET = 0.09
_ORNAMENT_SIZE = 0.16
"""These two are shares of the finish floor's longer side."""

_FLOORS_KEPT = 6
_HAZE = 0.62
"""How much of the sky's colour a floor takes on, one floor below the camera."""
_HAZE_LIFTED = 0.6
"""How much of that goes while the camera circles."""

# What lies on a floor is a little above it, so that the two do not flicker.
_WALL_SHADOW_HEIGHT = 0.0003
_DECAL_HEIGHT = 0.001
_SHADOW_HEIGHT = 0.002
_SHADOW_ALPHA = 0.9
_LID_HEIGHT = 0.0015
_LID_RADIUS = 0.45
_RING_RADIUS = 0.5
_RING_PULSE = 0.03
_RING_PULSE_RATE = 5

# Far off, the panel is drawn nearer than it is, so that it never leaves the picture.
_PANEL_HIGHEST = 0.16
_PANEL_HALF_WAY_GAP = 0.9
_PANEL_LOWEST_IN_CELLS = 0.4
# It widens with its height, which keeps its near edge off the maze.
_PANEL_OVERHANG = 0.06
_PANEL_WIDENING = 0.17
_PANEL_WIDEST_AT = 0.25
_GRATING_ALPHA = 0.5
_GRATING_FLASH = 0.35
_BARS_FROM_ALARM = 0.3
_SHEET_FROM_ALARM = 0.5
_SHEET_ALPHA = 0.6


class _FloorMeshes(NamedTuple):
    walls: Geometry
    ground: Geometry
    hole: Cell
    sunken: frozenset[Cell] = frozenset()


class Scene:
    """The meshes in use. A floor's are built once, and dropped when the floor has gone."""

    def __init__(self, painter: Painter, renderer: Renderer, board: Board, tower: Tower) -> None:
        self.renderer = renderer
        self._board = board
        self._tower = tower
        self._sphere = self.renderer.upload(meshes.sphere())
        self._decal = self.renderer.upload(meshes.decal())
        self._shaft = self.renderer.upload(meshes.shaft())
        self._frame = self.renderer.upload(meshes.grating(frame=True))
        self._bars = self.renderer.upload(meshes.grating(frame=False))
        self._floors: dict[int, _FloorMeshes] = {}
        self._wall_shadows: tuple[int, Geometry] | None = None
        self._solids = SolidRenderer(painter, self.renderer)
        self.figures = FigureRenderer(painter, self._solids, self.renderer, board, tower)
        self._ornament: Batch | None = None
        if board.spec.floors:
            theme = tower.theme(board.spec.floors)
            self.renderer.texture(_finish_picture(theme))
            if theme.ornament:
                self._ornament = self._solids.solid(theme.ornament, tint=rgb(theme.glow), has_art=False)
        for theme in tower.themes:  # Making these in the middle of a run would drop a frame.
            self.renderer.texture(_ground_picture(theme))
            self.renderer.texture(_wall_picture(theme))

    def draw_ball(self, state: State, ball: BallPose) -> None:
        """The ball. Squashed, it spreads."""
        picture = Picture(self._tower.theme(state.depth).ball, width=256, height=128)
        across = ball.radius * (1 + ball.squash / 2)
        size = (across, ball.radius * (1 - ball.squash), across)
        middle = (ball.x, ball.y - ball.radius * ball.squash, ball.z)
        self.renderer.draw(self._sphere, picture, at=middle, size=size, spin=ball.spin)

    def draw_floor(self, floor: Floor, number: int, camera: Camera, *, cover: float, with_shaft: bool) -> None:
        """A maze. With less than full `cover`, it is dissolving or fading in."""
        if cover <= 0:
            return
        draw = self.renderer.draw
        theme = self._tower.theme(number)
        size = self._tower.cell_size(floor)
        corner = self._tower.place(floor, number)
        haze = _haze(theme, number, camera)
        built = self._floor_meshes(floor, number)
        draw(built.walls, _wall_picture(theme), at=corner, size=size, colour=haze, cover=cover)
        is_finish = number == self._board.spec.floors
        ground = _finish_picture(theme) if is_finish else _ground_picture(theme)
        draw(built.ground, ground, at=corner, size=size, colour=haze, cover=cover)
        if with_shaft and not is_finish:
            width, height, length = size
            shaft = (width * meshes.HOLE_RADIUS, height * meshes.SLAB, length * meshes.HOLE_RADIUS)
            hole = self._tower.hole(floor, number)
            draw(self._shaft, _PLAIN, at=hole, size=shaft, colour=rgb(theme.glow), lit=False, cover=cover)

    def cut(self, floor: Floor, number: int, sunken: frozenset[Cell]) -> None:
        """Keeps a floor's ground true to its hole, and to the cells that are cut out of it."""
        built = self._floor_meshes(floor, number)
        if (built.hole, built.sunken) != (floor.hole, sunken):
            ground = self.renderer.upload(meshes.ground(floor, sunken))
            self._floors[number] = built._replace(ground=ground, hole=floor.hole, sunken=sunken)

    def draw_ornaments(self, floor: Floor, number: int, *, now: float) -> None:
        """What stands at the corners of the finish floor."""
        if self._ornament is None:
            return
        side = max(floor.rows, floor.cols)
        inset = _ORNAMENT_INSET * side
        size = _ORNAMENT_SIZE * side
        corners = product((inset, floor.cols - inset), (inset, floor.rows - inset))
        self._ornament.place([Copy(col, 0, row, size, size) for col, row in corners])
        self._solids.stand_on(corner=self._tower.place(floor, number), cell=self._tower.cell_size(floor), now=now)
        self._solids.draw(self._ornament, picture=None)

    def draw_wall_shadows(self, floor: Floor, number: int) -> None:
        """The shade at the foot of a floor's walls."""
        if self._wall_shadows is None or self._wall_shadows[0] != number:
            height = self._tower.theme(number).wall_height
            mesh = meshes.wall_shadows(floor, thickness=self._board.spec.wall, height=height)
            self._wall_shadows = (number, self.renderer.upload(mesh))
        _, shadows = self._wall_shadows
        corner = self._tower.place(floor, number, up=_WALL_SHADOW_HEIGHT)
        gl.glDepthMask(gl.GL_FALSE)  # They overlap, all at one height.
        self.renderer.draw(shadows, _WALL_SHADOW, at=corner, size=self._tower.cell_size(floor), lit=False)
        gl.glDepthMask(gl.GL_TRUE)

    def draw_ghost(self, floor: Floor, spot: Spot, *, radius: float) -> None:
        """The ball of the best run, as pale glass."""
        at = self._tower.place(floor, spot.depth, row=spot.row, col=spot.col, up=spot.height * SPACING + radius)
        self.renderer.begin_glass()
        self.renderer.draw(self._sphere, _PLAIN, at=at, size=(radius,) * 3, colour=_GHOST_TINT, alpha=_GHOST_ALPHA)

    def draw_hole(self, state: State, *, now: float, shut: float) -> None:
        """The ring round the hole of the ball's floor, and its lid as far as that is shut."""
        draw = self.renderer.draw
        floor = state.floors[0]
        width, _, length = self._tower.cell_size(floor)

        hole = self._tower.hole(floor, state.depth, up=_DECAL_HEIGHT)
        radius = _RING_RADIUS + _RING_PULSE * sin(_RING_PULSE_RATE * now)
        glow = rgb(self._tower.theme(state.depth).glow)
        draw(self._decal, _RING, at=hole, size=(width * radius, 1, length * radius), colour=glow, lit=False)
        if shut:
            lid = self._tower.hole(floor, state.depth, up=_LID_HEIGHT)
            radius = _LID_RADIUS * shut
            draw(self._decal, _LID, at=lid, size=(width * radius, 1, length * radius), lit=False)

    def draw_shadow(self, state: State, ball: BallPose) -> None:
        """The ball's shadow."""
        draw = self.renderer.draw
        if not (state.sinking or ball.is_falling):
            beneath = (ball.x + ball.radius / 4, -state.depth * SPACING + _SHADOW_HEIGHT, ball.z)
            size = (2 * ball.radius, 1, 2 * ball.radius)
            draw(self._decal, _SOFT_SPOT, at=beneath, size=size, colour=BLACK, alpha=_SHADOW_ALPHA, lit=False)

    def draw_panel(self, state: State, ball: BallPose, *, gap: float, alarm: float, throb: float) -> None:
        """A frame. As the alarm rises to 1 it flashes, gains bars, and near the end fills in."""
        ground = -state.depth * SPACING
        top_of_ball = max(ground, ball.y) + ball.radius * (1 - 2 * ball.squash)
        lowest = ground + self._tower.cell_height(state.floors[0]) * _PANEL_LOWEST_IN_CELLS
        height = max(lowest, top_of_ball + _PANEL_HIGHEST * gap / (gap + _PANEL_HALF_WAY_GAP))
        overhang = _PANEL_OVERHANG + _PANEL_WIDENING * min(_PANEL_WIDEST_AT, height - ground)
        middle = (0, height, 0)
        size = (self._tower.width / 2 + overhang, 1, self._tower.length / 2 + overhang)
        if alarm > _SHEET_FROM_ALARM:
            alpha = _SHEET_ALPHA * (alarm - _SHEET_FROM_ALARM)
            self.renderer.draw(self._decal, _PLAIN, at=middle, size=size, colour=DANGER, alpha=alpha, lit=False)
        alpha = _GRATING_ALPHA + _GRATING_FLASH * alarm * throb
        self.renderer.draw(self._frame, _DOT, at=middle, size=size, colour=DANGER, alpha=alpha, lit=False)
        if alarm > _BARS_FROM_ALARM:
            alpha *= clamp((alarm - _BARS_FROM_ALARM) / (_SHEET_FROM_ALARM - _BARS_FROM_ALARM))
            self.renderer.draw(self._bars, _DOT, at=middle, size=size, colour=DANGER, alpha=alpha, lit=False)

    def _floor_meshes(self, floor: Floor, number: int) -> _FloorMeshes:
        if number not in self._floors:
            self._floors = {other: built for other, built in self._floors.items() if other > number - _FLOORS_KEPT}
            is_finish = number == self._board.spec.floors
            height = self._tower.theme(number).wall_height
            walls = meshes.walls(floor, thickness=self._board.spec.wall, height=height, only_the_rim=is_finish)
            ground = meshes.whole_ground(floor) if is_finish else meshes.ground(floor)
            self._floors[number] = _FloorMeshes(
                walls=self.renderer.upload(walls), ground=self.renderer.upload(ground), hole=floor.hole
            )
        return self._floors[number]


def _finish_picture(theme: falldown.Theme) -> Picture:
    return Picture(theme.finish or _CHEQUERS, width=128, height=128)


def _ground_picture(theme: falldown.Theme) -> Picture:
    return Picture(theme.floor, width=128, height=128)


def _wall_picture(theme: falldown.Theme) -> Picture:
    return Picture(theme.wall, width=128, height=32)


def _haze(theme: falldown.Theme, number: int, camera: Camera) -> Colour:
    """The tint of a floor. Those below the camera fade towards the sky."""
    below = max(0.0, number - camera.depth)
    share = clamp(_HAZE * below**0.5) * (1 - _HAZE_LIFTED * camera.circling)
    top_of_sky, _ = theme.sky
    return mix(WHITE, rgb(top_of_sky), share)
