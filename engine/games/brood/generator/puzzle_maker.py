"""Making puzzles: a random one is changed a piece at a time, until the solver says that it is what was asked."""

from typing import NamedTuple

from engine.core.errors import UserError
from engine.core.jobs import Job, Work
from engine.core.level import Level
from engine.core.streams import Stream
from engine.games.brood.generator.judging import HOPELESS, Judgement, judge
from engine.games.brood.generator.random_puzzles import RandomPuzzles
from engine.games.brood.generator.requests import Request
from schemas import brood
from schemas.faults import counted

_PATIENCE = 60
"""After this many changes that make a puzzle no better, it is dropped for a fresh one."""


class Progress(NamedTuple):
    """How the generator is getting on."""

    tried: int
    nearest: int
    """The length of the shortest win in the best puzzle so far."""


def generate(request: Request, seed: int) -> Work[Progress, Level]:
    """Yields progress until it has a puzzle. The same request and seed give the same puzzle."""
    _require_room(request)
    maker = _Maker(request, seed)
    spec = None
    while spec is None:
        spec = yield from maker.improve_a_fresh_puzzle()
    return request.level(spec, max_moves=request.length + request.recipe.spare_moves, fewest=request.length)


def _require_room(request: Request) -> None:
    rows, columns = request.size
    birds = max(1, len(request.refs(brood.Bird)))
    if rows * columns <= birds:
        raise UserError(f"a board of {rows} × {columns} is too small for {counted(birds, 'bird')} to fly on")


class _Maker:
    def __init__(self, request: Request, seed: int) -> None:
        self.request = request
        self.puzzles = RandomPuzzles(request, Stream.named(seed, "generator"))
        self.tried = 0
        self.nearest = 0

    def improve_a_fresh_puzzle(self) -> Work[Progress, brood.Level | None]:
        """Gives a puzzle that is what was asked, or nothing if this one leads to none."""
        spec = self.puzzles.fresh()
        best = yield from self.judged(spec, to_beat=HOPELESS)
        if best.cost >= HOPELESS:
            return None
        stale = 0
        while best.cost > 0 and stale < _PATIENCE:
            candidate = self.puzzles.varied(spec)
            judgement = yield from self.judged(candidate, to_beat=best.cost)
            stale = 0 if judgement.cost < best.cost else stale + 1
            if judgement.cost <= best.cost:
                spec = candidate
                best = judgement
        return spec if best.cost == 0 else None

    def judged(self, spec: brood.Level, *, to_beat: int) -> Work[Progress, Judgement]:
        self.tried += 1
        progress = Progress(self.tried, self.nearest)
        yield progress
        judging = Job(judge(self.request, spec, to_beat=to_beat))
        for _ in judging:
            yield progress
        self.nearest = max(self.nearest, min(judging.result.length, self.request.length))
        return judging.result
