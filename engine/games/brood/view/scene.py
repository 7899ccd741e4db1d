"""The turf, birds, eggs and things as they are being shown, and how they move.

Lengths are in cells, and paces in radians a second.
"""

from collections.abc import Iterator
from math import sin
from typing import NamedTuple

from engine.art.palette import ACCENT, WHITE
from engine.games.brood.rules.beats import Beat
from engine.games.brood.rules.positions import NOWHERE, AnyPosition, Bird, Fixture, Own, RuledPosition, Stack
from engine.games.brood.view.ground import Ground, changed_cells
from engine.games.brood.view.heading import heading, turned_in_flight
from engine.games.brood.view.layout import BoardLayout
from engine.games.brood.view.piece_drawing import Figures
from engine.rules.standing import Marks, marks_of
from engine.shell.render.easing import blinking, lerp, overshoot, smooth, there_and_back
from engine.shell.render.layout import Point
from engine.shell.render.painter import Painter
from schemas import brood

_LONG_AGO = -1.0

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


_NO_MARKS = Marks()


class _Stirred(NamedTuple):
    """Where a piece that a beat moves, brings or takes is drawn, and how large."""

    at: Point
    scale: float = 1.0


class Scene:
    """It lags behind the game while a turn's beats play."""

    def __init__(self, layout: BoardLayout, theme: brood.Theme, position: AnyPosition) -> None:
        self._layout = layout
        self._board = layout.board
        self._theme = theme
        self._figures = Figures(theme, layout.size)
        self.ground = Ground(layout, self._figures)
        self.position = position
        self._shown = position
        """What this frame draws. A piece that is moving or appearing is taken from after its beat."""
        self._stirred: dict[tuple[str, int], _Stirred] = {}
        """By layer and cell."""
        self._bird_counters: dict[int, Own] = {}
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

    def draw_ground(self, painter: Painter, beat: Beat | None, share: float, *, key: object) -> None:
        """Begins a frame, with the sky and the turf. `key` stands for the level: what stands still is drawn once."""
        self._stir(beat, share)
        stirred = [cell for layer, cell in self._stirred if layer == "cell"]

        def paint() -> None:
            painter.scene(self._theme.scene)
            self.ground.draw(painter, self._shown, without=set(stirred), shadows=True)

        painter.backdrop((key, changed_cells(self._shown), *stirred), paint)
        for cell in sorted(stirred):
            at, scale = self._stirred["cell", cell]
            self.ground.draw_one(painter, self._shown, cell, at, scale=scale)

    def draw_pieces(
        self, painter: Painter, beat: Beat | None, share: float, *, picked: int | None, cheering: bool
    ) -> None:
        """All but what the beat has in the air. `share` is how much of the beat has played."""
        shown = self._shown
        birds = shown.birds
        nests = dict(shown.nests)
        things = dict(shown.things) if isinstance(shown, RuledPosition) else {}
        egg_counters = dict(shown.egg_counters) if isinstance(shown, RuledPosition) else {}
        if beat and beat.what in ("flew", "pushed") and beat.eggs:
            nests[beat.cell] = dict(beat.after.nests).get(beat.cell, ())
        flier = beat.bird if beat and beat.what in ("flew", "left") else None
        wobbling = beat.cell if beat and beat.what in ("brooded", "blocked", "hatched") else NOWHERE
        perched = {bird.cell: number for number, bird in enumerate(birds) if bird.cell != NOWHERE and number != flier}
        for cell in sorted(nests.keys() | perched.keys() | things.keys()):
            at, _ = self._where("egg", cell)
            stack = nests.get(cell, ())
            if stack:
                self._figures.nest(painter, at)
            if cell in things:
                self._draw_thing(painter, cell, things[cell])
            if cell in perched:
                number = perched[cell]
                self._draw_bird(painter, number, sitting=bool(stack), picked=number == picked, cheering=cheering)
            is_covered = cell in perched or cell in things
            wobble = share if cell == wobbling else 0
            self._draw_eggs(painter, stack, at, sat_on=is_covered, wobble=wobble, own=egg_counters.get(cell, ()))
        for cell, number in perched.items():
            colour = ACCENT if number == picked else WHITE
            self._figures.facing(painter, self._where("bird", cell).at, birds[number].facing, colour=colour)

    def draw_motion(self, painter: Painter, beat: Beat, share: float) -> None:
        """What a beat has in the air."""
        start = self._layout.middle(beat.cell)
        if beat.what == "pushed":
            self._draw_eggs(painter, beat.eggs, _between(start, self._layout.middle(beat.to), share), sat_on=False)
        if beat.what not in ("flew", "left"):
            return
        bird = self.position.birds[beat.bird]
        kind = self._board.birds[bird.kind]
        pose = "fly" if self.now % _WINGBEAT_SECONDS < _WINGS_UP_SECONDS else ""
        if marks := self._marks_of(bird).pose:
            pose = f"{pose} {marks}"
        if beat.what == "left":
            lift = _LEAVING_LIFT * share**2
            self._figures.bird(painter, kind, start, bird.facing, pose=pose, lift=lift, alpha=1 - share**3)
        else:
            end = self._layout.middle(beat.to)
            x, y = _between(start, end, share)
            lift = _FLIGHT_LIFT * there_and_back(share)
            self._figures.shadow(painter, (x, y), scale=1 - _SHADOW_SHRINK * lift)
            facing, width = turned_in_flight(bird.facing, heading(start, end), share)
            self._figures.facing(painter, (x, y), bird.facing)
            self._figures.bird(painter, kind, (x, y), facing, pose=pose, lift=lift, width=width)
            self._draw_eggs(painter, beat.eggs, (x, y - lift * self._layout.size), sat_on=True)

    def draw_dragged(self, painter: Painter, bird: Bird, at: Point) -> None:
        """The bird under the pointer."""
        facing = heading(self._layout.middle(bird.cell), at)
        self._figures.bird(painter, self._board.birds[bird.kind], at, facing, pose="fly", alpha=_DRAGGED_ALPHA)

    def _stir(self, beat: Beat | None, share: float) -> None:
        is_under_way = beat is not None and beat.what in ("moved", "appeared")
        self._shown = beat.after if beat and is_under_way else self.position
        self._bird_counters = dict(self._shown.bird_counters) if isinstance(self._shown, RuledPosition) else {}
        self._stirred = {}
        if beat is None:
            return
        scale = {"appeared": overshoot(share), "removed": 1 - share**2}.get(beat.what, 1.0)
        for layer, start, end in beat.motions:
            # With no easing, the steps of a slide join into one motion.
            self._stirred[layer, end] = _Stirred(self._layout.between(start, end, share), scale)

    def rehearse(self, painter: Painter) -> Iterator[object]:
        """The pictures of every kind of piece that the level can hold."""
        board = self._board
        return self._figures.rehearse(painter, birds=board.birds, eggs=board.eggs, things=board.things.values())

    def _where(self, layer: str, cell: int) -> _Stirred:
        return self._stirred.get((layer, cell)) or _Stirred(self._layout.middle(cell))

    def _marks_of(self, bird: Bird) -> Marks:
        book = self._board.book
        if not book.first_own:
            return _NO_MARKS
        return marks_of(book, ("bird", self._board.bird_refs[bird.kind]), self._bird_counters.get(bird.cell, ()))

    def _draw_thing(self, painter: Painter, cell: int, thing: Fixture) -> None:
        at, scale = self._where("thing", cell)
        marks = marks_of(self._board.book, ("thing", thing.kind), thing.own)
        kind = self._board.things[thing.kind]
        self._figures.thing(painter, kind, at, thing.facing, marks=marks, scale=scale, blinks=blinking(self.now, cell))

    def _draw_eggs(
        self, painter: Painter, stack: Stack, at: Point, *, sat_on: bool, wobble: float = 0, own: tuple[Own, ...] = ()
    ) -> None:
        if not stack:
            return
        board = self._board
        eggs = [(board.eggs[kind], turns) for kind, turns in stack]
        marks = []
        if board.book.first_own:
            stored = dict(enumerate(own))
            for index, (kind, _) in enumerate(stack):
                marks.append(marks_of(board.book, ("egg", board.egg_refs[kind]), stored.get(index, ())))
        self._figures.eggs(painter, eggs, at, sat_on=sat_on, wobble=wobble, marks=marks)

    def _draw_bird(self, painter: Painter, number: int, *, sitting: bool, picked: bool, cheering: bool) -> None:
        now = self.now
        bird = self._shown.birds[number]
        at, scale = self._where("bird", bird.cell)
        at = self._place_of(number, at)
        scale *= overshoot((now - self._born_at.get(number, _LONG_AGO)) / _BIRTH_SECONDS)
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
        marks = self._marks_of(bird)
        if marks.pose:
            pose = f"{pose} {marks.pose}"
        self._figures.shadow(painter, at, scale=scale)
        self._figures.bird(painter, kind, at, bird.facing, pose=pose, lift=lift, squash=squash, scale=scale)
        self._figures.marks(painter, marks, at, scale=scale)

    def _place_of(self, number: int, at: Point) -> Point:
        """Where a bird stands, unless it is gliding there or balking."""
        x, y = at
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
