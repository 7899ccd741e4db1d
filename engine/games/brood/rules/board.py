"""What a level of Brood fixes, as small numbers and tables, so that play and the solver share one quick turn."""

from functools import cached_property
from typing import NamedTuple

from engine.core.grids import SIDES, Cell, Step
from engine.core.grids import STEPS as STEPS
from engine.core.level import Level
from schemas import brood

FACINGS = tuple(SIDES)
"""Clockwise. A bird's facing is its place in this."""

NOWHERE = -1
"""In place of a cell's number. Cells are numbered from 0, in reading order."""


class Bird(NamedTuple):
    """A bird. One that has left the board is NOWHERE."""

    kind: int
    cell: int
    facing: int


Egg = tuple[int, int]
"""Its kind, and the turns of brooding that it still needs."""
Stack = tuple[Egg, ...]
"""The eggs of one cell, first egg first."""
Nests = tuple[tuple[int, Stack], ...]
"""Each cell that holds eggs, in order, with its stack."""


class Position(NamedTuple):
    """All that a turn changes."""

    birds: tuple[Bird, ...]
    nests: Nests
    hatched: int


def is_safe(egg: brood.Egg) -> bool:
    """Whether hatching such an egg can count towards a win."""
    brooding_spoils = any(isinstance(effect, brood.BreakEggs | brood.Lose) for effect in egg.on_brood)
    hatching_loses = any(isinstance(effect, brood.Lose) for effect in egg.on_hatch)
    return egg.hatches and not brooding_spoils and not hatching_loses


class Board:
    """A level's cells, kinds, goal and first position. Kinds are numbered in order of name."""

    def __init__(self, level: Level) -> None:
        spec = level.spec_as(brood.Level)
        self.spec = spec
        self.rows = len(spec.grid)
        self.columns = len(spec.grid[0])
        self.active = [mark == brood.ACTIVE for row in spec.grid for mark in row]

        birds = level.every(brood.Bird)
        self.birds = list(birds.values())
        self.bird_refs = list(birds)
        self.bird_number = {ref: number for number, ref in enumerate(birds)}

        eggs = level.every(brood.Egg)
        self.eggs = list(eggs.values())
        self.egg_refs = list(eggs)
        self.egg_number = {ref: number for number, ref in enumerate(eggs)}

        self.ignored = [{self.egg_number[ref] for ref in bird.ignores} for bird in self.birds]
        """For each kind of bird, the kinds of egg that it never broods."""
        self.chicks = [None if egg.chick is None else self.bird_number[egg.chick] for egg in self.eggs]
        """For each kind of egg, the kind of bird that it gives."""
        self.safe = [is_safe(egg) for egg in self.eggs]
        self.goal = spec.hatch or sum(self.safe[self.egg_number[egg.kind]] for egg in spec.eggs)
        """How many eggs must hatch."""
        self._routes: dict[tuple[int, int], list[list[int]]] = {}

    @cached_property
    def start(self) -> Position:
        """The position before the first move."""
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

    def routes(self, kind: int, cell: int) -> list[list[int]]:
        """For each way that a bird may fly, the active cells within its reach, nearest first."""
        routes = self._routes.get((kind, cell))
        if routes is None:
            bird = self.birds[kind]
            reach = bird.reach or max(self.rows, self.columns)
            routes = [self._route(cell, step, reach) for name, step in STEPS.items() if name in bird.directions]
            self._routes[kind, cell] = routes
        return routes

    def barred(self, nests: Nests) -> dict[int, int]:
        """The cells where no bird may land, each with the kind of egg that bars it."""
        barred = {}
        for cell, stack in nests:
            for kind, _ in stack:
                for down, across in self.eggs[kind].bars:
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
