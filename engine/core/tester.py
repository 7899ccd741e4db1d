"""What a game gives to playtesting: bots of any skill, and how to read their runs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from engine.core.game_rules import Game
from engine.core.jobs import Work

if TYPE_CHECKING:
    from schemas.playtest import BaseSkill

G = TypeVar("G", bound=Game[Any, Any, Any])
S = TypeVar("S")
K = TypeVar("K", bound="BaseSkill")

BotMoves = Generator[str | None, None, str | None]
"""Move texts, and `THINKING`. Each move is made before the next is asked for. A bot that gives up returns why."""

ThinkingBot = Callable[[G, S, int], BotMoves]
"""Plays a game from its live state, with a seed."""


class Trial(NamedTuple):
    """How one run of a bot went."""

    won: bool
    score: float
    """As `sim` prints it."""
    figure: float | None
    """What stars or grades are given for, if the run can earn any."""
    seconds: float
    strain: float
    """From 0 for a win that was never in doubt, to 1 for a loss that got nowhere."""


Trials = Mapping[str, Sequence[Trial]]
"""The runs of each skill, from the weakest."""


class Findings(NamedTuple):
    """What a game can tell of a level beyond its bots' runs."""

    figures: Mapping[str, Any]
    """Further keys for the JSON of `rate`."""
    sentences: Sequence[str] = ()
    """The same for people."""
    suggested: Mapping[str, Any] = {}
    """Values for keys of the level."""


class Tester(ABC, Generic[G, S, K]):
    """It holds no state, so it can be sent to another process."""

    skill_type: type[K]
    suggests: tuple[str, ...] = ("stars",)
    """The keys of a level that playtesting finds values for."""
    skill_shows_in_figure = True
    """If not, then of two wins the better is the one that was in less danger."""

    @abstractmethod
    def bot(self, skill: K) -> ThinkingBot[G, S]:
        """A bot with these traits. It sees only what a player sees, and draws all its slips from its seed."""

    @abstractmethod
    def danger(self, game: G, state: S) -> float:
        """How near the game is to being lost, from 0 to 1. It is asked after each move and each wait."""

    @abstractmethod
    def progress(self, game: G, state: S) -> float:
        """How much of the level's goals has been met, from 0 to 1."""

    @abstractmethod
    def suggest(self, game: G, trials: Trials) -> dict[str, Any]:
        """Values for the level's keys that set its stars, grades or par."""

    def has_won(self, game: G, state: S) -> bool:
        """Whether a run counts as a win. In an endless level, that is getting as far as `check --play` asks."""
        return game.status(state) == "won" or not game.unproven(state)

    def strain(self, game: G, state: S, skill: K, *, usual: float) -> float:
        """The strain of a finished run, from 0 to 1. `usual` comes from its danger if it won, or else its progress."""
        return usual

    def figure(self, game: G, state: S) -> float | None:
        """What stars or grades are given for at the end of a run, if it can earn any."""
        outcome = game.outcome(state)
        return outcome.figure if outcome.counts else None

    def lower_is_better(self, game: G) -> bool:
        """Whether a player wants that figure small."""
        return False

    def longest_run(self, game: G) -> float | None:
        """The seconds of game time after which a run is stopped, if that is sooner than for any bot."""
        return None

    def read_runs(self, game: G, trials: Trials) -> Findings:
        """What else it can tell from the bots' runs. Each skill's are in the order of their seeds."""
        return Findings({})

    def study(self, game: G) -> Work[object, Findings]:
        """What else it can tell of a level."""
        yield None
        return Findings({})
