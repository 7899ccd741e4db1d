"""All that changes in a game of Linx."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from engine.core.game import Status
from engine.core.streams import Stream
from engine.games.linx.rules.curve import Point
from engine.rules.state import RuleState
from schemas.linx import BALL

TOUCH = 1e-6
"""Distances this near are equal."""


@dataclass(slots=True)
class Ball:
    """A ball of the string. Its kind is a colour or a special."""

    id: int
    kind: str
    own: tuple[int, ...] = ()
    """Its own counters, once any has changed."""


@dataclass(slots=True)
class Prop:
    """Something that stands on the field."""

    id: int
    kind: str
    x: float
    y: float
    own: tuple[int, ...] = ()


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
        room = int((self.front + TOUCH) // BALL) + 1
        if room >= len(self.balls):
            return len(self.balls)
        return room if room > 0 else 0

    def place(self, index: float) -> float:
        """How far from home a ball is, or a place between two."""
        return self.front - index * BALL


@dataclass(slots=True)
class Track:
    """The string on one path."""

    sections: list[Section]
    """Lead first."""
    rush_left: float
    """How much further the opening rush goes."""
    unseen: int
    """How many balls have never yet come out of home. It is kept up only if something acts on entry."""

    def balls(self) -> Iterator[Ball]:
        """Each ball, lead first, whether or not it has entered."""
        return chain.from_iterable(section.balls for section in self.sections)

    @property
    def ball_count(self) -> int:
        """How many balls it has, whether or not they have entered."""
        return sum(len(section.balls) for section in self.sections)

    def on_field(self) -> Iterator[tuple[Ball, float]]:
        """Each ball that has entered, and its place, lead first."""
        for section in self.sections:
            for index in range(section.entered):
                yield section.balls[index], section.place(index)

    @property
    def waiting(self) -> int:
        """How many balls are still to enter."""
        if not self.sections:
            return 0
        nearest_home = self.sections[-1]
        return len(nearest_home.balls) - nearest_home.entered

    def find(self, ball: Ball) -> tuple[Section, int] | None:
        """Where a ball is, unless it has gone."""
        for section in self.sections:
            for index, other in enumerate(section.balls):
                if other is ball:
                    return section, index
        return None

    def near(self, along: float, reach: float) -> tuple[Section, int] | None:
        """The ball on the field that is within reach of a place. The reach is at most half a ball."""
        ahead = bisect_right(self.sections, reach - along, key=lambda section: -section.front)
        if not ahead:
            return None
        section = self.sections[ahead - 1]
        index = min(section.entered - 1, max(0, round((section.front - along) / BALL)))
        return (section, index) if index >= 0 and abs(section.place(index) - along) <= reach else None

    def copy(self) -> "Track":
        """A track that shares nothing with this one."""
        sections = [
            Section(section.front, [Ball(ball.id, ball.kind, ball.own) for ball in section.balls])
            for section in self.sections
        ]
        return replace(self, sections=sections)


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
    passed: tuple[int, ...] = ()
    """The ids of the balls and props that it has gone through."""
    hits: int = 0
    cleared: int = 0

    @property
    def through_gap(self) -> bool:
        """Whether it has come right through a gap in the string."""
        return self.gap_at is not None and self.flown - self.gap_at > BALL / 2

    def pass_through(self, thing: int) -> None:
        """Lets it fly on through the ball or the prop with this id."""
        if thing not in self.passed:
            self.passed += (thing,)


@dataclass(slots=True)
class Held:
    """A ball in the shooter."""

    kind: str
    scripted: bool
    """Whether the level's `ammo` or a rule names it. It then keeps its colour when that has left the string."""
    own: tuple[int, ...] = ()


@dataclass(slots=True)
class Bar:
    """A deflector."""

    x: float
    y: float
    degrees: float

    @property
    def middle(self) -> Point:
        """Where it stands."""
        return self.x, self.y


@dataclass(slots=True)
class Running:
    """A speed effect that has not run out."""

    special: str
    """The special that began it, if one did."""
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
    """How many balls and props there have been, which is the next one's id."""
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
    props: list[Prop] = field(default_factory=list)
    shooter: Point | None = None
    """Where the shooter has slid to, if it is on a rail."""
    rules: RuleState = field(default_factory=RuleState)

    @property
    def rushing(self) -> bool:
        """Whether the opening rush goes on, on any path."""
        return any(track.rush_left for track in self.tracks)

    @property
    def ball_count(self) -> int:
        """How many balls all the strings have, whether or not they have entered."""
        return sum(track.ball_count for track in self.tracks)

    @property
    def waiting(self) -> int:
        """How many of those are still to enter."""
        return sum(track.waiting for track in self.tracks)

    def ball_places(self) -> dict[int, tuple[int, float]]:
        """The path and the place of each ball that has entered, by its id."""
        return {ball.id: (path, along) for path, track in enumerate(self.tracks) for ball, along in track.on_field()}

    def new_ball(self, kind: str) -> Ball:
        """A ball with an id of its own."""
        ball = Ball(id=self.made, kind=kind)
        self.made += 1
        return ball

    def add_prop(self, kind: str, at: Point) -> Prop:
        """Stands a new prop on the field."""
        prop = Prop(self.made, kind, *at)
        self.made += 1
        self.props.append(prop)
        return prop
