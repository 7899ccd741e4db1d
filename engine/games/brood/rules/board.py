"""A compiled level of Brood, with its first position."""

from functools import cached_property
from typing import NamedTuple

from engine.core.grids import STEPS
from engine.core.level import Level
from engine.games.brood.rules.own_effects import OWN_EFFECTS
from engine.games.brood.rules.positions import (
    FACINGS,
    NOWHERE,
    AnyPosition,
    Bird,
    Own,
    Position,
    RuledPosition,
    Stack,
    Tally,
)
from engine.games.brood.rules.tables import Tables, is_safe
from engine.games.brood.rules.turn import Turn
from engine.rules import phases
from engine.rules.compile_level import compile_level
from schemas import brood

__all__ = ["FACINGS", "NOWHERE", "STEPS", "Bird", "Board", "Position", "is_safe"]


class _Opening(NamedTuple):
    position: AnyPosition
    first_gaps: tuple[float, ...]


class Board(Tables):
    """All that play and the solver need of a level."""

    def __init__(self, level: Level) -> None:
        super().__init__(level, compile_level(level, types=brood.TYPES, own_effects=OWN_EFFECTS))

    @cached_property
    def start(self) -> AnyPosition:
        """The position before the first move, once `on_start` has run."""
        return self._opening.position

    @property
    def first_gaps(self) -> tuple[float, ...]:
        """How far each goal and fail was from being met at the start."""
        return self._opening.first_gaps

    def whole(self, position: AnyPosition, *, moves: int = 0) -> AnyPosition:
        """A position as this level needs it. What a plain one does not say is as it is at the start."""
        if not self.book.active or isinstance(position, RuledPosition):
            return position
        start = self.start
        assert isinstance(start, RuledPosition)
        return start._replace(
            birds=position.birds,
            nests=position.nests,
            hatched=position.hatched,
            bird_counters=start.bird_counters if position.birds == start.birds else (),
            egg_counters=start.egg_counters if position.nests == start.nests else (),
            tally=start.tally._replace(moves=moves),
        )

    def without_idle_count(self, position: AnyPosition) -> AnyPosition:
        """A position with its count of moves left out, unless a rule reads it."""
        if isinstance(position, RuledPosition) and "moves" not in self.book.reads:
            return position._replace(tally=position.tally._replace(moves=0))
        return position

    def world(self, position: AnyPosition) -> Turn:
        """A position as rules see it, with nobody watching."""
        world = Turn(self)
        world.load(self.whole(position))
        world.rules.first_gaps = self.first_gaps
        return world

    @cached_property
    def _opening(self) -> _Opening:
        position = self._as_laid()
        if not self.book.active:
            return _Opening(position, first_gaps=())
        world = Turn(self)
        world.load(self._with_the_rest(position))
        phases.start(world)
        return _Opening(world.position(), world.rules.first_gaps)

    def _as_laid(self) -> Position:
        birds = tuple(
            Bird(kind=self.bird_number[bird.kind], cell=self.cell(*bird.at), facing=FACINGS.index(bird.facing))
            for bird in self.spec.birds
        )
        nests: dict[int, Stack] = {}
        for placed in self.spec.eggs:
            cell = self.cell(*placed.at)
            egg = (self.egg_number[placed.kind], placed.turns)
            nests[cell] = (*nests.get(cell, ()), egg)
        return Position(birds, tuple(sorted(nests.items())), hatched=0)

    def _with_the_rest(self, position: Position) -> RuledPosition:
        spec = self.spec
        of_birds = {self.cell(*bird.at): self.own(("bird", bird.kind), bird.counters) for bird in spec.birds}
        of_eggs: dict[int, list[Own]] = {}
        for egg in spec.eggs:
            of_eggs.setdefault(self.cell(*egg.at), []).append(self.own(("egg", egg.kind), egg.counters))
        counters = tuple(phases.first_state(self.book, seed=0).counters)
        return RuledPosition(
            *position,
            things=tuple((self.cell(*thing.at), self.fixture("thing", thing)) for thing in spec.things),
            cells=(),
            bird_counters=tuple((cell, own) for cell, own in of_birds.items() if own),
            egg_counters=tuple((cell, tuple(owns)) for cell, owns in of_eggs.items() if any(owns)),
            tally=Tally(counters, moves=0, changes=(), waiting=(), verdict="", reason="", runaway=""),
        )
