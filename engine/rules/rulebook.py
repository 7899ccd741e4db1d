"""A level's rules once they are compiled: plain tables, which never change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from engine.rules.state import RuleState
from schemas.faults import KeyPath
from schemas.rules.definitions import Counter, Criterion, PieceRules
from schemas.rules.effect_lists import Aspect
from schemas.rules.language import Language

F = TypeVar("F")
"""What compiled rules are given: a Frame."""

KindKey = tuple[str, str]
"""A layer, and a kind's `pack:name`."""


class Source(NamedTuple):
    """Where something is written."""

    type: str
    ref: str
    path: KeyPath = ()

    def inside(self, *steps: str | int) -> "Source":
        """The source of a part of it."""
        return Source(self.type, self.ref, self.path + steps)

    def __str__(self) -> str:
        return f"{self.type} {self.ref} {'.'.join(map(str, self.path))}".strip()


@dataclass(frozen=True)
class CounterSlot:
    """A counter, and where its value is kept."""

    ref: str
    label: str
    definition: Counter
    index: int
    """Into the state's counters or, for a piece's own, into the piece's."""

    def held(self, value: float) -> int:
        """A value, rounded down and held within its bounds."""
        return max(self.definition.least, min(self.definition.most, int(value // 1)))


@dataclass(frozen=True)
class CompiledCriterion(Generic[F]):
    """A goal, or a way to fail."""

    written: Criterion
    holds: Callable[[F], bool]
    gap: Callable[[F], float]
    """How far it is from holding. It is 0 once it holds."""
    tally: Callable[[F], str]
    """Its progress in a few characters, such as `3/10`."""


@dataclass(frozen=True)
class CompiledTimer(Generic[F]):
    """A timer, in ticks."""

    first: int
    every: int | None
    kind: KindKey | None
    """The kind whose pieces each run it, if it is theirs."""
    run: Callable[[F], None]

    def is_due(self, tick: int) -> bool:
        """Whether it goes off at a tick."""
        since = tick - self.first
        return since == 0 or (since > 0 and self.every is not None and since % self.every == 0)


@dataclass(kw_only=True)
class Rulebook(Generic[F]):
    """All the rules that a level has, with those of its mechanics and its kinds."""

    language: Language
    kinds: dict[KindKey, PieceRules] = field(default_factory=dict)
    counters: dict[str, CounterSlot] = field(default_factory=dict)
    """The level's own, by `pack:name`."""
    own_counters: dict[str, CounterSlot] = field(default_factory=dict)
    first_own: dict[KindKey, tuple[int, ...]] = field(default_factory=dict)
    """The values of each kind's own counters, before any has changed."""
    of_kinds: dict[str, dict[KindKey, Callable[[F], None]]] = field(default_factory=dict)
    """For each trigger, what each kind that has it does."""
    general: dict[str, list[Callable[[F], None]]] = field(default_factory=dict)
    """For each trigger, what the mechanics and the level do."""
    timers: list[CompiledTimer[F]] = field(default_factory=list)
    goals: list[CompiledCriterion[F]] = field(default_factory=list)
    fails: list[CompiledCriterion[F]] = field(default_factory=list)
    postponed: dict[str, Callable[[F], None]] = field(default_factory=dict)
    """What each `later` effect does, by its source."""
    change_titles: dict[str, str] = field(default_factory=dict)
    reads: set[str] = field(default_factory=set)
    """The facts and the counters that any expression reads, and `count`."""
    judging_reads: set[str] = field(default_factory=set)
    """Those that the goals and the fails read."""
    writes: set[Aspect] = field(default_factory=set)
    """What any effect that is not classic can change."""
    active: bool = False
    """Whether anything goes beyond the first release. If not, there is nothing to count, time or judge."""

    @property
    def own_goal_counts(self) -> bool:
        """Whether the game's own goal, `done`, has any part in winning."""
        return not self.goals or "done" in self.judging_reads

    def listens(self, trigger: str) -> bool:
        """Whether anything at all happens under a trigger. A game need not work out the facts of any other."""
        return trigger in self.of_kinds or trigger in self.general

    def listens_to(self, trigger: str, kind: KindKey) -> bool:
        """The same for one kind of piece."""
        return trigger in self.general or kind in self.of_kinds.get(trigger, ())

    def number(self, state: RuleState, name: str, usual: float) -> float:
        """A number of the rules, as the changes that are running leave it, the oldest first."""
        value = usual
        for change in state.changes:
            if change.number == name:
                bounds = self.language.numbers[name]
                changed = {"to": change.amount, "by": value + change.amount, "times": value * change.amount}
                value = max(bounds.low, min(bounds.high, changed[change.way]))
        return value

    def own_values(self, kind: KindKey, stored: tuple[int, ...]) -> tuple[int, ...]:
        """A piece's own counters. A game stores nothing for a piece whose counters are still its kind's."""
        return stored or self.first_own.get(kind) or self._own_starts

    def own_by_name(self, kind: KindKey, stored: tuple[int, ...]) -> dict[str, int]:
        """Those of a piece's own counters that its kind lists or that have changed, as `sim` prints them."""
        values = self.own_values(kind, stored)
        listed: Mapping[str, int | None] = self.kinds[kind].counters if kind in self.kinds else {}
        return {
            slot.label: values[slot.index]
            for ref, slot in self.own_counters.items()
            if ref in listed or values[slot.index] != self._own_starts[slot.index]
        }

    @cached_property
    def _own_starts(self) -> tuple[int, ...]:
        return tuple(slot.held(slot.definition.start) for slot in self.own_counters.values())
