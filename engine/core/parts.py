"""The typed table in which a game declares its parts. The commands, the shell and the editor ask it."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from engine.core.game_rules import Game
from engine.core.grids import Cell
from engine.core.jobs import Job, Work
from engine.core.level import Level
from engine.core.tester import BotMoves as BotMoves
from engine.core.tester import Tester
from engine.core.tester import ThinkingBot as ThinkingBot
from schemas.base import Definition

if TYPE_CHECKING:
    from engine.core.star_targets import StarTargets

D = TypeVar("D", bound=Definition)
G = TypeVar("G", bound=Game[Any, Any, Any])
S = TypeVar("S")

THINKING = None
"""What a bot yields in place of a move, every few milliseconds while it works one out."""


def moves_only(moves: BotMoves) -> Generator[str, None, str]:
    """A bot's moves without its pauses for thought, for a caller that can wait."""
    job = Job(moves)
    for move in job:
        if move is not THINKING:
            yield move
    return job.result or ""


class Solution(NamedTuple):
    """What a search found."""

    verdict: Literal["solved", "unsolvable", "timeout"]
    moves: tuple[str, ...] = ()


class UnusedPiece(NamedTuple):
    """A piece that a solution never touches."""

    name: str
    """Such as `simple egg`."""
    at: Cell


class Solver(ABC, Generic[G]):
    """Finds a shortest win, or proves that there is none."""

    @abstractmethod
    def search(self, game: G) -> Work[int, Solution]:
        """Searches from the level's start, and reports how many positions it has seen."""

    def shortest_wins(self, game: G, win: Sequence[str], *, most: int) -> Work[int, list[tuple[str, ...]]]:
        """One that has been found, and others that are as short, as far as it can list them."""
        yield 0
        return [tuple(win)]

    def suggest(self, win: Sequence[str]) -> dict[str, Any]:
        """Values for the keys of a level that follow from its shortest win."""
        return {}

    @abstractmethod
    def unused(self, game: G, moves: Sequence[str]) -> list[UnusedPiece]:
        """The pieces that these moves never touch."""


class Definitions(Protocol):
    """What a generator needs of a Catalog."""

    def every(self, game: str, model: type[D]) -> dict[str, D]:
        """Every sound definition of one type."""

    def draft(self, game: str, name: str, data: dict[str, Any]) -> Level:
        """A level that is in no file."""


@dataclass(frozen=True, kw_only=True)
class Order:
    """What is asked of a generator. It takes what is left open from a recipe."""

    seed: int
    kinds: Sequence[str] | None = None
    """The names of the kinds to build it of. In a puzzle, each must matter."""
    size: tuple[int, int] | None = None
    length: int | None = None
    """The length of the shortest win."""
    hardness: float = 1 / 3
    """How hard a level to make if no difficulty is asked, from 0 for the easiest to 1 for the hardest."""
    difficulty: float | None = None
    """What it should rate, from 0 to 100."""
    recipe: str | None = None
    mechanics: Sequence[str] = ()
    """The names of mechanics to take up, besides the recipe's."""
    is_awaited: bool = False
    """A player is waiting for it, so `hardness` is trusted, and a few runs set its stars."""
    workers: int = 1
    """How many processes may play. It makes no difference to the level."""


class Made(NamedTuple):
    """A generated level."""

    level: Level
    keys: Mapping[str, Any]
    """Its table, as a designer would write it."""
    summary: str
    """A few words on it."""


class Attempts(NamedTuple):
    """How a generator is getting on."""

    tried: int
    best: str
    """The nearest level so far, in words."""
    failure: str
    """What to tell someone who stops waiting now. `{waited}` stands for how long they did."""


class LevelGenerator(ABC):
    """Makes levels that can be won."""

    takes: frozenset[str] = frozenset()
    """Which of an order's `kinds`, `size` and `length` mean anything to it."""
    kind_types: tuple[str, ...] = ()
    """The types of definition that an order's `kinds` may name."""

    @abstractmethod
    def generate(self, content: Definitions, order: Order) -> Work[Attempts, Made]:
        """Makes a level. The same order gives the same one. An order that cannot be met is a UserError."""

    @abstractmethod
    def as_toml(self, made: Made, *, name: str, title: str) -> str:
        """A level that it made, as a designer would write it."""


class Parts(ABC, Generic[G, S]):
    """The parts that need no window. Each method imports its own, so that a command pays only for what it uses."""

    @abstractmethod
    def types(self) -> Mapping[str, type[Definition]]:
        """Its types of definition, by their name in TOML."""

    @abstractmethod
    def rules(self) -> type[G]:
        """Its Game."""

    @abstractmethod
    def bot(self) -> ThinkingBot[G, S]:
        """Its bot."""

    def star_targets(self, game: G) -> "StarTargets[S] | None":
        """A level's goals and what earns its stars, if it can say."""
        return None

    def solver(self) -> Solver[G] | None:
        """Its solver, if it has one."""
        return None

    def tester(self) -> Tester[G, S, Any] | None:
        """Its bots of different skills, if it has any."""
        return None

    def generator(self) -> LevelGenerator | None:
        """Its generator, if it has one."""
        return None

    @property
    def has_generator(self) -> bool:
        """It is told without importing one."""
        return type(self).generator is not Parts.generator
