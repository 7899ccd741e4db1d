"""Falldown 3D on the screen."""

from collections.abc import Callable, Sequence
from functools import partial
from math import hypot, remainder, sin, tau
from typing import cast

from pyglet.math import Mat4, Vec3

from engine.art.palette import ACCENT, BLACK, DANGER, GOOD, INK, MUTED, TEXT, WHITE, mix, rgb
from engine.core.game import Event, clock_text
from engine.core.level import Level
from engine.core.session import Session
from engine.games.falldown.rules.game import KEYS, Falldown, hold
from engine.games.falldown.rules.mazes import Floor, floor_number
from engine.games.falldown.rules.state import SPACING, Dropped, Knocked, Lifted, State
from engine.games.falldown.view.meshes import HOLE, SLAB, Vector
from engine.games.falldown.view.renderer import Scene
from engine.shell.play.game_view import GameView
from engine.shell.play.view_services import ViewServices
from engine.shell.render.easing import approach, clamp, fallen, lerp, smooth
from engine.shell.render.layout import HEIGHT, WIDTH, Rect, margin
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, rounded, slab, stat, text
from schemas import falldown

_SWING = 0.8
"""Seconds for the camera to come back from circling."""
_NEAR = 1.5
"""The warning begins when the panel is this many floors away."""
_METER = Rect(1180, 68, 88, 420)
_BANDS = 48


class FalldownView(GameView[State]):
    """The scene is 1 wide, with the first floor at height 0."""

    flourish = 1.8
    arcade_style = True

    def __init__(self, app: ViewServices, session: Session[State], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Falldown, session.game)
        self.spec = self.game.spec
        first = floor_number(self.spec, session.seed, 0, None)
        self._width, self._length = (side / max(first.rows, first.cols) for side in (first.cols, first.rows))
        self._scene: Scene | None = None
        self._generation = -1
        self._left: tuple[Floor, float] | None = None
        self._before = self._ball()
        self._spin = Mat4()
        self._level = float(self.state.depth)
        self._circling = self._turn = self._ended = 0.0

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        spec = level.spec_as(falldown.Level)
        floor, theme = floor_number(spec, 0, 0, None), level.get(falldown.Theme, spec.themes[0])
        size = 80 / max(floor.rows, floor.cols)
        board = Rect.around(rect.x, rect.y, size * floor.cols, size * floor.rows)
        rounded(painter, rect, rgb(theme.sky[0]), 10)
        rounded(painter, board.grown(2), TEXT, 4, line=3)
        for cell, side, other in floor.borders():
            if not floor.is_open(cell, side):
                x, y = board.left + size * (cell[1] + other[1] + 1) / 2, board.top + size * (cell[0] + other[0] + 1) / 2
                painter.fill(Rect.around(x, y, *((2, size + 2) if cell[0] == other[0] else (size + 2, 2))), TEXT)
        tiles = Falldown(level).tiles
        for number, mark in floor.tiles.items():
            x, y = board.left + size * (number % floor.cols + 0.5), board.top + size * (number // floor.cols + 0.5)
            painter.put(painter.sprite(tiles[mark].art, size * 0.8), x, y)
        if not spec.floors:
            text(painter, "∞", rect.right - 22, rect.bottom - 18, 26, TEXT, "bold")
        hole = board.left + size * (floor.hole[1] + 0.5), board.top + size * (floor.hole[0] + 0.5)
        painter.put(painter.sprite("@dot", size * 0.7), *hole, colour=rgb(theme.glow))

    @property
    def busy(self) -> bool:
        return self._circling > 0 and self.state.status == "playing"

    def carry_on_from(self, old: GameView[State]) -> None:
        super().carry_on_from(old)
        if isinstance(old, FalldownView):
            self._circling, self._turn = old._circling, old._turn

    def before_tick(self) -> None:
        self._before = self._ball()

    def show(self, events: Sequence[Event]) -> None:
        theme = self._theme(self.state.depth)
        for event in events:
            if isinstance(event, Dropped):
                self._left = event.left, self.now
                self.sound(theme.sounds.drop, self.state.depth % 8)
            elif isinstance(event, Lifted) and self._scene:
                self.sound(theme.sounds.drop, 12)
                self.particles.say(
                    f"Panel {event.floors:+g}", self._scene.on_stage(self._ball()), GOOD if event.floors > 0 else DANGER
                )
            elif isinstance(event, Knocked) and event.speed > 1:
                self.sound(theme.sounds.knock if event.wall else theme.sounds.land)
                if self._scene and not event.wall:
                    self.particles.burst(self._scene.on_stage(self._ball()), rgb(theme.glow), 8, 150, 11)
        (x, _, z), (last_x, _, last_z) = self._ball(), self._before
        if rolled := hypot(x - last_x, z - last_z):
            axis = Vec3((z - last_z) / rolled, 0, (last_x - x) / rolled)
            self._spin = Mat4.from_rotation(min(1, rolled / self._radius()), axis) @ self._spin

    def idle(self, seconds: float) -> None:
        self.now += seconds
        self._circling = min(1.0, self._circling + seconds / 1.2)
        self._turn += 0.3 * seconds

    def update(self, seconds: float) -> None:
        super().update(seconds)
        state = self.state
        self._level = approach(self._level, state.depth, 7, seconds)
        if state.status != "playing":
            if not self._ended and state.status == "lost":
                self.sound(self._theme(state.depth).sounds.crush)
            self._ended += seconds
            self._circling, self._turn = clamp((self._ended - 0.6) / 1.2), self._turn + 0.3 * seconds
        elif self._circling:
            self._circling, self._turn = max(0.0, self._circling - seconds / _SWING), remainder(self._turn, tau)
        else:
            self._turn = 0.0
            held = [step for name, step in KEYS.items() if name in self.app.controls.held]
            keys = sum(step[0] for step in held), sum(step[1] for step in held)
            if self.interactive and keys != state.keys:
                self.move(hold(keys))
            if (gap := self.game.gap(state)) < _NEAR:
                self.warn(self._theme(state.depth).sounds.danger, 0.18 + 0.6 * gap, round(6 * (_NEAR - gap)))

    def draw(self, painter: Painter) -> None:
        if self._scene is None or self._generation != painter.generation:
            self._scene, self._generation = Scene(painter), painter.generation
            for theme in self.level.every(falldown.Theme).values():
                self._scene.texture(theme.floor, 128, 128), self._scene.texture(theme.wall, 128, 32)
        number, blend = int(self._level), round(self._level % 1 * 8) / 8
        above, below = self._theme(number).sky, self._theme(number + 1).sky
        top, bottom = (mix(rgb(above[end]), rgb(below[end]), blend) for end in (0, 1))

        def sky() -> None:
            for band in range(_BANDS):
                painter.fill(
                    Rect(0, band * HEIGHT / _BANDS, WIDTH, HEIGHT / _BANDS + 1), mix(top, bottom, band / _BANDS)
                )
            for star in range(70):
                painter.glow(star * 487.3 % WIDTH, star * star * 61.7 % HEIGHT, 5 + star % 4 * 4, WHITE, 0.22)

        painter.backdrop((top, bottom), sky)
        painter.in_depth(partial(self._draw_scene, self._scene))
        self._draw_hud(painter)

    def _theme(self, number: int) -> falldown.Theme:
        return self.level.get(falldown.Theme, self.spec.themes[number % len(self.spec.themes)])

    def _cell(self, floor: Floor) -> Vector:
        across, along = self._width / floor.cols, self._length / floor.rows
        return across, min(across, along), along

    def _place(self, floor: Floor, number: int, row: float, col: float, up: float = 0.0) -> Vector:
        across, _, along = self._cell(floor)
        return col * across - self._width / 2, up - number * SPACING, row * along - self._length / 2

    def _radius(self) -> float:
        return self.spec.ball.radius * self._cell(self.state.floors[0])[1]

    def _ball(self) -> Vector:
        state = self.state
        return self._place(state.floors[0], state.depth, state.row, state.col, state.height * SPACING + self._radius())

    def _draw_scene(self, scene: Scene) -> None:
        state, context, out = self.state, scene.context, smooth(self._circling) * (not self.calm)
        distance = lerp(1.98, 2.9 + 0.35 * sin(0.4 * self.now), out)
        scene.look(
            (0, -self._level * SPACING - lerp(0, 0.45, out), 0.07 * (1 - out)),
            self._turn * out,
            lerp(1.02, 0.5, out),
            distance,
        )
        context.enable_only(context.DEPTH_TEST, context.CULL_FACE)
        age = (self.now - self._left[1]) / self._theme(state.depth).dissolve if self._left else 9.0
        if self._left and age < 0.5:
            self._draw_floor(scene, state.depth - 1, self._left[0], (1 - 2 * age) ** 2)
        x, y, z = (lerp(a, b, self.between) for a, b in zip(self._before, self._ball(), strict=True))
        if state.status == "won":  # The rules have stopped, with the ball still in the air.
            y -= state.height * SPACING * fallen(self._ended / 0.55, 1)
        radius, squash = self._radius(), 0.75 * smooth(self._ended / 0.25) * (state.status == "lost")
        spin = tuple(self._spin[index] for index in (0, 1, 2, 4, 5, 6, 8, 9, 10))
        size = radius * (1 + squash / 2), radius * (1 - squash), radius * (1 + squash / 2)
        scene.draw(
            scene.sphere,
            scene.texture(self._theme(state.depth).ball, 256, 128),
            (x, y - radius * squash, z),
            size,
            spin=spin,
        )
        for below, floor in enumerate(state.floors):
            self._draw_floor(scene, state.depth + below, floor, clamp(age - 0.5) if below == 3 else 1)

        context.enable_only(context.DEPTH_TEST, context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        floor, glow, ground = state.floors[0], scene.texture("@glow", 64, 64), -state.depth * SPACING
        across, cell, along = self._cell(floor)
        hole = self._place(floor, state.depth, floor.hole[0] + 0.5, floor.hole[1] + 0.5, 0.001)
        light, pulse = rgb(self._theme(state.depth).glow), 0.5 + 0.03 * sin(5 * self.now)
        scene.draw(
            scene.decal, scene.texture("@ring", 128, 128), hole, (across * pulse, 1, along * pulse), light, lit=False
        )
        for mark, mesh in scene.tiles(floor).items():
            corner, art = self._place(floor, state.depth, 0, 0, 0.001), self.game.tiles[mark].art
            scene.draw(mesh, scene.texture(art, 128, 128), corner, (across, 1, along), lit=False)
        if not state.sinking:
            scene.draw(
                scene.decal,
                glow,
                (x + radius / 4, ground + 0.002, z),
                (2 * radius, 1, 2 * radius),
                BLACK,
                0.9,
                lit=False,
            )
        # Far off, the panel is drawn nearer than it is, so that it never leaves the picture.
        gap = max(0.0, self.game.gap(state))
        height = y + radius * (1 - 2 * squash) + 0.16 * gap / (gap + 0.9)
        height = max(height, ground + cell * 0.4)
        spread = 0.54 + 0.17 * min(0.25, height - ground)  # This keeps its near edge off the maze.
        shift, size = (0, height, 0), (self._width * spread, 1, self._length * spread)
        white, alarm = scene.texture("@dot", 16, 16), clamp(1 - gap / _NEAR)
        context.enable_only(context.BLEND)
        if alarm > 0.5:
            scene.draw(scene.decal, scene.texture(_PLAIN, 2, 2), shift, size, DANGER, 0.6 * (alarm - 0.5), lit=False)
        scene.draw(scene.grating, white, shift, size, DANGER, 0.5 + 0.35 * alarm * self.throb(0.33), lit=False)

    def _draw_floor(self, scene: Scene, number: int, floor: Floor, cover: float) -> None:
        if cover <= 0:
            return
        theme, size = self._theme(number), self._cell(floor)
        dim = mix(
            WHITE,
            rgb(theme.sky[0]),
            clamp(0.62 * (number - self._level) ** 0.5 if number > self._level else 0) * (1 - 0.6 * self._circling),
        )
        walls, ground = scene.floor(number, floor, self.spec, theme)
        corner = self._place(floor, number, 0, 0)
        scene.draw(walls, scene.texture(theme.wall, 128, 32), corner, size, dim, cover=cover)
        scene.draw(ground, scene.texture(theme.floor, 128, 128), corner, size, dim, cover=cover)
        if number > self.state.depth and not self._circling:
            return  # The floors above hide its hole.
        hole = self._place(floor, number, floor.hole[0] + 0.5, floor.hole[1] + 0.5)
        shaft = size[0] * HOLE, size[1] * SLAB, size[2] * HOLE
        scene.draw(scene.shaft, scene.texture(_PLAIN, 2, 2), hole, shaft, rgb(theme.glow), lit=False, cover=cover)

    def _draw_hud(self, painter: Painter) -> None:
        state, gap = self.state, max(0.0, self.game.gap(self.state))
        goal = f"/{self.spec.floors}" if self.spec.floors else ""
        stat(painter, margin(0, 190), "Floors", f"{state.depth}{goal}", ACCENT)
        stat(painter, margin(1, 190), "Time", clock_text(state.ticks))
        slab(painter, _METER, radius=14)
        text(painter, "Panel", _METER.x, _METER.top + 22, 16, MUTED, "bold")
        well = Rect(_METER.left + 22, _METER.top + 44, 44, _METER.height - 96)
        rounded(painter, well, INK, 10)
        colour = DANGER if gap < _NEAR else GOOD
        rounded(painter, well._replace(height=14 + (well.height - 44) * (1 - gap / (gap + 2)) ** 1.3), DANGER, 7)
        painter.put(painter.sprite("@dot", 30), well.x, well.bottom - 16, colour=ACCENT)
        figures(painter, f"{gap:.1f}", _METER.x, _METER.bottom - 27, 24, colour)


_PLAIN = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><rect width="2" height="2" fill="#fff"/></svg>'

VIEW = FalldownView
