"""Falldown 3D on the screen."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import assert_never, cast

from engine.art.palette import DANGER, GOOD, rgb
from engine.core.level import Level
from engine.core.session import Session
from engine.games.falldown.rules.events import Dropped, FalldownEvent, Knocked, Lifted
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.keys import hold, push_of
from engine.games.falldown.rules.mazes import Floor
from engine.games.falldown.rules.state import State
from engine.games.falldown.view.ball_motion import BallMotion
from engine.games.falldown.view.camera import Camera
from engine.games.falldown.view.hud import NEAR, draw_hud
from engine.games.falldown.view.scene import Scene
from engine.games.falldown.view.sky import draw_sky
from engine.games.falldown.view.thumbnail import draw_thumbnail
from engine.games.falldown.view.tower import Tower
from engine.shell.play.game_view import GameView
from engine.shell.play.view_services import ViewServices
from engine.shell.render.easing import clamp
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from schemas import falldown

_SOFTEST_KNOCK = 1
_DROP_NOTES = 8
"""The sound of a drop rises a semitone with each floor, and starts again after this many."""
_OCTAVE = 12

# The warning comes sooner and higher with each floor that the panel gains.
_WARNING_LEAST_SECONDS = 0.18
_WARNING_SECONDS_A_FLOOR = 0.6
_WARNING_SEMITONES_A_FLOOR = 6
_THROB_SECONDS = 0.33

_GONE_AT = 0.5
"""The share of a theme's `dissolve` by which the floor that was left has gone, and the new one begins to show."""


class FalldownView(GameView[State, FalldownEvent]):
    """The ball, the four floors and the panel, in perspective."""

    flourish = 1.8
    arcade_style = True

    def __init__(self, app: ViewServices, session: Session[State, FalldownEvent], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Falldown, session.game)
        self.board = self.game.board
        self._tower = Tower(self.level, session.seed)
        self._camera = Camera(self.state.depth)
        self._ball = BallMotion(self._tower, self.state)
        self._scene: Scene | None = None
        """It needs a Painter, so it is made with the first frame."""
        self._floor_left: Floor | None = None
        self._dropped_at = -inf
        self._since_end = 0.0

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        draw_thumbnail(painter, level, rect)

    @property
    def busy(self) -> bool:
        return self._camera.circling > 0 and self.state.status == "playing"

    def carry_on_from(self, old: GameView[State, FalldownEvent]) -> None:
        super().carry_on_from(old)
        if isinstance(old, FalldownView):
            self._camera.carry_on_from(old._camera)

    def before_tick(self) -> None:
        self._ball.before_tick(self.state)

    def show(self, events: Sequence[FalldownEvent]) -> None:
        for event in events:
            match event:
                case Dropped():
                    self._show_drop(event)
                case Lifted():
                    self._show_lift(event)
                case Knocked():
                    self._show_knock(event)
                case _:
                    assert_never(event)
        self._ball.spin(self.state)

    def idle(self, seconds: float) -> None:
        self.now += seconds
        self._camera.circle(seconds)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._camera.follow(self.state.depth, seconds)
        if self.state.status != "playing":
            self._update_ending(seconds)
        elif self._camera.circling:
            self._camera.swing_back(seconds)
        else:
            self._send_held_keys()
            self._warn_of_panel()

    def draw(self, painter: Painter) -> None:
        if self._scene is None or self._scene.generation != painter.generation:
            self._scene = Scene(painter, self.board, self._tower)
        gap = max(0.0, self.game.gap(self.state))
        draw_sky(painter, self._tower, self._camera.depth)
        painter.in_depth(partial(self._draw_scene, self._scene, gap))
        draw_hud(painter, self.board, self.state, gap)

    @property
    def _theme(self) -> falldown.Theme:
        return self._tower.theme(self.state.depth)

    def _show_drop(self, event: Dropped) -> None:
        self._floor_left = event.left
        self._dropped_at = self.now
        self.sound(self._theme.sounds.drop, semitones=self.state.depth % _DROP_NOTES)

    def _show_lift(self, event: Lifted) -> None:
        if self._scene:
            self.sound(self._theme.sounds.drop, semitones=_OCTAVE)
            at = self._scene.renderer.on_stage(self._ball.middle(self.state))
            self.particles.say(f"Panel {event.floors:+g}", at, colour=GOOD if event.floors > 0 else DANGER)

    def _show_knock(self, event: Knocked) -> None:
        if event.speed <= _SOFTEST_KNOCK:
            return
        sounds = self._theme.sounds
        self.sound(sounds.knock if event.wall else sounds.land)
        if self._scene and not event.wall:
            at = self._scene.renderer.on_stage(self._ball.middle(self.state))
            self.particles.burst(at, rgb(self._theme.glow), count=8, speed=150, size=11)

    def _update_ending(self, seconds: float) -> None:
        if self.state.status == "lost" and not self._since_end:
            self.sound(self._theme.sounds.crush)
        self._since_end += seconds
        self._camera.circle_after_the_end(self._since_end, seconds)

    def _send_held_keys(self) -> None:
        keys = push_of(self.app.controls.held)
        if self.interactive and keys != self.state.keys:
            self.move(hold(keys))

    def _warn_of_panel(self) -> None:
        gap = self.game.gap(self.state)
        if gap < NEAR:
            every = _WARNING_LEAST_SECONDS + _WARNING_SECONDS_A_FLOOR * gap
            semitones = round(_WARNING_SEMITONES_A_FLOOR * (NEAR - gap))
            self.warn(self._theme.sounds.danger, every=every, semitones=semitones)

    def _draw_scene(self, scene: Scene, gap: float) -> None:
        state = self.state
        ball = self._ball.pose(state, between=self.between, since_end=self._since_end)
        scene.renderer.look_through(self._camera.matrix(self.now, calm=self.calm))
        scene.renderer.begin_solids()
        scene.draw_ball(state, ball)
        self._draw_floors(scene)
        scene.renderer.begin_decals()
        scene.draw_decals(state, ball, self.now)
        scene.renderer.begin_overlays()
        scene.draw_panel(state, ball, gap=gap, alarm=clamp(1 - gap / NEAR), throb=self.throb(_THROB_SECONDS))

    def _draw_floors(self, scene: Scene) -> None:
        """From the top down: the floor that was left as it dissolves, and then the four, with the last fading in."""
        state = self.state
        camera = self._camera
        dissolved = (self.now - self._dropped_at) / self._theme.dissolve
        if self._floor_left and dissolved < _GONE_AT:
            cover = (1 - dissolved / _GONE_AT) ** 2
            scene.draw_floor(self._floor_left, state.depth - 1, camera, cover=cover, with_shaft=True)
        for below, floor in enumerate(state.floors):
            cover = clamp(dissolved - _GONE_AT) if floor is state.floors[-1] else 1
            hole_in_sight = below == 0 or camera.circling > 0
            scene.draw_floor(floor, state.depth + below, camera, cover=cover, with_shaft=hole_in_sight)


VIEW = FalldownView
