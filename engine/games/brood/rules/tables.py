"""What a level of Brood fixes, as small numbers and tables, so that play and the solver share one quick turn."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.core.grids import SIDES, STEPS, Cell, Step
from engine.core.level import Level
from engine.games.brood.rules.geometry import NumberedSquares
from engine.games.brood.rules.positions import EAST, FACINGS, NOWHERE, Fixture, Nests, Own
from engine.rules.expressions import Reader, compile_node
from engine.rules.rulebook import KindKey
from engine.rules.world import Book
from schemas import brood
from schemas.brood_triggers import Barriers
from schemas.rules.basic_effects import Remove
from schemas.rules.effect_lists import Effect
from schemas.rules.language import NONE


def is_safe(egg: brood.Egg) -> bool:
    """Whether hatching such an egg can count towards a win."""
    brooding_spoils = _always_does(egg.on_brood, (brood.BreakEggs, brood.Lose, Remove))
    hatching_loses = _always_does(egg.on_hatch, (brood.Lose,))
    return egg.hatches and not brooding_spoils and not hatching_loses


def _always_does(effects: Sequence[Effect], models: tuple[type[Effect], ...]) -> bool:
    return any(type(effect) in models and not (effect.condition or effect.target) for effect in effects)


class Barrier(NamedTuple):
    """The conditions under one key, such as `bars_entry`."""

    of_kinds: dict[KindKey, Reader]
    general: list[Reader]


def _compile_barrier(book: Book, general: Sequence[Barriers], key: str) -> Barrier | None:
    barrier = Barrier(of_kinds={}, general=[])
    for kind, definition in book.kinds.items():
        if key in type(definition).model_fields and (condition := getattr(definition, key)):
            barrier.of_kinds[kind] = compile_node(condition.tree, book)
    for rules in general:
        if condition := getattr(rules, key):
            barrier.general.append(compile_node(condition.tree, book))
    return barrier if barrier.of_kinds or barrier.general else None


class Tables:
    """A level's cells, kinds, rules and goal. Kinds of bird and egg are numbered in order of name."""

    def __init__(self, level: Level, book: Book) -> None:
        spec = level.spec_as(brood.Level)
        self.spec = spec
        self.book = book
        self.rows = len(spec.grid)
        self.columns = len(spec.grid[0])
        self.active = [mark != brood.GAP for row in spec.grid for mark in row]
        """For each cell, whether the level lays turf there."""
        self.geometry = NumberedSquares(self.rows, self.columns)

        birds = level.every(brood.Bird)
        self.birds = list(birds.values())
        self.bird_refs = list(birds)
        self.bird_number = {ref: number for number, ref in enumerate(birds)}

        eggs = level.every(brood.Egg)
        self.eggs = list(eggs.values())
        self.egg_refs = list(eggs)
        self.egg_number = {ref: number for number, ref in enumerate(eggs)}

        self.things = level.every(brood.Thing)
        self.cell_kinds = level.every(brood.CellKind)
        general: list[Barriers] = [*(level.get(brood.Mechanic, ref) for ref in spec.mechanics), spec]
        self.bars_entry = _compile_barrier(book, general, "bars_entry")
        self.bars_exit = _compile_barrier(book, general, "bars_exit")
        self.bars_flight = _compile_barrier(book, general, "bars_flight")
        barriers = (self.bars_entry, self.bars_exit, self.bars_flight)
        book.active |= bool(self.things or self.cell_kinds or any(barriers))
        self.has_leaps = any(bird.leaps for bird in self.birds)

        self.ignored = [{self.egg_number[ref] for ref in bird.ignores} for bird in self.birds]
        """For each kind of bird, the kinds of egg that it never broods."""
        self.chicks = [None if egg.chick is None else self.bird_number[egg.chick] for egg in self.eggs]
        """For each kind of egg, the kind of bird that it gives."""
        self.bars = [egg.bars for egg in self.eggs]
        """For each kind of egg, the offsets at which no bird may land."""
        self.safe = [is_safe(egg) for egg in self.eggs]
        self.goal = spec.hatch or sum(self.safe[self.egg_number[egg.kind]] for egg in spec.eggs)
        """How many eggs must hatch. With 0, hatching is no way to win."""
        if book.active and self.eggs and not self.goal:  # Rules may yet make an egg, or make one safe.
            self.goal = max(1, len(spec.eggs))
        self._routes: dict[tuple[int, int], list[list[int]]] = {}
        self._masked_routes: dict[tuple[int, int], list[tuple[int, list[int]]]] = {}

    @cached_property
    def ground(self) -> list[Fixture | None]:
        """Each cell as the level lays it. None is a gap."""
        meanings = {brood.ACTIVE: Fixture(NONE, EAST, own=()), brood.GAP: None}
        for mark, laid in self.spec.legend.items():
            meanings[mark] = self.fixture("cell", laid)
        return [meanings[mark] for row in self.spec.grid for mark in row]

    @cached_property
    def laid(self) -> dict[str, set[int]]:
        """For each kind of cell, where the level lays it."""
        places: dict[str, set[int]] = {}
        for cell, fixture in enumerate(self.ground):
            if fixture:
                places.setdefault(fixture.kind, set()).add(cell)
        return places

    def fixture(self, layer: str, placed: brood.PlacedThing | brood.LaidCell) -> Fixture:
        """A thing or a cell, as the level gives it."""
        own = self.own((layer, placed.kind), placed.counters)
        return Fixture(placed.kind, FACINGS.index(placed.facing), own)

    def own(self, kind: KindKey, given: Mapping[str, int]) -> Own:
        """The own counters of a piece to which the level gives some first values."""
        usual = self.book.own_values(kind, ())
        values = tuple(slot.held(given.get(ref, usual[slot.index])) for ref, slot in self.book.own_counters.items())
        return () if values == usual else values

    @cached_property
    def faced(self) -> list[list[int]]:
        """For each cell and facing, the active cell in front, or NOWHERE."""
        table = []
        for cell in range(len(self.active)):
            neighbours = [self.offset(cell, down, across) for down, across in SIDES.values()]
            table.append([neighbour if self.is_active(neighbour) else NOWHERE for neighbour in neighbours])
        return table

    def cell(self, row: int, column: int) -> int:
        """A cell's number, or NOWHERE off the board."""
        if 0 <= row < self.rows and 0 <= column < self.columns:
            return row * self.columns + column
        return NOWHERE

    def place(self, cell: int) -> Cell:
        """A cell's row and column."""
        return divmod(cell, self.columns)

    def is_active(self, cell: int) -> bool:
        """Whether a cell is on the board, and is no gap."""
        return cell != NOWHERE and self.active[cell]

    def offset(self, cell: int, down: int, across: int) -> int:
        """The cell this far from another, or NOWHERE."""
        row, column = divmod(cell, self.columns)
        return self.cell(row + down, column + across)

    def along(self, cell: int, step: Step, distance: int) -> int:
        """The cell some steps from another, or NOWHERE."""
        return self.offset(cell, step.down * distance, step.across * distance)

    def leaps(self, kind: int, cell: int) -> list[int]:
        """The cells that a bird's leaps lead to, whatever they hold."""
        targets = (self.offset(cell, down, across) for down, across in self.birds[kind].leaps)
        return [target for target in targets if target != NOWHERE]

    def routes(self, kind: int, cell: int) -> list[list[int]]:
        """For each way that a bird may fly, the active cells within its reach, nearest first. A leap is one way."""
        routes = self._routes.get((kind, cell))
        if routes is None:
            bird = self.birds[kind]
            reach = bird.reach or max(self.rows, self.columns)
            routes = [self._route(cell, step, reach) for name, step in STEPS.items() if name in bird.directions]
            if bird.leaps:
                routes += [[target] for target in self.leaps(kind, cell) if self.active[target]]
            self._routes[kind, cell] = routes
        return routes

    def masked_routes(self, kind: int, cell: int) -> list[tuple[int, list[int]]]:
        """The same routes, each after a mask of its cells."""
        masked = self._masked_routes.get((kind, cell))
        if masked is None:
            masked = [(sum(1 << target for target in route), route) for route in self.routes(kind, cell) if route]
            self._masked_routes[kind, cell] = masked
        return masked

    def barred(self, nests: Nests) -> dict[int, int]:
        """The cells where no bird may land, each with the kind of egg that bars it."""
        barred = {}
        for cell, stack in nests if any(self.bars) else ():
            for kind, _ in stack:
                for down, across in self.bars[kind]:
                    barred[self.offset(cell, down, across)] = kind
        return barred

    def _route(self, cell: int, step: Step, reach: int) -> list[int]:
        route = []
        for _ in range(reach):
            cell = self.offset(cell, step.down, step.across)
            if cell == NOWHERE:
                break
            if self.active[cell]:
                route.append(cell)
        return route
