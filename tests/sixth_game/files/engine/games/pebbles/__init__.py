"""Pebbles, the smallest game that the engine takes: its table of parts."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.core.game import GameEntry
from engine.core.parts import ThinkingBot
from engine.shell.play.game_parts import GameParts
from schemas.base import Definition

if TYPE_CHECKING:
    from engine.games.pebbles.rules import Pebbles, State
    from engine.games.pebbles.view import PebblesView


class PebblesParts(GameParts["Pebbles", "State"]):
    """Each part is imported when it is first asked for."""

    def types(self) -> Mapping[str, type[Definition]]:
        from schemas.pebbles import TYPES

        return TYPES

    def rules(self) -> "type[Pebbles]":
        from engine.games.pebbles.rules import Pebbles

        return Pebbles

    def bot(self) -> "ThinkingBot[Pebbles, State]":
        from engine.games.pebbles.bot import think

        return think

    def view(self) -> "type[PebblesView]":
        from engine.games.pebbles.view import PebblesView

        return PebblesView


ENTRY = GameEntry(name="pebbles", title="Pebbles", blurb="Take them all.", tint="#ffb938", table=PebblesParts())
