"""What a level of Brood fixes, as small numbers and tables, so that play and the solver share one quick turn."""

from functools import cached_property
from typing import NamedTuple

from engine.core.level import Level
from schemas import brood

STEPS = {
    "north": (-1, 0),
    "east": (0, 1),
    "south": (1, 0),
    "west": (0, -1),
    "north-east": (-1, 1),
    "south-east": (1, 1),
    "south-west": (1, -1),
    "north-west": (-1, -1),
}
FACINGS = tuple(STEPS)[:4]
"""Clockwise."""

NOWHERE = -1


class Bird(NamedTuple):
    """A bird. Cells are numbered in reading order, and one that has left is NOWHERE."""

    kind: int
    cell: int
    facing: int


Egg = tuple[int, int]
"""Its kind, and the turns of brooding that it still needs."""
Nests = tuple[tuple[int, tuple[Egg, ...]], ...]
"""Each cell that holds eggs, in order, with its stack."""


class Position(NamedTuple):
    """All that a turn changes."""

    birds: tuple[Bird, ...]
    nests: Nests
    hatched: int


def is_safe(egg: brood.Egg) -> bool:
    """Whether hatching such an egg can count towards a win."""
    spoils = any(isinstance(effect, brood.BreakEggs | brood.Lose) for effect in egg.on_brood)
    return egg.hatches and not spoils and not any(isinstance(effect, brood.Lose) for effect in egg.on_hatch)


class Board:
    """A level's cells, kinds, goal and first position."""

    def __init__(self, level: Level) -> None:
        self.spec = spec = level.spec_as(brood.Level)
        self.rows, self.columns = len(spec.grid), len(spec.grid[0])
        self.active = [mark == brood.ACTIVE for row in spec.grid for mark in row]
        birds, eggs = level.every(brood.Bird), level.every(brood.Egg)
        self.bird_refs, self.birds = list(birds), list(birds.values())
        self.egg_refs, self.eggs = list(eggs), list(eggs.values())
        self.bird_number = {ref: number for number, ref in enumerate(birds)}
        self.egg_number = {ref: number for number, ref in enumerate(eggs)}
        self.ignored = [{self.egg_number[ref] for ref in bird.ignores} for bird in self.birds]
        self.chicks = [None if egg.chick is None else self.bird_number[egg.chick] for egg in self.eggs]
        self.safe = [is_safe(egg) for egg in self.eggs]
        self.goal = spec.hatch or sum(is_safe(eggs[egg.kind]) for egg in spec.eggs)
        self._routes: dict[tuple[int, int], list[list[int]]] = {}

    @cached_property
    def start(self) -> Position:
        """The position before the first move."""
        birds = (
            Bird(self.bird_number[bird.kind], self.cell(*bird.at), FACINGS.index(bird.facing))
            for bird in self.spec.birds
        )
        nests: dict[int, tuple[Egg, ...]] = {}
        for egg in self.spec.eggs:
            cell = self.cell(*egg.at)
            nests[cell] = (*nests.get(cell, ()), (self.egg_number[egg.kind], egg.turns))
        return Position(tuple(birds), tuple(sorted(nests.items())), 0)

    @cached_property
    def faced(self) -> list[list[int]]:
        """For each cell and facing, the active cell in front, or NOWHERE."""
        ahead = ([self.offset(cell, *STEPS[facing]) for facing in FACINGS] for cell in range(len(self.active)))
        return [[cell if cell >= 0 and self.active[cell] else NOWHERE for cell in cells] for cells in ahead]

    def cell(self, row: int, column: int) -> int:
        """A cell's number, or NOWHERE off the board."""
        return row * self.columns + column if 0 <= row < self.rows and 0 <= column < self.columns else NOWHERE

    def place(self, cell: int) -> tuple[int, int]:
        """A cell's row and column."""
        return divmod(cell, self.columns)

    def offset(self, cell: int, down: int, across: int) -> int:
        """The cell this far from another, or NOWHERE."""
        return self.cell(cell // self.columns + down, cell % self.columns + across)

    def routes(self, kind: int, cell: int) -> list[list[int]]:
        """For each way that a bird may fly, the active cells within its reach, nearest first."""
        if (kind, cell) not in self._routes:
            bird = self.birds[kind]
            reach = range(1, (bird.reach or max(self.rows, self.columns)) + 1)
            steps = (step for name, step in STEPS.items() if name in bird.directions)
            lines = ([self.offset(cell, down * n, across * n) for n in reach] for down, across in steps)
            self._routes[kind, cell] = [[to for to in line if to >= 0 and self.active[to]] for line in lines]
        return self._routes[kind, cell]

    def barred(self, nests: Nests) -> dict[int, int]:
        """The cells where no bird may land, each with the kind of egg that bars it."""
        return {
            self.offset(cell, *bar): kind for cell, stack in nests for kind, _ in stack for bar in self.eggs[kind].bars
        }
