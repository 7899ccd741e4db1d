"""A game as the registry lists it: its name, how the launcher presents it, and its table of parts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from engine.core.game_rules import Game
from engine.core.parts import Parts, moves_only
from engine.core.parts_by_name import PartsByName
from schemas.base import Definition

Bot = Callable[[Any, Any, int], Iterator[str]]
"""Given any game, its live state and a seed, yields move texts, taking as long over each as it needs."""


@dataclass(frozen=True)
class GameEntry:
    """A game's code is imported only when its table is asked for a part."""

    name: str
    title: str
    blurb: str
    tint: str
    extra: str = ""
    """The label of its further way to play, if it has one."""
    table: Parts[Any, Any] | None = field(default=None, kw_only=True, compare=False)

    def __getstate__(self) -> dict[str, object]:
        """Another process finds the types for itself. Some are made as it runs, and so cannot be sent."""
        return {key: value for key, value in vars(self).items() if key != "types"}

    @property
    def parts(self) -> Parts[Any, Any]:
        """Its table of parts. An entry that was given none has them found by its name."""
        return self.table or PartsByName(self.name)

    @cached_property
    def types(self) -> Mapping[str, type[Definition]]:
        """Its types of definition, by their name in TOML."""
        return self.parts.types()

    @property
    def rules(self) -> type[Game[Any, Any, Any]]:
        """Its Game."""
        return self.parts.rules()

    @cached_property
    def bot(self) -> Bot:
        """Its bot, without the pauses for thought that keep a window answering."""
        return partial(_moves_of_bot, self.parts)  # Unlike a closure, a script can send this to another process.

    def has_part(self, module: str) -> bool:
        """Whether it has a module of this name. Scripts may ask; Tumblebox itself asks `parts`."""
        return PartsByName(self.name).has_module(module)

    def part(self, module: str) -> Any:
        """One of its modules, by name. Scripts may ask; Tumblebox itself asks `parts`."""
        return PartsByName(self.name).module(module)


def _moves_of_bot(parts: Parts[Any, Any], game: Any, state: Any, seed: int) -> Iterator[str]:
    think = parts.bot()
    return moves_only(think(game, state, seed))


Games = Mapping[str, GameEntry]
