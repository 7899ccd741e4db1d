"""Lining a shot up: straight, through a gap, off a fixed deflector, or off one of the player's own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.games.linx.bot.aiming import (
    FAR,
    deflector_spots,
    gives_a_direction,
    mirror_at,
    placing,
    shoot,
    start_of_shot,
    stations,
)
from engine.games.linx.bot.skilled.habits import Habits
from engine.games.linx.bot.trials import Turn, rolled_on
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point, distance
from engine.games.linx.rules.deflectors import objection
from engine.games.linx.rules.rolling import rolling_speed
from engine.games.linx.rules.shot_flight import ANY_BALL, BAR_REACH, Flight, aimed, fly, get_past
from engine.games.linx.rules.state import Bar, Prop, Section, State
from schemas.linx import BALL

_ROOM_FOR_A_DEFLECTOR = 1.2 * BALL
"""A place nearer than this to a path is not worth a thought."""
_SPOTS_IN_A_GLANCE = 3
"""For each place that it may try, so many are looked at to find one that the shooter can see."""


class Line(NamedTuple):
    """A line of fire, and where it is expected to end."""

    target: Point
    flight: Flight
    through_gap: bool
    rolled: float
    """How far the string is expected to roll meanwhile."""
    sliding: tuple[str, ...] = ()
    bar: Bar | None = None
    """The deflector to place for it."""

    @property
    def turn(self) -> Turn:
        """Its moves, from when none of the player's deflectors is placed."""
        deflecting = [placing(self.bar)] if self.bar else []
        return [*self.sliding, *deflecting, shoot(self.target)]


class Mark(NamedTuple):
    """Something to shoot at."""

    where: Callable[[float], Point]
    """Where it is, once the string has rolled so far."""
    is_met: Callable[[Flight], bool]


def mark_on_string(board: Board, state: State, path: int, section: Section, slots: range, *, index: float) -> Mark:
    """A place in a section, by a ball's index or between two, for a shot that is to go in at one of some slots."""
    along = section.place(index)
    rolls = section is state.tracks[path].sections[-1]

    def is_met(flight: Flight) -> bool:
        strike = flight.strike
        return strike is not None and strike.section.balls is section.balls and strike.slot in slots

    return Mark(lambda rolled: board.point(path, along + rolled if rolls else along), is_met)


def mark_on_prop(prop: Prop) -> Mark:
    """A prop, where it stands now."""
    return Mark(lambda _: (prop.x, prop.y), lambda flight: flight.prop is prop)


class Sights:
    """What can be hit at one moment. It looks at where the balls are, and never at their kinds."""

    def __init__(self, board: Board, state: State, habits: Habits) -> None:
        self._board = board
        self._habits = habits
        self._shooter = state.shooter
        self._stations = list(stations(board, state))
        self._scene = replace(state, tracks=[rolled_on(track, by=0) for track in state.tracks], bars=[])
        """Its strings can be rolled on, and leave the real ones where they are."""
        self._rolling = [(home, home.front) for track in self._scene.tracks for home in track.sections[-1:]]
        self._roll_a_unit = habits.skill.leading * rolling_speed(board, state) / board.number(state, "shot_speed")
        """How far it expects the string to roll while a shot flies one unit."""
        self._open_spots: list[Point] | None = None

    def straight(self, mark: Mark) -> Line | None:
        """A straight shot, from where the shooter stands or from elsewhere on its rail."""
        for station, sliding in self._stations:
            self._scene.shooter = station
            now = mark.where(0)
            rolled = self._roll_a_unit * max(0.0, distance(self._start_for(now), now) - BALL)
            if line := self._line(mark, mark.where(rolled), rolled):
                return line._replace(sliding=tuple(sliding)) if sliding else line
        return None

    def banked(self, mark: Mark) -> Line | None:
        """A shot off a deflector. A string that stands still leaves time to think of every place for one."""
        if not self._habits.skill.bank_tries:
            return None
        self._scene.shooter = self._shooter
        return self._off_a_fixed_bar(mark) or self._off_a_placed_bar(mark)

    def _off_a_fixed_bar(self, mark: Mark) -> Line | None:
        for bar in self._board.fixed_bars:
            rolled = self._rolled_by_way_of(bar.middle, mark)
            image = _image_in(self._board, bar, mark.where(rolled), seen_from=self._start_for(bar.middle))
            if image and (line := self._line(mark, image, rolled)):
                return line
        return None

    def _off_a_placed_bar(self, mark: Mark) -> Line | None:
        if not self._board.spec.deflectors:
            return None
        scene = self._scene
        for spot in self._spots_in_view():
            rolled = self._rolled_by_way_of(spot, mark)
            bar = mirror_at(spot, self._start_for(spot), mark.where(rolled))
            if bar is None:
                continue
            scene.bars = [bar]
            line = self._line(mark, spot, rolled)
            scene.bars = []
            if line and not objection(self._board, scene, bar):
                return line._replace(bar=bar)
        return None

    def _spots_in_view(self) -> list[Point]:
        if self._open_spots is None:
            self._open_spots = list(self._look_for_spots())
        return self._open_spots

    def _look_for_spots(self) -> Iterator[Point]:
        spots = _roomy_spots(self._board)
        most = self._habits.skill.bank_tries
        if spots and not self._board.is_still:
            spots = [self._habits.chance.choice(spots) for _ in range(most * _SPOTS_IN_A_GLANCE)]
        found = 0
        for spot in spots:
            way = distance(self._start_for(spot), spot)
            if way < BALL:
                continue
            shot = aimed(self._board, self._scene, ANY_BALL, spot)
            if not fly(self._board, self._scene, shot, way, mind_gaps=False).strike:
                yield spot
                found += 1
            if found == most and not self._board.is_still:
                return

    def _start_for(self, target: Point) -> Point:
        return start_of_shot(self._board, self._scene, target)

    def _rolled_by_way_of(self, corner: Point, mark: Mark) -> float:
        return self._roll_a_unit * (distance(self._start_for(corner), corner) + distance(corner, mark.where(0)))

    def _line(self, mark: Mark, target: Point, rolled: float) -> Line | None:
        board = self._board
        scene = self._scene
        if not gives_a_direction(board, scene, target):
            return None
        for home, front in self._rolling:
            home.front = front + rolled
        shot = aimed(board, scene, ANY_BALL, target)
        flight = fly(board, scene, shot, FAR)
        while flight.prop and not mark.is_met(flight) and get_past(board, scene, shot, flight.prop):
            flight = fly(board, scene, shot, FAR)
        if not mark.is_met(flight) or (shot.through_gap and not self._habits.skill.uses_gaps):
            return None
        return Line(target, flight, shot.through_gap, rolled)


@lru_cache(maxsize=4)
def _roomy_spots(board: Board) -> list[Point]:
    return [
        spot
        for spot in deflector_spots()
        if all(curve.keeps_away(spot, by=_ROOM_FOR_A_DEFLECTOR) for curve in board.curves)
    ]


def _image_in(board: Board, bar: Bar, goal: Point, *, seen_from: Point) -> Point | None:
    """Where a goal's reflection lies in a deflector, if the goal is on the side that is seen."""
    (start_x, start_y), (end_x, end_y) = board.ends_of(bar)
    normal_x = (start_y - end_y) / board.rules.deflector_length
    normal_y = (end_x - start_x) / board.rules.deflector_length

    def height_of(point: Point) -> float:
        x, y = point
        return (x - bar.x) * normal_x + (y - bar.y) * normal_y

    face = BAR_REACH if height_of(seen_from) > 0 else -BAR_REACH
    above_face = height_of(goal) - face
    if above_face * face <= 0:
        return None
    goal_x, goal_y = goal
    return goal_x - 2 * above_face * normal_x, goal_y - 2 * above_face * normal_y
