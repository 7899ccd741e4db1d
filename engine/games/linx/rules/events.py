"""What happens in Linx, for the view to show."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.games.linx.rules.curve import Point
from engine.rules.events import RuleEvent


@dataclass(frozen=True)
class Fired:
    """A ball left the shooter, heading this way."""

    heading: Point


@dataclass(frozen=True)
class Swapped:
    """The loaded ball and the next changed places."""


@dataclass(frozen=True)
class Placed:
    """A deflector was put down, turned or picked up."""

    at: Point


@dataclass(frozen=True)
class Bounced:
    """A shot met a deflector."""

    at: Point


@dataclass(frozen=True)
class Inserted:
    """A shot joined the string, and pushed other balls on by these distances."""

    ball: int
    struck_at: Point
    rests_at: Point
    pushed: dict[int, float]


@dataclass(frozen=True)
class Joined:
    """Two sections met."""

    at: Point
    pulled: bool


class RemovedBall(NamedTuple):
    """A ball that has gone, and where it was."""

    kind: str
    at: Point


@dataclass(frozen=True)
class Cleared:
    """Balls were removed."""

    balls: tuple[RemovedBall, ...]
    at: Point
    points: int
    chain: int
    """Which step of a chain reaction this is, or 0."""
    through_gap: bool


@dataclass(frozen=True)
class Made:
    """A special, or a ball that a rule spawned, took its place in the string."""

    ball: int
    at: Point


@dataclass(frozen=True)
class Triggered:
    """A special took effect."""

    special: str
    at: Point
    removes: bool
    """Whether it is of a kind that takes other balls with it."""


@dataclass(frozen=True)
class Recoloured:
    """These balls took new kinds."""

    balls: tuple[int, ...]


@dataclass(frozen=True)
class Vanished:
    """Balls went with no score: from the string, the air or the shooter."""

    balls: tuple[RemovedBall, ...]


@dataclass(frozen=True)
class Shifted:
    """Rules moved balls, which are given by id."""

    pushed: dict[int, float]
    """How far each rolled along its path."""
    leapt: dict[int, Point]
    """Where each left from."""


@dataclass(frozen=True)
class Reloaded:
    """Rules changed the shooter's balls."""


@dataclass(frozen=True)
class Slid:
    """The shooter went along its rail."""


@dataclass(frozen=True)
class PropStruck:
    """A shot met a prop."""

    prop: int
    at: Point


@dataclass(frozen=True)
class PropChanged:
    """A prop appeared, or became another kind."""

    prop: int


@dataclass(frozen=True)
class PropRemoved:
    """A prop went."""

    kind: str
    at: Point


_OfTheShooter = Fired | Swapped | Reloaded | Slid | Placed | Bounced
_OfTheString = Inserted | Joined | Cleared | Made | Triggered | Recoloured | Vanished | Shifted
PropEvent = PropStruck | PropChanged | PropRemoved
LinxEvent = _OfTheShooter | _OfTheString | PropEvent | RuleEvent
