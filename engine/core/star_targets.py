"""What a level asks of a player, and what earns each star. A game's rules give them, and the shell shows them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from engine.core.words import phrase
from schemas.campaign import STARS_A_LEVEL

S = TypeVar("S")


class Target(NamedTuple):
    """What earns one star."""

    words: str
    limit: float | None = None
    """The figure to reach, or to stay within, if there is one."""


A_WIN = Target(phrase("Win the level"))


class StarStanding(NamedTuple):
    """How a run stands against its targets."""

    stars: int
    """What it would earn if it ended well now."""
    figure: float
    limit: float | None
    """The limit that matters now: the next to reach, or the next that could be missed."""


@dataclass(frozen=True, kw_only=True)
class StarTargets(Generic[S]):
    """Its type is that of its game's state. All its words are English, and are translated as they are drawn."""

    goals: tuple[str, ...]
    targets: tuple[Target, ...]
    """For one star, for two and for three."""
    figure: Callable[[S], float]
    """What the limits are measured against."""
    unit: str
    lower_is_better: bool = False
    most_if_assisted: int = STARS_A_LEVEL
    grades: tuple[Target, ...] = ()
    """In a game that gives grades: the name of each after the first, and where it begins."""

    @property
    def has_limits(self) -> bool:
        """Whether any star depends on a figure that is known."""
        return any(target.limit is not None for target in self.targets)

    def standing(self, state: S, *, assisted: bool = False) -> StarStanding:
        """How a run stands now."""
        figure = self.figure(state)
        stars = sum(self._meets(figure, target) for target in self.targets)
        if assisted:
            stars = min(stars, self.most_if_assisted)
        at_stake = max(1, stars) if self.lower_is_better else min(len(self.targets), stars + 1)
        while self.targets[at_stake - 1].limit is None and at_stake < len(self.targets):
            at_stake += 1
        return StarStanding(stars, figure, self.targets[at_stake - 1].limit)

    def _meets(self, figure: float, target: Target) -> bool:
        if target.limit is None:
            return True
        return figure <= target.limit if self.lower_is_better else figure >= target.limit


def after_a_win(further: Iterable[Target]) -> tuple[Target, ...]:
    """The targets of a level whose first star is for winning. With no further ones, a win earns all three."""
    return (A_WIN, *(tuple(further) or (A_WIN, A_WIN)))
