"""A game as the registry lists it: its name, how the launcher presents it, and its table of parts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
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

    @property
    def bot(self) -> Bot:
        """Its bot, without the pauses for thought that keep a window answering."""
        think = self.parts.bot()
        return lambda game, state, seed: moves_only(think(game, state, seed))

    def has_part(self, module: str) -> bool:
        """Whether it has a module of this name. Scripts may ask; Tumblebox itself asks `parts`."""
        return PartsByName(self.name).has_module(module)

    def part(self, module: str) -> Any:
        """One of its modules, by name. Scripts may ask; Tumblebox itself asks `parts`."""
        return PartsByName(self.name).module(module)


Games = Mapping[str, GameEntry]
