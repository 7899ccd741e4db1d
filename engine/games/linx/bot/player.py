"""A bot that plays Linx by the player's own moves, at a person's pace."""

from collections.abc import Iterator
from itertools import groupby

from engine.core.game import TICKS
from engine.core.parts import BotMoves, moves_only
from engine.games.linx.bot.aiming import all_round, first_strike, leading, shoot
from engine.games.linx.bot.puzzle_search import solve
from engine.games.linx.rules.colour_runs import run_at
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.state import State

_TRIALS = 4
_LOOKAHEAD = 3 * TICKS
_MOST_STILL_SHOTS = 300


def play(game: Linx, state: State, seed: int) -> Iterator[str]:
    """Yields the bot's moves, taking as long over each as it needs."""
    return moves_only(think(game, state, seed))


def think(game: Linx, state: State, seed: int) -> BotMoves:
    """Yields moves until the game ends."""
    pause = f"wait {game.course.rules.bot_seconds}"
    still = game.course.spec.speed == 0
    while not still or state.fired < _MOST_STILL_SHOTS:
        yield from _until_ready(game, state, still)
        turns = solve(game, state) if still else []
        for turn in turns or [_best_turn(game, state)]:
            yield from turn
            yield pause
            yield from _until_ready(game, state, still)
    return None


def _until_ready(game: Linx, state: State, still: bool) -> Iterator[str]:
    while not state.held or state.shots or (still and not game.settled(state)):
        yield "wait 0.1"


def _best_turn(game: Linx, state: State) -> list[str]:
    """Tries the most promising shots on a copy of the game, and takes the one that leaves it best."""
    ideas = [
        (promise, ["swap"] * swap + [shoot(target)])
        for swap, held in enumerate(state.held)
        if not swap or held.kind != state.held[0].kind
        for promise, target in _ideas(game, state, held.kind)
    ]
    ideas.sort(key=lambda idea: -idea[0])
    tried = [(_worth(game, state, turn) + promise / 10, turn) for promise, turn in ideas[:_TRIALS]]
    if tried and max(tried)[0] > 0:
        return max(tried)[1]
    if game.course.spec.shots and game.course.spec.speed:
        return []
    return [shoot(target) for target in all_round(game.course, 24) if not first_strike(game.course, state, target)][:1]


def _ideas(game: Linx, state: State, colour: str) -> list[tuple[float, Point]]:
    """A target for each run of the colour that can be reached, with how good it looks."""
    course = game.course
    targets = []
    for path, track in enumerate(state.tracks):
        for section in track.sections:
            moving = section is track.sections[-1]
            for match, group in groupby(range(section.entered), key=lambda n: section.balls[n].kind == colour):
                numbers = list(group)
                for number in sorted(numbers, key=lambda n: abs(2 * n - numbers[0] - numbers[-1]))[: 3 * match]:
                    along = section.place(number)
                    targets.append((course.point(path, along), leading(course, state, path, along, moving)))
    if course.fixed_bars:
        targets += [(target, target) for target in all_round(course, 180)]
    ideas: dict[int, tuple[float, Point]] = {}
    for now, target in targets:
        if strike := first_strike(course, state, now):
            section = strike.section
            run = run_at(course, section, strike.number + (not strike.ahead), colour)
            if run.size:
                peril = section.place(run.first) / course.curves[strike.path].length
                beside = [ball.kind for ball in section.balls[max(0, run.first - 1) : run.last + 2]]
                chains = run.size > 1 and beside[0] == beside[-1] != colour
                ideas.setdefault(section.balls[run.first].id, (min(run.size, 3) + 2 * chains + 2 * peril, target))
    return list(ideas.values())


def _worth(game: Linx, state: State, turn: list[str]) -> float:
    after = game.copy(state)
    for move in turn:
        game.apply(after, game.parse(move))
    for _ in range(_LOOKAHEAD):
        game.tick(after)
        if after.status != "playing" or game.settled(after):
            break
    if after.status != "playing":
        return 1000 if after.status == "won" else -1000
    return _burden(game, state) - _burden(game, after)


def _burden(game: Linx, state: State) -> float:
    """The work left, where a lone ball is the most work, and balls near the end weigh most."""
    total = 0.0
    for track, curve in zip(state.tracks, game.course.curves, strict=True):
        balls = (ball for section in track.sections for ball in section.balls if ball.kind in game.course.colours)
        work = sum(3.0 if len(list(run)) == 1 else 2.0 for _, run in groupby(balls, key=lambda ball: ball.kind))
        total += work
        if track.sections:
            peril = max(0.0, track.sections[0].front / curve.length - 0.6)
            total += 20 * peril * peril
    return total
