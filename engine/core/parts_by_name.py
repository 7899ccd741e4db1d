"""The parts of a game that has no table, found by name as the first release found them. No built-in game needs it."""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from engine.core.game_rules import Game
from engine.core.parts import BotMoves, Parts, ThinkingBot
from schemas.base import Definition


class PartsByName(Parts[Any, Any]):
    """`schemas.NAME` has `TYPES`, and `engine.games.NAME` has `rules.GAME`, `bot.play` and `view.VIEW`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def has_module(self, module: str) -> bool:
        """Whether the game's package has a module of this name."""
        return find_spec(f"engine.games.{self._name}.{module}") is not None

    def module(self, module: str) -> Any:
        """A module of the game's package."""
        return import_module(f"engine.games.{self._name}.{module}")

    def types(self) -> Mapping[str, type[Definition]]:
        types: Mapping[str, type[Definition]] = import_module(f"schemas.{self._name}").TYPES
        return types

    def rules(self) -> type[Game[Any, Any]]:
        rules: type[Game[Any, Any]] = self.module("rules").GAME
        return rules

    def bot(self) -> ThinkingBot[Any, Any]:
        play = self.module("bot").play

        def think(game: Any, state: Any, seed: int) -> BotMoves:
            reason: str | None = yield from play(game, state, seed)
            return reason

        return think
