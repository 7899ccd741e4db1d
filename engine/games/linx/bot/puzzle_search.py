"""The bot's search for the shots that clear a still puzzle."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from engine.games.linx.bot.aiming import all_round, bank_shots, first_strike, shoot
from engine.games.linx.rules.colour_runs import run_at
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.shot_flight import Strike
from engine.games.linx.rules.state import State

_MOST_POSITIONS = 120
_BRANCHES = 14


def solve(game: Linx, start: State) -> list[list[str]]:
    """The turns of a win, each to be played once all is still; or else those that came nearest."""
    order = count()
    frontier: list[tuple[int, int, State, list[list[str]]]] = [(0, next(order), start, [])]
    nearest: tuple[int, list[list[str]]] = (_untidiness(game, start), [])
    seen = set()
    for _ in range(_MOST_POSITIONS):
        if not frontier:
            break
        _, _, state, turns = heappop(frontier)
        for turn in _turns(game, state):
            after = game.copy(state)
            for move in turn:
                game.apply(after, game.parse(move))
            while after.status == "playing" and not game.settled(after):
                game.tick(after)
            if after.status == "won":
                return [*turns, turn]
            key = repr(game.describe(after)["balls"]), repr(after.held), after.fired
            if after.status == "playing" and key not in seen:
                seen.add(key)
                left = _untidiness(game, after)
                nearest = min(nearest, (left, [*turns, turn]), key=lambda pair: pair[0])
                heappush(frontier, (left + len(turns), next(order), after, [*turns, turn]))
    return nearest[1]


def _untidiness(game: Linx, state: State) -> int:
    """Roughly, the shots still needed: two for a lone ball, and one for a longer run."""
    total = 0
    for track in state.tracks:
        kinds = [ball.kind for ball, _ in track.on_field() if ball.kind in game.course.colours]
        for index, kind in enumerate(kinds):
            if kinds[index - 1 : index] != [kind]:
                total += 1 if kinds[index + 1 : index + 2] == [kind] else 2
    return total


def _turns(game: Linx, state: State) -> Iterator[list[str]]:
    ways: dict[tuple[int, int] | None, tuple[Strike | None, list[str]]] = {}
    for target in all_round(game.course, 720):
        strike = first_strike(game.course, state, target)
        ways.setdefault(_slot(strike), (strike, [shoot(target)]))
    if game.course.spec.deflectors:
        _add_bank_shots(game, state, ways)
    for swap, held in enumerate(state.held):
        if swap and held.kind == state.held[0].kind:
            continue
        ranked = sorted(ways.values(), key=lambda way: -_promise(game, way[0], held.kind))
        for _, moves in ranked[:_BRANCHES]:
            yield ["swap"] * swap + moves


def _add_bank_shots(
    game: Linx, state: State, ways: dict[tuple[int, int] | None, tuple[Strike | None, list[str]]]
) -> None:
    trial = game.copy(state)
    lifts = [f"lift {bar.x:g},{bar.y:g}" for bar in state.bars]
    wanted = {held.kind for held in state.held}
    for path, track in enumerate(state.tracks):
        for ball, along in track.on_field():
            if ball.kind not in wanted or (ball.id, 0) in ways or (ball.id, 1) in ways:
                continue
            trial.bars = []
            for bar, target in bank_shots(game.course, trial, game.course.point(path, along)):
                trial.bars = [bar]
                strike = first_strike(game.course, trial, target)
                trial.bars = []
                if strike and _slot(strike) not in ways:
                    ways[_slot(strike)] = (strike, [*lifts, f"place {bar.x},{bar.y} {bar.degrees:g}", shoot(target)])
                if (ball.id, 0) in ways or (ball.id, 1) in ways:
                    break


def _slot(strike: Strike | None) -> tuple[int, int] | None:
    return strike and (strike.section.balls[strike.number].id, strike.ahead)


def _promise(game: Linx, strike: Strike | None, colour: str) -> float:
    if strike is None:
        return 0.5
    return run_at(game.course, strike.section, strike.number + (not strike.ahead), colour).size
