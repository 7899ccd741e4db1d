"""What happens in a turn, step by step, for the view."""

from typing import Literal, NamedTuple

from engine.games.brood.rules.positions import AnyPosition, Stack
from engine.rules.events import RuleEvent

What = Literal[
    "flew",
    "pushed",
    "laid",
    "broke",
    "changed",
    "turned",
    "left",
    "brooded",
    "blocked",
    "hatched",
    "lost",
    "moved",
    "appeared",
    "removed",
]


class Motion(NamedTuple):
    """What a layer holds in one cell goes to another. What appears or is removed starts where it ends."""

    layer: str
    start: int
    end: int


class Beat(NamedTuple):
    """One thing that happened in a turn, and the position just after it."""

    what: What
    bird: int
    cell: int
    to: int
    eggs: Stack
    after: AnyPosition
    motions: tuple[Motion, ...] = ()


Event = Beat | RuleEvent
