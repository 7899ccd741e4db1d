"""All that changes in a game of Linx."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.core.game import Status
from engine.core.streams import Stream
from schemas.linx import BALL

TOUCH = 1e-6
"""Distances this near are equal."""


@dataclass(slots=True)
class Ball:
    """A ball of the string. Its kind is a colour or a special."""

    id: int
    kind: str


@dataclass(slots=True)
class Section:
    """A stretch of touching balls, lead first. Moving it is one addition, however long it is.

    Balls still to enter are the tail of the section nearest home, at places below 0.
    """

    front: float
    balls: list[Ball]

    @property
    def back(self) -> float:
        """The place of its last ball."""
        return self.front - (len(self.balls) - 1) * BALL

    @property
    def entered(self) -> int:
        """How many of its balls are on the field."""
        room, count = int((self.front + TOUCH) // BALL) + 1, len(self.balls)
        return count if count < room else room if room > 0 else 0

    def place(self, index: int) -> float:
        """How far from home a ball is."""
        return self.front - index * BALL


@dataclass(slots=True)
class Track:
    """The string on one path."""

    sections: list[Section]
    """Lead first."""
    rush_left: float
    unseen: int
    """How many balls have never yet come out of home. It is kept up only if some special acts on entry."""

    def on_field(self) -> Iterator[tuple[Ball, float]]:
        """Each ball that has entered, and its place, lead first."""
        for section in self.sections:
            for index in range(section.entered):
                yield section.balls[index], section.place(index)

    @property
    def waiting(self) -> int:
        """How many balls are still to enter."""
        return len(self.sections[-1].balls) - self.sections[-1].entered if self.sections else 0

    def find(self, ball: Ball) -> tuple[Section, int] | None:
        """Where a ball is, unless it has gone."""
        for section in self.sections:
            for index, other in enumerate(section.balls):
                if other is ball:
                    return section, index
        return None


@dataclass(slots=True)
class Shot:
    """A ball in flight."""

    ball: Ball
    x: float
    y: float
    dx: float
    dy: float
    flown: float = 0.0
    bounces: int = 0
    gap_at: float | None = None
    """How far it had flown when it first crossed a gap."""


@dataclass(slots=True)
class Held:
    """A ball in the shooter."""

    kind: str
    scripted: bool


@dataclass(slots=True)
class Bar:
    """A deflector."""

    x: float
    y: float
    degrees: float


@dataclass(slots=True)
class Running:
    """A speed effect that has not run out."""

    special: str
    factor: float
    ticks: int
    ticks_left: int


@dataclass(slots=True)
class State:
    """A game of Linx at one moment."""

    tracks: list[Track]
    ammo_stream: Stream
    special_stream: Stream
    made: int
    """How many balls there have been, which is the next one's id."""
    held: list[Held] = field(default_factory=list)
    """The loaded ball, then the next."""
    armed: bool = False
    dealt: int = 0
    fired: int = 0
    shots: list[Shot] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    running: Running | None = None
    blind_shots: int = 0
    blinded_by: str = ""
    score: int = 0
    chain: int = 0
    """Steps of chain reaction since the last shot that cleared."""
    longest_chain: int = 0
    gap_shots: int = 0
    status: Status = "playing"

    def new_ball(self, kind: str) -> Ball:
        """A ball with an id of its own."""
        self.made += 1
        return Ball(self.made - 1, kind)
