"""The turf, birds and eggs as they are being shown, and how they move.

Lengths are in cells, and paces in radians a second.
"""

from math import sin

from engine.art.palette import ACCENT, INK, WHITE
from engine.games.brood.rules.board import NOWHERE, Bird, Position, Stack
from engine.games.brood.rules.turn import Beat
from engine.games.brood.view.layout import BoardLayout
from engine.games.brood.view.piece_drawing import Figures
from engine.shell.render.easing import blinking, lerp, overshoot, smooth, there_and_back
from engine.shell.render.layout import Point
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded
from schemas import brood

_LONG_AGO = -1.0

_TURF_SHADOW_ASIDE = 6
"""This and the radius are in units of the stage."""
_TURF_SHADOW_RADIUS = 16
_TURF_SHADOW_DROP = 0.28
_TURF_SHADOW_ALPHA = 0.16

_GLIDE_SECONDS = 0.18
_BIRTH_SECONDS = 0.22
_BUMP_SECONDS = 0.18
_BUMP_SQUASH = 0.2
_BREATH_SQUASH = 0.015
_BREATH_PACE = 3
_BALK_SECONDS = 0.3
_BALK_SHAKE = 8
"""In units of the stage."""
_BALK_PACE = 40

_SITTING_LIFT = 0.02
_HOVER_LIFT = 0.1
_HOVER_BOB = 0.02
_HOVER_PACE = 9
_CHEER_LIFT = 0.2
_CHEER_PACE = 7
_DRAGGED_ALPHA = 0.85

_FLIGHT_LIFT = 0.5
_SHADOW_SHRINK = 0.6
"""For each cell of lift."""
_LEAVING_LIFT = 4
_WINGBEAT_SECONDS = 0.16
_WINGS_UP_SECONDS = 0.1


class Scene:
    """It lags behind the game while a turn's beats play."""

    def __init__(self, layout: BoardLayout, theme: brood.Theme, position: Position) -> None:
        self._layout = layout
        self._board = layout.board
        self._theme = theme
        self._figures = Figures(theme, layout.size)
        self.position = position
        self.now = 0.0
        self._bumped_at: dict[int, float] = {}
        self._born_at: dict[int, float] = {}
        self._balking: int | None = None
        self._balked_at = _LONG_AGO
        self._gliding_from: tuple[Bird, ...] = ()
        self._glided_at = _LONG_AGO

    def glide_from(self, old: "Scene") -> None:
        """Has the birds slide from where they were before an undo or a restart."""
        self.now = old.now
        self._gliding_from = old.position.birds
        self._glided_at = old.now

    def balk(self, bird: int) -> None:
        """Has a bird shake its head."""
        self._balking = bird
        self._balked_at = self.now

    def pass_beat(self, beat: Beat) -> None:
        """Moves on to the position after a beat."""
        self.position = beat.after
        if beat.what in ("flew", "turned", "laid", "changed"):
            self._bumped_at[beat.bird] = self.now
        elif beat.what == "hatched" and beat.to != NOWHERE:
            chick = len(beat.after.birds) - 1
            self._born_at[chick] = self.now

    def draw_ground(self, painter: Painter) -> None:
        """All that stands still."""
        layout = self._layout
        painter.scene(self._theme.scene)
        cells = [cell for cell, active in enumerate(self._board.active) if active]
        for cell in cells:
            shadow = layout.square(cell).moved(_TURF_SHADOW_ASIDE, layout.size * _TURF_SHADOW_DROP)
            rounded(painter, shadow, INK, radius=_TURF_SHADOW_RADIUS, alpha=_TURF_SHADOW_ALPHA)
        for cell in cells:
            row, column = self._board.place(cell)
            self._figures.turf(painter, layout.middle(cell), dark=(row + column) % 2 == 1)

    def draw_pieces(
        self, painter: Painter, beat: Beat | None, share: float, *, picked: int | None, cheering: bool
    ) -> None:
        """All but what the beat has in the air. `share` is how much of the beat has played."""
        birds = self.position.birds
        nests = dict(self.position.nests)
        if beat and beat.what in ("flew", "pushed") and beat.eggs:
            nests[beat.cell] = dict(beat.after.nests).get(beat.cell, ())
        flier = beat.bird if beat and beat.what in ("flew", "left") else None
        wobbling = beat.cell if beat and beat.what in ("brooded", "blocked", "hatched") else NOWHERE
        perched = {bird.cell: number for number, bird in enumerate(birds) if bird.cell != NOWHERE and number != flier}
        for cell in sorted(nests.keys() | perched.keys()):
            at = self._layout.middle(cell)
            stack = nests.get(cell, ())
            if stack:
                self._figures.nest(painter, at)
            if cell in perched:
                number = perched[cell]
                self._draw_bird(painter, number, sitting=bool(stack), picked=number == picked, cheering=cheering)
            self._draw_eggs(painter, stack, at, sat_on=cell in perched, wobble=share if cell == wobbling else 0)
        for cell, number in perched.items():
            colour = ACCENT if number == picked else WHITE
            self._figures.facing(painter, self._layout.middle(cell), birds[number].facing, colour=colour)

    def draw_motion(self, painter: Painter, beat: Beat, share: float) -> None:
        """What a beat has in the air."""
        bird = self.position.birds[beat.bird]
        kind = self._board.birds[bird.kind]
        start = self._layout.middle(beat.cell)
        pose = "fly" if self.now % _WINGBEAT_SECONDS < _WINGS_UP_SECONDS else ""
        if beat.what == "left":
            lift = _LEAVING_LIFT * share**2
            self._figures.bird(painter, kind, start, bird.facing, pose=pose, lift=lift, alpha=1 - share**3)
        elif beat.what == "pushed":
            self._draw_eggs(painter, beat.eggs, _between(start, self._layout.middle(beat.to), share), sat_on=False)
        elif beat.what == "flew":
            x, y = _between(start, self._layout.middle(beat.to), share)
            lift = _FLIGHT_LIFT * there_and_back(share)
            self._figures.shadow(painter, (x, y), scale=1 - _SHADOW_SHRINK * lift)
            self._figures.bird(painter, kind, (x, y), bird.facing, pose=pose, lift=lift)
            self._draw_eggs(painter, beat.eggs, (x, y - lift * self._layout.size), sat_on=True)

    def draw_dragged(self, painter: Painter, bird: Bird, at: Point) -> None:
        """The bird under the pointer."""
        self._figures.bird(painter, self._board.birds[bird.kind], at, bird.facing, pose="fly", alpha=_DRAGGED_ALPHA)

    def _draw_eggs(self, painter: Painter, stack: Stack, at: Point, *, sat_on: bool, wobble: float = 0) -> None:
        if stack:
            eggs = [(self._board.eggs[kind], turns) for kind, turns in stack]
            self._figures.eggs(painter, eggs, at, sat_on=sat_on, wobble=wobble)

    def _draw_bird(self, painter: Painter, number: int, *, sitting: bool, picked: bool, cheering: bool) -> None:
        now = self.now
        bird = self.position.birds[number]
        at = self._place_of(number)
        scale = overshoot((now - self._born_at.get(number, _LONG_AGO)) / _BIRTH_SECONDS)
        bump = there_and_back((now - self._bumped_at.get(number, _LONG_AGO)) / _BUMP_SECONDS)
        squash = _BUMP_SQUASH * bump + _BREATH_SQUASH * sin(_BREATH_PACE * now + number)
        lift = _SITTING_LIFT if sitting else 0.0
        pose = "blink" if blinking(now, number) else ""
        if picked:
            lift += _HOVER_LIFT + _HOVER_BOB * sin(_HOVER_PACE * now)
            pose = "fly"
        if cheering:
            lift += _CHEER_LIFT * abs(sin(_CHEER_PACE * now + number))
        kind = self._board.birds[bird.kind]
        self._figures.shadow(painter, at, scale=scale)
        self._figures.bird(painter, kind, at, bird.facing, pose=pose, lift=lift, squash=squash, scale=scale)

    def _place_of(self, number: int) -> Point:
        """The middle of a bird's cell, unless it is gliding there or balking."""
        x, y = self._layout.middle(self.position.birds[number].cell)
        was = self._gliding_from[number].cell if number < len(self._gliding_from) else NOWHERE
        if was != NOWHERE:
            x, y = _between(self._layout.middle(was), (x, y), (self.now - self._glided_at) / _GLIDE_SECONDS)
        if number == self._balking:
            strength = there_and_back((self.now - self._balked_at) / _BALK_SECONDS)
            x += _BALK_SHAKE * sin(_BALK_PACE * self.now) * strength
        return x, y


def _between(start: Point, end: Point, share: float) -> Point:
    """A point on the way, which eases in and out."""
    start_x, start_y = start
    end_x, end_y = end
    return lerp(start_x, end_x, smooth(share)), lerp(start_y, end_y, smooth(share))
