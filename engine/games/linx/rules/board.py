"""What a level fixes, arranged for the rules to use."""

from math import cos, radians, sin

from engine.core.level import Level
from engine.games.linx.rules.curve import Point, curve_through
from engine.games.linx.rules.state import Bar, Section
from schemas import linx


class Course:
    """A level's curves, numbers and kinds of ball."""

    def __init__(self, level: Level) -> None:
        self.spec = level.spec_as(linx.Level)
        self.rules = level.get(linx.Rules, self.spec.rules)
        self.colours = level.every(linx.Colour)
        self.specials = {ref: kind for ref, kind in level.every(linx.Special).items() if ref not in self.colours}
        self.wild = {ref for ref, special in self.specials.items() if special.wild}
        self.minds_entry = any(special.on_enter for special in self.specials.values())
        self.odds = {
            ref: odds
            for ref, weight in sorted(self.spec.specials.items())
            if ref in self.specials and (odds := self.specials[ref].weight if weight is None else weight)
        }
        self.curves = [curve_through(path.points) for path in self.spec.paths]
        self.fixed_bars = [Bar(*bar.at, bar.degrees) for bar in self.spec.fixed_deflectors]

    def point(self, path: int, along: float) -> Point:
        """Where a place on a path is on the field."""
        return self.curves[path].at(along)[:2]

    def in_tunnel(self, path: int, along: float) -> bool:
        """Whether a ball at this place is out of reach."""
        return any(start <= along <= end for start, end in self.spec.paths[path].tunnels)

    def ends_of(self, bar: Bar) -> tuple[Point, Point]:
        """The two ends of a deflector."""
        half = self.rules.deflector_length / 2
        # Maths libraries differ in the last bits of a sine.
        dx, dy = round(cos(radians(bar.degrees)), 9) * half, round(sin(radians(bar.degrees)), 9) * half
        return (bar.x - dx, bar.y - dy), (bar.x + dx, bar.y + dy)

    def pulls(self, ahead: Section, behind: Section) -> bool:
        """Whether the two sides of a gap match."""
        first = self._facing(ahead, range(len(ahead.balls) - 1, -1, -1))
        second = first and self._facing(behind, range(behind.entered))
        return bool(second) and (first == second or first in self.wild or second in self.wild)

    def _facing(self, section: Section, inwards: range) -> str:
        for index in inwards:
            kind = section.balls[index].kind
            if kind in self.colours or kind in self.wild:
                return kind
        return ""
