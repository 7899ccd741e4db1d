"""What a finished run is worth to each achievement.

The run is played again with the achievements taken up as mechanics. So the game that was played never knows of them,
and moves that were undone do not count.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from engine.achievements.counter_names import counters_in, with_counters_renamed
from engine.core.errors import IllegalMove
from engine.core.game_entry import GameEntry
from engine.core.game_rules import TICKS
from engine.core.jobs import Work
from engine.core.level import Level
from engine.core.session import Logged, Session
from engine.rules.expressions import compile_node
from engine.rules.ruled_game import RuledGame
from engine.rules.world import Frame
from schemas.achievements import BaseAchievement
from schemas.rules.definitions import Counter, LevelRules
from schemas.rules.expression_tree import Expression

Facts = Mapping[str, float | bool]


class FinishedRun(NamedTuple):
    """All that it takes to play a run again."""

    entry: GameEntry
    level: Level
    seed: int
    log: tuple[Logged, ...]
    tick: int


class Candidate(NamedTuple):
    """An achievement that a run may count for."""

    achievement: BaseAchievement
    facts: Facts


def worth_of(
    run: FinishedRun, candidates: Mapping[str, Candidate], counters: Mapping[str, Counter]
) -> Work[int, dict[str, float]]:
    """The `amount` of each achievement whose `if` holds. `counters` are the sound ones of the run's game."""
    if not isinstance(run.level.spec, LevelRules):
        return {}
    achievements = {
        key: _with_counters_of_its_own(key, candidate.achievement)
        for key, candidate in candidates.items()
        if all(ref in counters for ref in counters_in(candidate.achievement))
    }
    game = run.entry.rules(_watched(run, achievements, counters))
    assert isinstance(game, RuledGame)
    session = Session(game, run.seed)
    try:
        yield from _play_again(run, session)
    except IllegalMove:  # It was continued from a save, and a rule has been corrected since its early moves.
        return {}

    world = game.world(session.state)
    worth = {}
    for key, achievement in achievements.items():
        frame = Frame(world, facts=candidates[key].facts)
        if achievement.condition is None or _value_of(achievement.condition, frame):
            worth[key] = max(0.0, _value_of(achievement.amount, frame))
    return worth


def _with_counters_of_its_own(key: str, achievement: BaseAchievement) -> BaseAchievement:
    """A counter that it changes is a copy, which neither the level nor another achievement sees."""
    changed = {getattr(effect, "counter", "") for _, effect in achievement.effects()}
    return with_counters_renamed(achievement, {ref: ref + _own_ending(key) for ref in changed if ref})


def _own_ending(key: str) -> str:
    return f" of {key}"


def _watched(run: FinishedRun, achievements: Mapping[str, BaseAchievement], counters: Mapping[str, Counter]) -> Level:
    level = run.level
    mechanic_type = run.entry.types["mechanic"]
    uses = dict(level.uses)
    for key, achievement in achievements.items():
        uses[mechanic_type, key] = mechanic_type.model_construct(**achievement.triggers())
        for ref in counters_in(achievement):
            uses.setdefault((Counter, ref), counters[ref.removesuffix(_own_ending(key))])
    assert isinstance(level.spec, LevelRules)
    spec = level.spec.model_copy(update={"mechanics": (*level.spec.mechanics, *achievements)})
    return replace(level, spec=spec, uses=uses)


def _play_again(run: FinishedRun, session: Session[Any]) -> Work[int, None]:
    for tick, text in (*run.log, Logged(run.tick, "")):
        while session.tick < tick and session.status == "playing":
            session.run_to(min(tick, session.tick + TICKS))
            yield session.tick
        if text:
            session.play(text)
            yield session.tick


def _value_of(formula: Expression | float, frame: Frame) -> float:
    if isinstance(formula, Expression):
        return float(compile_node(formula.tree, frame.world.book)(frame))
    return formula
