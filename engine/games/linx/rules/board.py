"""What a level fixes, arranged for the rules to use."""

from collections.abc import Iterable
from math import cos, radians, sin

from engine.core.level import Level
from engine.games.linx.rules.bridges import is_within, underpasses
from engine.games.linx.rules.curve import Point, curve_through
from engine.games.linx.rules.dealing import ball_count
from engine.games.linx.rules.open_air import OpenAir
from engine.games.linx.rules.state import Ball, Bar, Section, State
from engine.rules.world import Book
from schemas import linx
from schemas.linx_language import BALL_LAYER
from schemas.rules.definitions import Criterion
from schemas.rules.expression_tree import Name, readings_in

_SINE_DIGITS = 9
"""Maths libraries differ in the last bits of a sine."""


class Board:
    """A level's curves, numbers and kinds of ball."""

    def __init__(self, level: Level, book: Book) -> None:
        self.book = book
        self.spec = level.spec_as(linx.Level)
        self.rules = level.get(linx.Rules, self.spec.rules)
        self.colours = level.every(linx.Colour)
        self.specials = {ref: kind for ref, kind in level.every(linx.Special).items() if ref not in self.colours}
        self.wildcards = {ref for ref, special in self.specials.items() if special.wild}
        self.companions = {ref for ref, special in self.specials.items() if special.matches}
        """The specials that go with any run that they touch."""
        self.props = level.every(linx.Prop)
        self.has_entry_effects = book.listens("on_enter")
        self.drifting_criteria = [one for one in (*book.goals, *book.fails) if _drifts(one.written, book)]
        """The goals and fails that can come to hold while the string only rolls."""
        self.ball_count = sum(map(ball_count, self.spec.paths))
        self.rail = curve_through(self.spec.rail.points) if self.spec.rail else None
        degrees = self.spec.rail.degrees if self.spec.rail else None
        self.facing = None if degrees is None else _heading(degrees)
        """The one way that the shooter fires, if it cannot turn."""
        self.prize_weights = self._prize_weights()
        """The specials that a long run can earn, and how often each is drawn."""
        self.curves = [curve_through(path.points) for path in self.spec.paths]
        covered = underpasses(self.spec.paths, self.curves)
        self._out_of_reach = [(*path.tunnels, *under) for path, under in zip(self.spec.paths, covered, strict=True)]
        self.open_air = OpenAir(self.curves)
        self.fixed_bars = [Bar(*bar.at, degrees=bar.degrees) for bar in self.spec.fixed_deflectors]
        self.is_still = self.spec.speed == 0
        """Whether it is a puzzle whose string does not roll."""

    def number(self, state: State, name: str) -> float:
        """One of the rules' numbers, as any changes leave it."""
        usual: float = self.spec.speed if name == "speed" else getattr(self.rules, name)
        return self.book.number(state.rules, name, usual) if state.rules.changes else usual

    def shooter_at(self, state: State) -> Point:
        """Where the shooter stands."""
        return state.shooter or self.spec.shooter

    def on_rail(self, point: Point) -> Point:
        """The nearest that the shooter can come to a point."""
        return self.rail.point(self.rail.nearest(point)) if self.rail else self.spec.shooter

    def point(self, path: int, along: float) -> Point:
        """Where a place on a path is on the field."""
        return self.curves[path].point(along)

    def in_tunnel(self, path: int, along: float) -> bool:
        """Whether a ball at this place is out of reach: in a tunnel, or under a bridge."""
        return is_within(self._out_of_reach[path], along)

    def on_bridge(self, path: int, along: float) -> bool:
        """Whether a ball at this place is raised over whatever it crosses."""
        return is_within(self.spec.paths[path].bridges, along)

    def ends_of(self, bar: Bar) -> tuple[Point, Point]:
        """The two ends of a deflector."""
        half = self.rules.deflector_length / 2
        across, down = _heading(bar.degrees)
        dx = across * half
        dy = down * half
        return (bar.x - dx, bar.y - dy), (bar.x + dx, bar.y + dy)

    def shots_left(self, state: State) -> int | None:
        """How many more shots the player may fire, if the level limits them."""
        to_deal = self.shots_to_deal(state)
        return None if to_deal is None else to_deal + len(state.held)

    def shots_to_deal(self, state: State) -> int | None:
        """How many of those the shooter has yet to be dealt."""
        if self.spec.shots is None:
            return None
        return max(0, int(self.book.number(state.rules, "shots", self.spec.shots)) - state.dealt)

    def pulls(self, ahead: Section, behind: Section) -> bool:
        """Whether the two sides of a gap match."""
        first = self._facing(reversed(ahead.balls))
        second = self._facing(behind.balls)
        if not first or not second:
            return False
        if first != second and first not in self.wildcards and second not in self.wildcards:
            return False
        return bool(self._facing(behind.balls[: behind.entered]))  # A ball that is still to enter pulls nothing.

    def _facing(self, inwards: Iterable[Ball]) -> str:
        """The colour or wildcard that a section shows to a gap, or nothing. A gap looks through other specials."""
        for ball in inwards:
            kind = ball.kind
            if kind in self.colours or kind in self.wildcards:
                return kind
            if kind not in self.companions:
                break
        return ""

    def _prize_weights(self) -> dict[str, float]:
        weights = {}
        for ref, given in sorted(self.spec.specials.items()):
            if ref not in self.specials:
                continue
            weight = self.specials[ref].weight if given is None else given
            if weight:
                weights[ref] = weight
        return weights


def _drifts(criterion: Criterion, book: Book) -> bool:
    """A sum of balls' own counters grows as they come out of home."""
    of_balls = [kind.counters for (layer, _), kind in book.kinds.items() if layer == BALL_LAYER]
    drifting = {"seconds", *book.language.level_facts}.union(*of_balls)
    return any(isinstance(read, Name) and read.name in drifting for read in readings_in(criterion.condition.tree))


def _heading(degrees: float) -> Point:
    angle = radians(degrees)
    return round(cos(angle), _SINE_DIGITS), round(sin(angle), _SINE_DIGITS)
