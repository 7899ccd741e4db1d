"""What the rule language keeps in a game's state."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.core.streams import Stream
from engine.rules.geometry import Point

MOST_WAITING = 1000
"""How many `later` effects can wait at once."""


class RunningChange(NamedTuple):
    """A change to a number of the rules."""

    source: str
    """The effect that made it."""
    number: str
    way: Literal["to", "by", "times"]
    amount: float
    unit: Literal["ticks", "moves", "for good"]
    left: int
    whole: int
    """How long it was to last."""


class Waiting(NamedTuple):
    """A `later` effect whose time has not come."""

    source: str
    unit: Literal["ticks", "moves"]
    left: int
    layer: str
    at: Point | None


@dataclass(slots=True)
class RuleState:
    """A level that uses none of the rule language leaves it as it began."""

    counters: list[int] = field(default_factory=list)
    """In order of their names."""
    moves: int = 0
    ticks: int = 0
    verdict: Literal["", "won", "lost"] = ""
    """What a `win` or a `lose` effect has decided."""
    reason: str = ""
    """Why the game is lost, if a rule says."""
    runaway: str = ""
    """The effect at which the limit on one move was reached, if it was."""
    changes: tuple[RunningChange, ...] = ()
    waiting: tuple[Waiting, ...] = ()
    first_gaps: tuple[float, ...] = ()
    """How far off each goal and each fail was at the start, to measure progress by."""
    chance: Stream | None = None

    def copy(self) -> "RuleState":
        """One that shares nothing which can change."""
        return RuleState(
            counters=self.counters.copy(),
            moves=self.moves,
            ticks=self.ticks,
            verdict=self.verdict,
            reason=self.reason,
            runaway=self.runaway,
            changes=self.changes,
            waiting=self.waiting,
            first_gaps=self.first_gaps,
            chance=Stream(self.chance.state) if self.chance else None,
        )

    def hide_chance(self, seed: int) -> None:
        """For a bot's trial on a copy: what is still to be drawn will not be what the real game draws."""
        if self.chance:
            self.chance = Stream.named(seed, "imagined rules")
