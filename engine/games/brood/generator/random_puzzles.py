"""Random puzzles, and random changes to them. The order of every draw is fixed, so that a seed keeps its puzzle."""

from engine.core.grids import Cell
from engine.core.streams import Stream
from engine.games.brood.generator.requests import Request
from engine.games.brood.rules.positions import FACINGS
from engine.games.brood.rules.tables import is_safe
from schemas import brood
from schemas.brood import ACTIVE, GAP, PlacedBird, PlacedEgg

_MOST_BIRDS = 4
_MOST_EXTRA_EGGS = 4
_TURNS = (1, 1, 1, 2, 2, 3)
"""What an egg's count is drawn from."""
_CHANGES = ("move bird", "move bird", "move egg", "move egg", "swap egg", "add egg", "drop egg", "crew", "gap")
"""What a change is drawn from. One that cannot be made becomes a change of gap."""


class RandomPuzzles:
    """Draws puzzles of a request's size, from its kinds."""

    def __init__(self, request: Request, stream: Stream) -> None:
        self.request = request
        self.recipe = request.recipe
        self.stream = stream
        self.egg_kinds = request.base.every(brood.Egg)
        asked_birds = set(request.refs(brood.Bird))
        their_eggs = [ref for ref, egg in self.egg_kinds.items() if egg.chick in asked_birds]
        self.bird_pool = [self.recipe.bird, *sorted(asked_birds)]
        self.egg_pool = [*self.recipe.eggs, *request.refs(brood.Egg), *their_eggs]
        rows, columns = request.size
        self.cells = [(row, column) for row in range(rows) for column in range(columns)]

    def fresh(self) -> brood.Level:
        """A puzzle with each kind that was asked for, and a few ordinary pieces."""
        stream = self.stream
        bird_kinds = self.request.refs(brood.Bird)
        room = len(self.cells) - 1 - len(bird_kinds)
        ordinary_birds = max(stream.below(2), 0 if bird_kinds else 1)
        bird_kinds += [self.recipe.bird] * min(room, ordinary_birds)
        cells = stream.shuffled(self.cells)
        birds = [self._bird(kind, cell) for kind, cell in zip(bird_kinds, cells, strict=False)]

        extra_eggs = stream.below(1 + min(self.request.length // 2, _MOST_EXTRA_EGGS))
        egg_kinds = self.request.refs(brood.Egg)
        egg_kinds += [stream.choice(self.recipe.eggs) for _ in range(1 + extra_eggs)]
        free_cells = cells[len(birds) :]
        eggs = [self._egg(kind, stream.choice(free_cells)) for kind in egg_kinds]

        gaps = {cell for cell in cells if stream.fraction() < self.recipe.gaps}
        return self._assembled(birds, eggs, gaps)

    def varied(self, spec: brood.Level) -> brood.Level:
        """The same puzzle with one thing changed."""
        stream = self.stream
        birds = list(spec.birds)
        eggs = list(spec.eggs)
        gaps = {(row, column) for row, column in self.cells if spec.grid[row][column] == GAP}
        perches = {bird.at for bird in birds}
        cell = stream.choice([cell for cell in self.cells if cell not in perches])
        bird = stream.below(len(birds))
        egg = stream.below(len(eggs))
        match stream.choice(_CHANGES):
            case "move bird":
                birds[bird] = self._bird(birds[bird].kind, cell)
            case "move egg":
                eggs[egg] = self._egg(eggs[egg].kind, cell)
            case "swap egg":
                eggs[egg] = self._egg(stream.choice(self.egg_pool), eggs[egg].at)
            case "add egg":
                eggs.append(self._egg(stream.choice(self.egg_pool), cell))
            case "drop egg" if len(eggs) > 1:
                del eggs[egg]
            case "crew" if len(birds) > 1 and stream.below(2):
                del birds[bird]
            case "crew" if len(birds) < min(_MOST_BIRDS, len(self.cells) - 1):
                birds.append(self._bird(stream.choice(self.bird_pool), cell))
            case _ if cell in gaps or len(gaps) < 2 * self.recipe.gaps * len(self.cells):
                gaps ^= {cell}
        return self._assembled(birds, eggs, gaps)

    def _bird(self, kind: str, at: Cell) -> PlacedBird:
        return PlacedBird.model_validate({"kind": kind, "at": at, "facing": self.stream.choice(FACINGS)})

    def _egg(self, kind: str, at: Cell) -> PlacedEgg:
        return PlacedEgg(kind=kind, at=at, turns=self.stream.choice(_TURNS))

    def _assembled(self, birds: list[PlacedBird], eggs: list[PlacedEgg], gaps: set[Cell]) -> brood.Level:
        gaps = gaps - {bird.at for bird in birds} - {egg.at for egg in eggs}
        rows, columns = self.request.size
        grid = ["".join(GAP if (row, column) in gaps else ACTIVE for column in range(columns)) for row in range(rows)]
        hatch = sum(is_safe(self.egg_kinds[egg.kind]) for egg in eggs)
        if any(self._lays(bird) for bird in birds):
            hatch += 1  # A bird that lays matters only if more is asked for than lies on the board.
        keys = {"grid": tuple(grid), "birds": tuple(birds), "eggs": tuple(eggs), "hatch": max(1, hatch)}
        return self.request.base.spec_as(brood.Level).model_copy(update=keys)

    def _lays(self, bird: PlacedBird) -> bool:
        kind = self.request.base.get(brood.Bird, bird.kind)
        return any(isinstance(effect, brood.Lay) for effect in (*kind.on_land, *kind.on_leave))
