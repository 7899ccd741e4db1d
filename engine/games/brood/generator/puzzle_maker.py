"""Making puzzles: a random one is changed a piece at a time, until the solver says that it is what was asked."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from engine.core.errors import UserError
from engine.core.level import Level
from engine.core.streams import Stream
from engine.games.brood.rules.board import FACINGS, Board, is_safe
from engine.games.brood.rules.game import Brood
from engine.games.brood.rules.solver import Solution, search
from engine.games.brood.rules.turn import Beat
from schemas import brood
from schemas.base import Definition
from schemas.brood import ACTIVE, GAP, PlacedBird, PlacedEgg
from schemas.faults import counted

_MOST_POSITIONS = 12_000
"""A puzzle that takes more than this is passed over, which also keeps its hints quick."""
_PATIENCE = 60
_HOPELESS = 1000
_LOOKS = ("title", "about", "art", "tint")


class Kind(NamedTuple):
    """A kind that a puzzle must turn on."""

    model: type[brood.Bird] | type[brood.Egg]
    ref: str


@dataclass(frozen=True)
class Request:
    """What to make. `base` is any level that uses every definition that is named here."""

    base: Level
    recipe: brood.Recipe
    kinds: Sequence[Kind]
    size: tuple[int, int]
    length: int


class Progress(NamedTuple):
    """How the generator is getting on."""

    tried: int
    nearest: int
    """The length of the shortest win in the best puzzle so far."""


def generate(request: Request, seed: int) -> Generator[Progress, None, Level]:
    """Yields progress until it has a puzzle. The same request and seed give the same puzzle."""
    rows, columns = request.size
    birds = sum(kind.model is brood.Bird for kind in request.kinds)
    if rows * columns < max(2, birds + 1):
        raise UserError(f"a board of {rows} × {columns} is too small for {counted(max(1, birds), 'bird')} to fly on")
    maker, tried, nearest = _Maker(request, Stream.named(seed, "generator")), 0, 0
    while True:
        spec, cost, stale = maker.fresh(), _HOPELESS, 0
        while stale < (_PATIENCE if cost < _HOPELESS else 1):
            candidate = spec if cost == _HOPELESS else maker.varied(spec)
            tried, judging = tried + 1, maker.judge(candidate, cost)
            try:
                while True:
                    yield Progress(tried, nearest)
                    next(judging)
            except StopIteration as stop:
                new_cost, length = stop.value
            nearest = max(nearest, min(length, request.length))
            stale = 0 if new_cost < cost else stale + 1
            if new_cost <= cost:
                spec, cost = candidate, new_cost
            if cost == 0:
                limit = request.length + request.recipe.spare_moves
                return maker.level(spec.model_copy(update={"max_moves": limit, "fewest": request.length}))


class _Maker:
    def __init__(self, request: Request, stream: Stream) -> None:
        self.request, self.stream = request, stream
        self.eggs = request.base.every(brood.Egg)
        asked = {kind.ref for kind in request.kinds if kind.model is brood.Bird}
        self.bird_pool = [request.recipe.bird, *sorted(asked)]
        self.egg_pool = [*request.recipe.eggs, *(kind.ref for kind in request.kinds if kind.model is brood.Egg)]
        self.egg_pool += [ref for ref, egg in self.eggs.items() if egg.chick in asked]
        self.cells = [(row, column) for row in range(request.size[0]) for column in range(request.size[1])]

    def level(self, spec: brood.Level, swap: dict[tuple[type[Definition], str], Definition] | None = None) -> Level:
        return replace(self.request.base, spec=spec, uses={**self.request.base.uses, **(swap or {})})

    def fresh(self) -> brood.Level:
        request, stream = self.request, self.stream
        kinds = [kind.ref for kind in request.kinds if kind.model is brood.Bird]
        kinds += [request.recipe.bird] * min(len(self.cells) - 1 - len(kinds), max(stream.below(2), 1 - len(kinds)))
        cells = stream.shuffled(self.cells)
        birds = [self.bird(kind, cell) for kind, cell in zip(kinds, cells, strict=False)]
        kinds = [kind.ref for kind in request.kinds if kind.model is brood.Egg]
        kinds += [stream.choice(request.recipe.eggs) for _ in range(1 + stream.below(1 + min(request.length, 8) // 2))]
        eggs = [self.egg(kind, stream.choice(cells[len(birds) :])) for kind in kinds]
        gaps = {cell for cell in cells if stream.fraction() < request.recipe.gaps}
        return self.assembled(birds, eggs, gaps)

    def varied(self, spec: brood.Level) -> brood.Level:
        stream, birds, eggs = self.stream, list(spec.birds), list(spec.eggs)
        gaps = {(row, column) for row, column in self.cells if spec.grid[row][column] == GAP}
        cell = stream.choice([cell for cell in self.cells if all(bird.at != cell for bird in birds)])
        bird, egg = stream.below(len(birds)), stream.below(len(eggs))
        match stream.below(9):
            case 0 | 1:
                birds[bird] = self.bird(birds[bird].kind, cell)
            case 2 | 3:
                eggs[egg] = self.egg(eggs[egg].kind, cell)
            case 4:
                eggs[egg] = self.egg(stream.choice(self.egg_pool), eggs[egg].at)
            case 5:
                eggs.append(self.egg(stream.choice(self.egg_pool), cell))
            case 6 if len(eggs) > 1:
                del eggs[egg]
            case 7 if len(birds) > 1 and stream.below(2):
                del birds[bird]
            case 7 if len(birds) < min(4, len(self.cells) - 1):
                birds.append(self.bird(stream.choice(self.bird_pool), cell))
            case _ if cell in gaps or len(gaps) < 2 * self.request.recipe.gaps * len(self.cells):
                gaps ^= {cell}
        return self.assembled(birds, eggs, gaps)

    def bird(self, kind: str, at: tuple[int, int]) -> PlacedBird:
        return PlacedBird.model_validate({"kind": kind, "at": at, "facing": self.stream.choice(FACINGS)})

    def egg(self, kind: str, at: tuple[int, int]) -> PlacedEgg:
        return PlacedEgg(kind=kind, at=at, turns=self.stream.choice((1, 1, 1, 2, 2, 3)))

    def assembled(self, birds: list[PlacedBird], eggs: list[PlacedEgg], gaps: set[tuple[int, int]]) -> brood.Level:
        gaps = gaps - {bird.at for bird in birds} - {egg.at for egg in eggs}
        rows, columns = self.request.size
        grid = tuple("".join(GAP if (r, c) in gaps else ACTIVE for c in range(columns)) for r in range(rows))
        hatch = sum(is_safe(self.eggs[egg.kind]) for egg in eggs)
        # A bird that lays matters only if more is asked for than lies on the board.
        kinds = (self.request.base.get(brood.Bird, bird.kind) for bird in birds)
        hatch += any(isinstance(effect, brood.Lay) for kind in kinds for effect in (*kind.on_land, *kind.on_leave))
        keys = {"grid": grid, "birds": tuple(birds), "eggs": tuple(eggs), "hatch": max(1, hatch)}
        return self.request.base.spec_as(brood.Level).model_copy(update=keys)

    def judge(self, spec: brood.Level, to_beat: int) -> Generator[int, None, tuple[int, int]]:
        """How far a puzzle is from what was asked, and the length of its shortest win."""
        wanted = self.request.length
        solution = yield from self.solved(self.level(spec), wanted + 1)
        length = len(solution.moves)
        if not length:
            return _HOPELESS, 0
        cost = 2 * abs(length - wanted) + 3 * self.idle_birds(spec, solution)
        for variant in self.variants(spec):
            if cost > to_beat:
                break
            other = (yield from self.solved(variant, length)) if variant else None
            cost += 3 * (other is None or other.verdict == "timeout" or len(other.moves) == length)
        return cost, length

    def solved(self, level: Level, limit: int) -> Generator[int, None, Solution]:
        board = Board(level)
        return search(board, board.start, limit, _MOST_POSITIONS)

    def idle_birds(self, spec: brood.Level, solution: Solution) -> int:
        game = Brood(self.level(spec))
        state = game.start(0)
        beats = [beat for move in solution.moves for beat in game.apply(state, game.parse(move))]
        return len(set(range(len(spec.birds))) - {beat.bird for beat in beats if isinstance(beat, Beat)})

    def variants(self, spec: brood.Level) -> Iterator[Level | None]:
        """The puzzle without each thing that must matter. None stands for a kind that is not there at all."""
        for model, ref in self.request.kinds:
            birds = [bird for bird in spec.birds if (model, ref) != (brood.Bird, bird.kind)]
            eggs = [e for e in spec.eggs if ref != (e.kind if model is brood.Egg else self.eggs[e.kind].chick)]
            if len(birds) + len(eggs) == len(spec.birds) + len(spec.eggs):
                yield None
                continue
            definition = self.request.base.uses[model, ref]
            looks: dict[str, Any] = {key: getattr(definition, key) for key in _LOOKS}
            if (powerless := model(**looks)) != definition:
                yield self.level(spec, {(model, ref): powerless})
            yield self.level(spec.model_copy(update={"birds": tuple(birds), "eggs": tuple(eggs)}))
        for index in range(len(spec.birds)):
            yield self.level(spec.model_copy(update={"birds": spec.birds[:index] + spec.birds[index + 1 :]}))
