"""What the shared effects tell a view. Those that change pieces tell it through the game's own events."""

from dataclasses import dataclass

from engine.rules.geometry import Point


@dataclass(frozen=True, kw_only=True)
class RuleEvent:
    """Something that a rule did."""

    at: Point | None
    """Where, as the game's Geometry gives it, if it was anywhere."""


@dataclass(frozen=True, kw_only=True)
class Counted(RuleEvent):
    """A counter changed."""

    counter: str
    by: int
    value: int
    own: bool


@dataclass(frozen=True, kw_only=True)
class Scored(RuleEvent):
    """Points were given, or taken."""

    points: int


@dataclass(frozen=True, kw_only=True)
class Said(RuleEvent):
    """There are words to show: those of a `say`, or the title of a `change`."""

    text: str


@dataclass(frozen=True, kw_only=True)
class Sounded(RuleEvent):
    """There is a sound to play."""

    sound: str
    semitones: int


@dataclass(frozen=True, kw_only=True)
class Sparked(RuleEvent):
    """There are sparks to throw."""

    tint: str
    size: float


@dataclass(frozen=True, kw_only=True)
class Signalled(RuleEvent):
    """A piece got a signal."""
