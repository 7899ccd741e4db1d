"""The Game protocol: all that the engine knows of a game's rules."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal

from typing_extensions import TypeVar

from engine.core.level import Level
from engine.core.migrations import Migration, StateCodec
from engine.core.units import id_from_words
from schemas.base import Definition
from schemas.faults import Fault

TICKS = 60
"""Ticks in a second of game time."""

Status = Literal["playing", "won", "lost"]
Event = object
"""Something that happened, for a view to turn into motion and sound. Each game has a union of its own."""

S = TypeVar("S")
M = TypeVar("M")
E = TypeVar("E", default=Event, covariant=True)


def clock_text(ticks: float) -> str:
    """A time as players read it: `1:05`."""
    minutes, seconds = divmod(int(ticks // TICKS), 60)
    return f"{minutes}:{seconds:02}"


@dataclass(frozen=True)
class Outcome:
    """How a finished run is shown and ranked."""

    figure: float
    """What the player tries to better."""
    unit: str
    """The unit's words."""
    stars: int
    headline: str
    lower_is_better: bool = False
    counts: bool = True
    """Whether the figure can be a best. A lost endless run counts; a lost puzzle does not."""
    details: tuple[tuple[str, str], ...] = ()
    keeps: tuple[tuple[str, int], ...] = ()
    """What the player takes home, and how many of each. What was spent is below 0."""
    unit_id: str = ""
    """What tells one unit from another, whatever its words. By default, it is made from them."""
    if_assisted: tuple[int, str] | None = None
    """The stars and headline that an assisted run gets instead, where these are only for unaided play."""
    assisted: bool = False
    """Whether the run had a hint or slow speed. Only a Session knows."""
    advice: str = ""
    """A phrase on what the result means, and what would better it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "unit_id", self.unit_id or id_from_words(self.unit))


class Game(ABC, Generic[S, M, E]):
    """The rules of one level: a deterministic function of seed and moves, with no window, clock or file.

    Its types are those of its state, its moves and its events.
    A state is a plain dataclass, changed in place. The instance holds only what the level fixes.
    """

    state_type: type[S]
    state_migrations: ClassVar[Sequence[Migration]] = ()
    """One for each time that a released state has changed its shape, so that old saves open."""

    realtime: ClassVar[bool] = False
    """Whether time passes, by `tick`. The Session then takes `wait SECONDS` itself."""

    open_ended = False
    """Whether the player ends the run, and keeps its score."""

    def __init__(self, level: Level) -> None:
        self.level = level

    @classmethod
    def codec(cls) -> StateCodec[S]:
        """How its state is stored in a saved game."""
        return StateCodec(cls.state_type, cls.state_migrations)

    @classmethod
    @abstractmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        """What makes no sense in a level whose keys are each valid."""

    @classmethod
    def doubts_about(cls, definition: Definition) -> Iterable[Fault]:
        """Warnings about a valid definition other than a level, such as an effect that can never act."""
        return ()

    @abstractmethod
    def start(self, seed: int) -> S:
        """The state before the first move."""

    @abstractmethod
    def parse(self, text: str) -> M:
        """A move from its text, or raises IllegalMove."""

    @abstractmethod
    def apply(self, state: S, move: M) -> Sequence[E]:
        """Makes a move, or raises IllegalMove and changes nothing."""

    def tick(self, state: S) -> Sequence[E]:
        """Lets a sixtieth of a second pass."""
        return ()

    @abstractmethod
    def status(self, state: S) -> Status:
        """Whether the game goes on."""

    @abstractmethod
    def score(self, state: S) -> float:
        """The score, as `sim` prints it."""

    @abstractmethod
    def describe(self, state: S) -> dict[str, Any]:
        """The state as `sim` prints it. Digests are made from this, so stored replays rely on it."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome:
        """The result of a finished run."""

    def unproven(self, state: S) -> str:
        """Why a bot's run does not show that the level works, or nothing. An endless level says how far is enough."""
        return {"won": "", "lost": "the bot lost", "playing": "the bot did not finish"}[self.status(state)]

    def copy(self, state: S) -> S:
        """A state that shares nothing with this one."""
        twin: S = pickle.loads(pickle.dumps(state, pickle.HIGHEST_PROTOCOL))
        return twin
