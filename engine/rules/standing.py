"""How a game stands by its rules: what the HUD shows, and what a bot tries to better."""

import math
from typing import NamedTuple

from engine.core.game import TICKS
from engine.core.level import bare
from engine.core.words import phrase
from engine.rules.rulebook import CompiledCriterion, KindKey
from engine.rules.world import Book, Frame, World
from schemas.rules.definitions import Counter

_NEAR = 0.6
"""A fail is near once this share of the way to it has been gone."""
_NEAR_GAP = 2
"""It is also near once it is this little off, and nearer than it was."""
_WEIGHT_OF_A_FAIL = 0.25
_VERDICTS = {"won": 100.0, "lost": -100.0}


class CriterionStanding(NamedTuple):
    """A goal or a fail."""

    text: str
    share: float
    """How much of the way to it has been gone, from 0 to 1."""
    tally: str
    holds: bool


class CounterStanding(NamedTuple):
    """A counter that the HUD shows."""

    ref: str
    counter: Counter
    value: int


class ChangeStanding(NamedTuple):
    """A timed change that the HUD shows."""

    title: str
    share_left: float
    time_left: str


class Standing(NamedTuple):
    """All that the HUD shows of a level's rules."""

    goals: list[CriterionStanding]
    near_fails: list[CriterionStanding]
    counters: list[CounterStanding]
    changes: list[ChangeStanding]


class Marks(NamedTuple):
    """How a piece shows its own counters."""

    pose: str = ""
    """Poses to add to its picture's, such as `hits-2`."""
    numbers: tuple[tuple[int, str], ...] = ()
    """Numbers to show on it, each with its tint."""


def standing_of(world: World) -> Standing:
    """How the game stands now."""
    book = world.book
    rules = world.rules
    frame = Frame(world)
    goals, fails = _with_first_gaps(world)
    return Standing(
        goals=[_criterion_standing(goal, first, frame) for goal, first in goals],
        near_fails=[
            _criterion_standing(fail, first, frame) for fail, first in fails if _is_near(fail.gap(frame), first)
        ],
        counters=[
            CounterStanding(ref, slot.definition, rules.counters[slot.index])
            for ref, slot in book.counters.items()
            if slot.definition.title or slot.definition.art
        ],
        changes=[
            ChangeStanding(title, change.left / change.whole if change.whole else 1, _time(change.left, change.unit))
            for change in rules.changes
            if (title := book.change_titles.get(change.source))
        ],
    )


def promise(world: World) -> float:
    """How near the game is to being won, for a bot to compare two trials by. Each goal is worth up to 1."""
    if world.rules.verdict:
        return _VERDICTS[world.rules.verdict]
    frame = Frame(world)
    goals, fails = _with_first_gaps(world)
    total = 0.0 if goals else world.progress()
    for goal, first in goals:
        total += 1 - goal.gap(frame) / max(first, 1)
    for fail, first in fails:
        total -= _WEIGHT_OF_A_FAIL * _share(fail.gap(frame), first) ** 2
    return total


def shares_gone(world: World) -> tuple[list[float], list[float]]:
    """How much of the way to each goal has been gone, and to each fail, from 0 to 1."""
    frame = Frame(world)
    goals, fails = _with_first_gaps(world)
    return (
        [_share(goal.gap(frame), first) for goal, first in goals],
        [_share(fail.gap(frame), first) for fail, first in fails],
    )


def marks_of(book: Book, kind: KindKey, stored: tuple[int, ...]) -> Marks:
    """How a piece of a kind shows the own counters that the kind lists."""
    if kind not in book.first_own:
        return Marks()
    values = book.own_values(kind, stored)
    slots = [slot for ref, slot in book.own_counters.items() if ref in book.kinds[kind].counters]
    poses = [f"{bare(slot.ref)}-{values[slot.index]}" for slot in slots if slot.definition.shown == "pose"]
    numbers = [(values[slot.index], slot.definition.tint) for slot in slots if slot.definition.shown == "number"]
    return Marks(" ".join(poses), tuple(numbers))


_Measured = list[tuple[CompiledCriterion[Frame], float]]


def _with_first_gaps(world: World) -> tuple[_Measured, _Measured]:
    book = world.book
    measured = list(zip((*book.goals, *book.fails), world.rules.first_gaps, strict=False))
    return measured[: len(book.goals)], measured[len(book.goals) :]


def _share(gap: float, first: float) -> float:
    if gap == 0:
        return 1.0
    return max(0.0, 1 - gap / first) if first else 0.0


def _is_near(gap: float, first: float) -> bool:
    return _share(gap, first) >= _NEAR or gap <= _NEAR_GAP < first or gap < first <= _NEAR_GAP


def _criterion_standing(criterion: CompiledCriterion[Frame], first: float, frame: Frame) -> CriterionStanding:
    gap = criterion.gap(frame)
    text = criterion.written.text or criterion.written.condition.text
    return CriterionStanding(text, _share(gap, first), criterion.tally(frame), holds=gap == 0)


def _time(left: int, unit: str) -> str:
    if unit == "ticks":
        return phrase("{seconds} s", seconds=math.ceil(left / TICKS))
    return phrase("{count} moves", one="{count} move", count=left) if unit == "moves" else ""
