"""Falldown 3D on the screen."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf
from typing import assert_never, cast

from engine.art.palette import DANGER, GOOD, TEXT, rgb
from engine.core.level import Level
from engine.core.replay import Replay
from engine.core.session import Session
from engine.core.words import number_phrase, number_text, tr, translated
from engine.games.falldown.rules.events import Dropped, FalldownEvent, Knocked, Lifted, Met, Moved
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.keys import NO_KEYS, hold, push_of
from engine.games.falldown.rules.mazes import Floor
from engine.games.falldown.rules.state import State
from engine.games.falldown.view.ball_motion import BallMotion
from engine.games.falldown.view.camera import Camera
from engine.games.falldown.view.figures import GOING_SECONDS, Figures
from engine.games.falldown.view.ghost import Ghost
from engine.games.falldown.view.hole_lock import HoleLock
from engine.games.falldown.view.hud import INTRODUCTION_ROOM, NEAR, NEEDS_ROOM, RULE_PANEL_ROOM, draw_hud
from engine.games.falldown.view.pointer_steering import keys_towards
from engine.games.falldown.view.renderer import Renderer, beneath_pointer, projected
from engine.games.falldown.view.scene import Scene
from engine.games.falldown.view.sky import draw_sky
from engine.games.falldown.view.thumbnail import draw_thumbnail
from engine.games.falldown.view.tower import Tower
from engine.rules.events import RuleEvent
from engine.shell.platform.controls import Click
from engine.shell.play.game_view import GameView
from engine.shell.play.rule_display import draw_marks
from engine.shell.play.view_services import ViewServices
from engine.shell.render.easing import clamp
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from schemas import falldown
from schemas.falldown_language import BALL, THE_HOLE

_SOFTEST_KNOCK = 1
_DROP_NOTES = 8
"""The sound of a drop rises a semitone with each floor, and starts again after this many."""
_OCTAVE = 12

# The warning comes sooner and higher with each floor that the panel gains.
_WARNING_LEAST_SECONDS = 0.18
_WARNING_SECONDS_A_FLOOR = 0.6
_WARNING_SEMITONES_A_FLOOR = 6
_THROB_SECONDS = 0.33

_CELLS_ON_STAGE = 580
"""About how wide the middle of a floor is drawn."""
_PIECE_SHARE = 0.7
_EFFECTS_HEIGHT = 0.3
"""How far above the floor what rules do is shown, in cells."""
_MOST_BURSTS = 12
_SECONDS_PAST_ANY_EASING = 9.0

_POINTER_SIZE = 34
_LEAD_AT = (640, 96)
_GHOST_SIZE = 0.96
"""It is a little smaller than the ball, which hides it while they are level."""
_FLOORS_IN_SIGHT = 3
_LEAST_COVER = 0.1
"""A floor is gone once this little is left of it, as it is as slow to draw as a whole one."""

_GONE_AT = 0.5
"""The share of a theme's `dissolve` by which the floor that was left has gone, and the new one begins to show."""


class FalldownView(GameView[State, FalldownEvent]):
    """The ball, the four floors and the panel, in perspective."""

    flourish = 1.8
    arcade_style = True
    races_best_run = True

    def __init__(self, app: ViewServices, session: Session[State, FalldownEvent], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Falldown, session.game)
        self.board = self.game.board
        self._tower = Tower(self.level, session.seed)
        self._camera = Camera(self.state.depth)
        self._ball = BallMotion(self.board, self._tower, self.state)
        self._lens = self._camera.matrix(self.now, calm=self.calm)
        self._lock = HoleLock(self.game, self.state) if self.board.hole_needs else None
        self._figures = self._figures_of_floor(since=-_SECONDS_PAST_ANY_EASING)
        self._figures_left: Figures | None = None
        self._ghost: Ghost | None = None
        self._pointer: Point | None = None
        """Where the pointer is, while a button is held to steer by it."""
        self._renderer: Renderer | None = None
        self._scene: Scene | None = None
        """These two need a Painter, so they are made with the first frame."""
        self._floor_left: Floor | None = None
        self._dropped_at = -inf
        self._since_end = 0.0

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        draw_thumbnail(painter, level, rect)

    @property
    def busy(self) -> bool:
        return self._camera.circling > 0 and self.state.status == "playing"

    @property
    def piece_size(self) -> float:
        return _CELLS_ON_STAGE * _PIECE_SHARE * self._tower.cell_height(self.state.floors[0])

    @property
    def rule_panel_room(self) -> Rect:
        return RULE_PANEL_ROOM

    @property
    def introduction_room(self) -> Rect:
        return INTRODUCTION_ROOM

    def rehearse(self, painter: Painter) -> Iterator[object]:
        if self._scene:
            yield from self._scene.figures.rehearse()

    def on_stage(self, point: Point) -> Point:
        col, row = point
        return self._above(row + 0.5, col + 0.5, height=_EFFECTS_HEIGHT)

    def carry_on_from(self, old: GameView[State, FalldownEvent]) -> None:
        super().carry_on_from(old)
        if isinstance(old, FalldownView):
            self._camera.carry_on_from(old._camera)
            self._renderer = old._renderer  # Making its textures again would hold up a reload.

    def race(self, best: Replay) -> None:
        self._ghost = Ghost(best)

    def press(self, at: Point, click: Click) -> None:
        self._pointer = at

    def point(self, at: Point) -> None:
        if self._pointer:
            self._pointer = at

    def release(self, at: Point, click: Click) -> None:
        self._pointer = None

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
                case Met():
                    self._show_meeting(event)
                case Moved():
                    self._show_move(event)
                case RuleEvent():
                    self.show_rule(event)
                case _:
                    assert_never(event)
        self._ball.spin(self.state)

    def idle(self, seconds: float) -> None:
        self.now += seconds
        self._camera.circle(seconds)
        self._pointer = None  # A card would take the release of the button.

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._camera.follow(self.state.depth, seconds)
        self._ball.grow(self.state, seconds)
        if self._lock:
            self._lock.update(self.state, now=self.now, seconds=seconds)
        if self.state.status != "playing":
            self._update_ending(seconds)
        elif self._camera.circling:
            self._camera.swing_back(seconds)
        else:
            self._send_held_keys()
            self._warn_of_panel()

    def draw(self, painter: Painter) -> None:
        if self._renderer is None or self._renderer.generation != painter.generation:
            self._renderer = Renderer(painter)
        if self._scene is None or self._scene.renderer is not self._renderer:
            self._scene = Scene(painter, self._renderer, self.board, self._tower)
        self._lens = self._camera.matrix(self.now, calm=self.calm)
        self._follow_figures()
        gap = max(0.0, self.game.gap(self.state))
        draw_sky(painter, self._tower, self._camera.depth)
        painter.in_depth(partial(self._draw_scene, self._scene, gap))
        self._draw_marks(painter, self._scene)
        if self._pointer and self.state.status == "playing":
            painter.put(painter.sprite("@ring", _POINTER_SIZE), *self._pointer, colour=TEXT)
        draw_hud(painter, self.board, self.state, gap)
        if self._lock and self.state.status != "won":
            self._lock.panel.draw(painter, NEEDS_ROOM)

    @property
    def _theme(self) -> falldown.Theme:
        return self._tower.theme(self.state.depth)

    def _above(self, row: float, col: float, *, height: float) -> Point:
        """Where a point is drawn that is so many cells above the ball's floor."""
        floor = self.state.floors[0]
        up = height * self._tower.cell_height(floor)
        return projected(self._lens, self._tower.place(floor, self.state.depth, row=row, col=col, up=up))

    def _figures_of_floor(self, *, since: float) -> Figures:
        return Figures(self.board, self.state.floors[0], self.state.depth, since=since)

    def _follow_figures(self) -> None:
        if self._figures.floor is not self.state.floors[0]:  # Time has passed with nothing shown.
            self._figures = self._figures_of_floor(since=self.now - _SECONDS_PAST_ANY_EASING)
        for figure in self._figures.follow(self.now)[:_MOST_BURSTS]:
            row, col = figure.cell
            self._throw_sparks(self.on_stage((col, row)), figure.piece.tint)

    def _draw_marks(self, painter: Painter, scene: Scene) -> None:
        if not self.board.book.own_counters:
            return
        for figure in self._figures:
            if figure.marks.numbers and figure.went_at == inf:
                stance = figure.stance(self.now)
                top = stance.up + stance.raised * scene.figures.height_of(figure.kind)
                draw_marks(painter, figure.marks, self._above(stance.row, stance.col, height=top), size=self.piece_size)

    def _show_meeting(self, event: Met) -> None:
        if event.thing and event.speed > _SOFTEST_KNOCK:
            self._figures.knock(event.thing, self.now)

    def _show_move(self, event: Moved) -> None:
        if event.layer == BALL:
            self._ball.carry(self.state, event, self.now)
        elif event.layer == THE_HOLE:
            [trip] = event.trips
            for row, col in trip:
                self.particles.ring(self.on_stage((col, row)), rgb(self._theme.glow), size=2 * self.piece_size)
        else:
            self._figures.move(event, self.now)

    def _show_drop(self, event: Dropped) -> None:
        self._figures.leave(self.now)
        self._figures_left = self._figures
        self._figures = self._figures_of_floor(since=self.now)
        self._floor_left = event.left
        self._dropped_at = self.now
        self.sound(self._theme.sounds.drop, semitones=self.state.depth % _DROP_NOTES)
        lead = self._ghost.lead(self.state.ticks, depth=self.state.depth) if self._ghost else None
        if lead is not None:
            seconds = number_text(abs(lead), decimals=1)
            if lead > 0:
                self.particles.say(tr("{seconds} s behind your best", seconds=seconds), _LEAD_AT, colour=DANGER)
            else:
                self.particles.say(tr("{seconds} s ahead of your best", seconds=seconds), _LEAD_AT, colour=GOOD)

    def _show_lift(self, event: Lifted) -> None:
        if self._scene:
            self.sound(self._theme.sounds.drop, semitones=_OCTAVE)
            at = projected(self._lens, self._ball.middle(self.state))
            sign = "+" if event.floors > 0 else "-"
            words = tr("Panel {floors}", floors=sign + translated(number_phrase(abs(event.floors))))
            self.particles.say(words, at, colour=GOOD if event.floors > 0 else DANGER)

    def _show_knock(self, event: Knocked) -> None:
        if event.speed <= _SOFTEST_KNOCK:
            return
        sounds = self._theme.sounds
        self.sound(sounds.knock if event.wall else sounds.land)
        if self._scene and not event.wall:
            self._throw_sparks(projected(self._lens, self._ball.middle(self.state)), self._theme.glow)

    def _throw_sparks(self, at: Point, tint: str) -> None:
        self.particles.burst(at, rgb(tint), count=8, speed=150, size=11)

    def _update_ending(self, seconds: float) -> None:
        if self.state.status == "lost" and not self._since_end:
            self.sound(self._theme.sounds.crush)
        self._since_end += seconds
        self._camera.circle_after_the_end(self._since_end, seconds)

    def _send_held_keys(self) -> None:
        keys = push_of(self.app.controls.held)
        if self._pointer and keys == NO_KEYS:
            state = self.state
            ball = self.board.handling(state.rules)
            floor = state.floors[0]
            _, level, _ = self._tower.place(floor, state.depth, up=ball.radius * self._tower.cell_height(floor))
            row, col = self._tower.row_and_col(floor, beneath_pointer(self._lens, self._pointer, height=level))
            keys = keys_towards(state, ball, row=row, col=col)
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
        floor = state.floors[0]
        is_finished = state.depth == self.board.spec.floors
        ball = self._ball.pose(state, now=self.now, between=self.between, since_end=self._since_end)
        if not is_finished:
            scene.cut(floor, state.depth, self._figures.sunken)
        scene.renderer.look_through(self._lens)
        scene.renderer.begin_solids()
        scene.draw_ball(state, ball)
        self._draw_floors(scene)
        scene.renderer.begin_decals()
        if self._figures_left and self.now - self._dropped_at < GOING_SECONDS:
            scene.figures.draw(self._figures_left, now=self.now, calm=self.calm)
        if not is_finished:
            scene.figures.draw(self._figures, now=self.now, calm=self.calm)
            scene.draw_wall_shadows(floor, state.depth)
            scene.draw_hole(state, now=self.now, shut=self._lock.shut if self._lock else 0.0)
        scene.draw_shadow(state, ball)
        if self._ghost and state.status == "playing":
            spot = self._ghost.spot(state.ticks, self.between, depth=state.depth, floor=floor)
            if spot:
                scene.draw_ghost(floor, spot, radius=_GHOST_SIZE * ball.radius)
        scene.renderer.begin_overlays()
        if not is_finished:
            scene.draw_panel(state, ball, gap=gap, alarm=clamp(1 - gap / NEAR), throb=self.throb(_THROB_SECONDS))

    def _draw_floors(self, scene: Scene) -> None:
        """From the top down: the floor that was left as it dissolves, and then the four, with the last fading in."""
        state = self.state
        camera = self._camera
        dissolved = (self.now - self._dropped_at) / self._theme.dissolve
        if self._floor_left and dissolved < _GONE_AT:
            cover = (1 - dissolved / _GONE_AT) ** 2
            cover = cover if cover > _LEAST_COVER else 0
            scene.draw_floor(self._floor_left, state.depth - 1, camera, cover=cover, with_shaft=True)
        in_sight = state.floors if camera.circling else state.floors[:_FLOORS_IN_SIGHT]
        for number, floor in enumerate(in_sight, state.depth):
            cover = clamp(dissolved - _GONE_AT) if floor is state.floors[-1] else 1
            is_near = number == state.depth or camera.circling > 0
            scene.draw_floor(floor, number, camera, cover=cover, with_shaft=is_near)
            if number == self.board.spec.floors:  # Nothing lies below the finish.
                if is_near and cover == 1:
                    scene.draw_ornaments(floor, number, now=0.0 if self.calm else self.now)
                break


VIEW = FalldownView
