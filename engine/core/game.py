"""The Game protocol: what a game gives the engine, and all that the engine knows of it."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic, Literal, TypeVar

from engine.core.level import Level
from schemas.base import Definition
from schemas.faults import Fault

TICKS = 60
"""Ticks in a second of game time."""

Status = Literal["playing", "won", "lost"]
Event = object
"""Something that happened, as a frozen dataclass of the game's own. Views turn it into motion and sound."""

S = TypeVar("S")
M = TypeVar("M")


def clock_text(ticks: float) -> str:
    """A time as players read it: `1:05`."""
    return "{}:{:02}".format(*divmod(int(ticks // TICKS), 60))


@dataclass(frozen=True)
class Outcome:
    """How a finished run is shown and ranked."""

    figure: float
    """What the player tries to better."""
    unit: str
    stars: int
    headline: str
    lower_is_better: bool = False
    counts: bool = True
    """Whether the figure can be a best. A lost endless run counts; a lost puzzle does not."""
    details: tuple[tuple[str, str], ...] = ()
    keeps: tuple[tuple[str, int], ...] = ()
    """What the player takes home, and how many of each."""


class Game(ABC, Generic[S, M]):
    """The rules of one level: a deterministic function of seed and moves, with no window, clock or file.

    A state is a plain dataclass, changed in place. The instance holds only what the level fixes.
    """

    state_type: type[S]
    realtime: ClassVar[bool] = False
    """Whether time passes, by `tick`. The Session then takes `wait SECONDS` itself."""

    open_ended = False
    """Whether the player ends the run, and keeps its score."""

    def __init__(self, level: Level) -> None:
        self.level = level

    @classmethod
    @abstractmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        """What makes no sense in a level whose keys are each valid."""

    @abstractmethod
    def start(self, seed: int) -> S:
        """The state before the first move."""

    @abstractmethod
    def parse(self, text: str) -> M:
        """A move from its text, or raises IllegalMove."""

    @abstractmethod
    def apply(self, state: S, move: M) -> Sequence[Event]:
        """Makes a move, or raises IllegalMove and changes nothing."""

    def tick(self, state: S) -> Sequence[Event]:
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


Bot = Callable[[Any, Any, int], Iterator[str]]
"""Given a game, its live state and a seed, yields move texts. Each is made before the next is asked for.

A bot that gives up may return the reason.
"""


@dataclass(frozen=True)
class GameEntry:
    """A game as the registry lists it. Its code is imported only when it is needed.

    `schemas.NAME` has `TYPES`; `engine.games.NAME` has `rules.GAME`, `bot.play` and `view.VIEW`.
    """

    name: str
    title: str
    blurb: str
    tint: str
    extra: str = ""
    """The label of a further way to play, which its `extra.start(app)` opens."""

    @cached_property
    def types(self) -> Mapping[str, type[Definition]]:
        """Its types of definition, by their name in TOML."""
        types: Mapping[str, type[Definition]] = import_module(f"schemas.{self.name}").TYPES
        return types

    @property
    def rules(self) -> type[Game[Any, Any]]:
        """Its Game."""
        rules: type[Game[Any, Any]] = self.part("rules").GAME
        return rules

    @property
    def bot(self) -> Bot:
        """Its bot."""
        bot: Bot = self.part("bot").play
        return bot

    def has_part(self, module: str) -> bool:
        """Whether it has one of the modules that a game may do without."""
        return find_spec(f"engine.games.{self.name}.{module}") is not None

    def part(self, module: str) -> Any:
        """One of its modules."""
        return import_module(f"engine.games.{self.name}.{module}")


Games = Mapping[str, GameEntry]
