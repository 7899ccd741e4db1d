"""How far a puzzle is from what was asked."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.core.jobs import Work
from engine.core.level import Level
from engine.games.brood.bot.shortest_wins import count_shortest_wins
from engine.games.brood.bot.solving import beats_of
from engine.games.brood.generator.requests import Kind, Request
from engine.games.brood.rules.board import Board
from engine.games.brood.rules.game import Brood
from engine.games.brood.rules.solver import Search, plain_search
from schemas import brood

HOPELESS = 1000
"""The cost of a puzzle with no win."""
_COST_OF_A_MOVE = 2
"""For each move by which its shortest win is too long or too short."""
_COST_OF_A_SPARE_PART = 3
"""For each bird or kind that does not matter."""

_TURNS_FOR_A_POSITION = 4
"""The count of shortest wins may play so many turns, for each position that the solver is allowed."""
_FAR_TOO_MANY = 4
"""Times the shortest wins that are allowed."""
_LOOKS = ("title", "about", "art", "tint")


class Judgement(NamedTuple):
    """A puzzle that costs nothing is what was asked."""

    cost: int
    length: int
    """That of its shortest win, or 0."""


def judge(request: Request, spec: brood.Level, *, to_beat: int) -> Work[int, Judgement]:
    """Stops adding to the cost once it is over `to_beat`."""
    level = request.level(spec)
    solution = yield from _search(request, level, limit=request.length + 1)
    length = len(solution.moves)
    if not length:
        return Judgement(HOPELESS, length)
    busy_birds = {beat.bird for beat in beats_of(Brood(level), solution.moves)}
    idle_birds = set(range(len(spec.birds))) - busy_birds
    cost = _COST_OF_A_MOVE * abs(length - request.length) + _COST_OF_A_SPARE_PART * len(idle_birds)
    for variant in _variants(request, spec):
        if cost > to_beat:
            break
        if variant is None or not (yield from _plays_differently(request, variant, length)):
            cost += _COST_OF_A_SPARE_PART
    if request.most_solutions is not None and cost <= to_beat:
        cost += yield from _cost_of_many_wins(request, level, length, allowed=request.most_solutions)
    return Judgement(cost, length)


def _cost_of_many_wins(request: Request, level: Level, length: int, *, allowed: int) -> Work[int, int]:
    """One for too many, and two for far too many, so that a change which thins them out is kept."""
    far_too_many = _FAR_TOO_MANY * allowed
    turns = _TURNS_FOR_A_POSITION * request.most_positions
    wins = yield from count_shortest_wins(Board(level), length, most=far_too_many, turns=turns)
    if wins is None or wins >= far_too_many:
        return 2
    return 1 if wins > allowed else 0


def _search(request: Request, level: Level, *, limit: int) -> Search:
    board = Board(level)
    return plain_search(board, board.start, limit, request.most_positions)


def _plays_differently(request: Request, variant: Level, length: int) -> Work[int, bool]:
    """Whether it is certain that a variant's shortest win is not of this length."""
    solution = yield from _search(request, variant, limit=length)
    return solution.verdict != "timeout" and len(solution.moves) != length


def _variants(request: Request, spec: brood.Level) -> Iterator[Level | None]:
    """The puzzle without each thing that must matter. None stands for a kind that is not there at all."""
    for kind in request.kinds:
        birds = tuple(bird for bird in spec.birds if kind != (brood.Bird, bird.kind))
        eggs = tuple(egg for egg in spec.eggs if not _is_or_gives(request, egg, kind))
        if len(birds) == len(spec.birds) and len(eggs) == len(spec.eggs):
            yield None
            continue
        if disarmed := _without_powers(request.level(spec), kind):
            yield disarmed
        yield request.level(spec, birds=birds, eggs=eggs)
    for number in range(len(spec.birds)):
        yield request.level(spec, birds=spec.birds[:number] + spec.birds[number + 1 :])


def _is_or_gives(request: Request, egg: brood.PlacedEgg, kind: Kind) -> bool:
    if kind.model is brood.Egg:
        return egg.kind == kind.ref
    return request.base.get(brood.Egg, egg.kind).chick == kind.ref


def _without_powers(level: Level, kind: Kind) -> Level | None:
    """The level with a kind left nothing but its looks, unless that is all that it had."""
    definition = level.uses[kind]
    powerless = kind.model(**{key: getattr(definition, key) for key in _LOOKS})
    if powerless == definition:
        return None
    return replace(level, uses={**level.uses, kind: powerless})
