"""What a level fixes, arranged for the rules to use."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeVar

from engine.core.level import Level
from engine.games.falldown.rules.mazes import Floor
from engine.games.falldown.rules.own_effects import OWN_EFFECTS
from engine.games.falldown.rules.state import SPACING
from engine.rules.compile_level import compile_level
from engine.rules.expressions import compile_node
from engine.rules.outline import compile_criterion
from engine.rules.state import RuleState
from engine.rules.world import Book
from schemas import falldown
from schemas.rules.expression_tree import Name, readings_in

P = TypeVar("P", bound=falldown.Piece)

CLEARANCE = 0.02
"""The least room that the ball needs in a corridor, in cells."""

_TALLEST_BALL = 0.9
"""In floors. However small a maze is, the ball must fit between it and the next."""
_SMALLEST_RADIUS = 0.05
_FLOWING_FACTS = {"seconds", "gap", "ball_speed"}
"""These change in ticks in which nothing else happens."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Handling:
    """The ball's numbers, as the changes that are running leave them."""

    radius: float
    full_reach: float
    """How near the ball's middle comes to a wall's, in cells."""
    acceleration: float
    top_speed: float
    friction: float
    steering: float
    rebound: float
    bounce: float
    gravity: float
    slide: float

    def ball_height(self, floor: Floor) -> float:
        """The ball's diameter on a floor, in floors."""
        return _ball_height(self.radius, floor.rows, floor.cols)


class Board:
    """A level's numbers, kinds and rules. Its mazes depend on the seed, so they are in the State."""

    def __init__(self, level: Level, *, outline: Book | None = None) -> None:
        """With an outline of its rules, it can be checked but not played."""
        self.spec = level.spec_as(falldown.Level)
        self.book = outline or compile_level(level, types=falldown.TYPES, own_effects=OWN_EFFECTS)
        tiles = level.every(falldown.Tile)
        self.things = level.every(falldown.Thing)
        self.tile_letters = _by_letter(tiles, listed=self.spec.tiles)
        self.thing_letters = _by_letter(self.things, listed=self.spec.things)
        self.tile_kinds = {**self.tile_letters, **{ref: ref for ref in tiles}}
        """The `pack:name` of each mark that a floor's `tiles` may hold."""
        self.tiles = {mark: tiles[ref] for mark, ref in self.tile_kinds.items()}

        rule_sets = [*(level.get(falldown.Mechanic, ref) for ref in self.spec.mechanics), self.spec]
        self.scatter = [scatter for rules in rule_sets for scatter in rules.scatter]
        needs = [need for rules in rule_sets for need in rules.hole_needs]
        self.hole_needs = [compile_criterion(self.book, need) for need in needs]
        solids = {ref: thing.solid.tree for ref, thing in self.things.items() if thing.solid and thing.can_be_solid}
        self.solid = {ref: compile_node(tree, self.book) for ref, tree in solids.items()}
        """For each kind of thing that can be solid, what says whether one is."""
        self.book.active |= bool(self.things or self.scatter or needs)

        readings = {one.name for tree in solids.values() for one in readings_in(tree) if isinstance(one, Name)}
        self.flows = bool(_FLOWING_FACTS & (readings | self.book.judging_reads))
        """Whether a goal, a fail, the hole or a solid thing must be looked at in every tick."""
        self.usual_handling = self._changed_by(RuleState())
        self._last_changes: list[tuple[str, str, float]] = []
        self._last_handling = self.usual_handling

    def handling(self, rules: RuleState) -> Handling:
        """The ball's numbers at present."""
        if not rules.changes:
            return self.usual_handling
        changes: list[tuple[str, str, float]] = [(one.number, one.way, one.amount) for one in rules.changes]
        if changes != self._last_changes:  # Every tick asks.
            self._last_changes = changes
            self._last_handling = self._changed_by(rules)
        return self._last_handling

    def _changed_by(self, rules: RuleState) -> Handling:
        ball = self.spec.ball
        number = partial(self.book.number, rules)
        widest = max(ball.radius, (1 - self.spec.wall - CLEARANCE) / 2)
        radius = max(_SMALLEST_RADIUS, min(widest, ball.radius * number("size", 1)))
        return Handling(
            radius=radius,
            full_reach=radius + self.spec.wall / 2,
            acceleration=number("acceleration", ball.acceleration),
            top_speed=number("top_speed", ball.top_speed),
            friction=number("friction", ball.friction),
            steering=number("steering", ball.steering),
            rebound=number("rebound", ball.rebound),
            bounce=number("bounce", ball.bounce),
            gravity=number("gravity", ball.gravity),
            slide=ball.slide,
        )


def _by_letter(kinds: dict[str, P], *, listed: tuple[str, ...]) -> dict[str, str]:
    """The kind that each letter means. One that the level lists outranks one that only a rule names."""
    refs = sorted(kinds, key=lambda ref: ref in listed)
    return {letter.upper(): ref for ref in refs if (letter := kinds[ref].letter)}


@lru_cache(maxsize=64)  # Every tick asks.
def _ball_height(radius: float, rows: int, cols: int) -> float:
    return min(_TALLEST_BALL, 2 * radius / (SPACING * max(rows, cols)))
