"""Falldown 3D, the descent through mazes: its table of parts."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.core.game import GameEntry
from engine.core.parts import ThinkingBot
from engine.core.words import phrase
from engine.shell.play.game_parts import GameParts
from schemas.base import Definition

if TYPE_CHECKING:
    from engine.core.star_targets import StarTargets
    from engine.games.falldown.bot.tester import FalldownTester
    from engine.games.falldown.generator.drafting import FalldownGenerator
    from engine.games.falldown.rules.game import Falldown
    from engine.games.falldown.rules.state import State
    from engine.games.falldown.view.game_view import FalldownView


class FalldownParts(GameParts["Falldown", "State"]):
    """Each part is imported when it is first asked for."""

    def types(self) -> Mapping[str, type[Definition]]:
        from schemas.falldown import TYPES

        return TYPES

    def rules(self) -> "type[Falldown]":
        from engine.games.falldown.rules.game import Falldown

        return Falldown

    def bot(self) -> "ThinkingBot[Falldown, State]":
        from engine.games.falldown.bot.player import think

        return think

    def tester(self) -> "FalldownTester":
        from engine.games.falldown.bot.tester import FalldownTester

        return FalldownTester()

    def generator(self) -> "FalldownGenerator":
        from engine.games.falldown.generator.drafting import FalldownGenerator

        return FalldownGenerator(ENTRY)

    def star_targets(self, game: "Falldown") -> "StarTargets[State]":
        from engine.games.falldown.rules.star_targets import star_targets

        return star_targets(game)

    def view(self) -> "type[FalldownView]":
        from engine.games.falldown.view.game_view import FalldownView

        return FalldownView


ENTRY = GameEntry(
    name="falldown",
    title=phrase("Falldown 3D"),
    blurb=phrase("Roll down through the mazes, and hurry."),
    tint="#ff7d8a",
    table=FalldownParts(),
)
