"""Brood, the bird and egg puzzle: its table of parts."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.core.game import GameEntry
from engine.core.parts import LevelGenerator, Solver, ThinkingBot
from engine.core.words import phrase
from engine.shell.play.game_parts import ExtraStarter, GameParts, MenuMaker
from schemas.base import Definition

if TYPE_CHECKING:
    from engine.core.star_targets import StarTargets
    from engine.games.brood.bot.tester import BroodTester
    from engine.games.brood.rules.game import Brood, State
    from engine.games.brood.view.game_view import BroodView


class BroodParts(GameParts["Brood", "State"]):
    """Each part is imported when it is first asked for."""

    def types(self) -> Mapping[str, type[Definition]]:
        from schemas.brood import TYPES

        return TYPES

    def rules(self) -> "type[Brood]":
        from engine.games.brood.rules.game import Brood

        return Brood

    def bot(self) -> "ThinkingBot[Brood, State]":
        from engine.games.brood.bot.player import think

        return think

    def star_targets(self, game: "Brood") -> "StarTargets[State]":
        from engine.games.brood.rules.star_targets import star_targets

        return star_targets(game)

    def view(self) -> "type[BroodView]":
        from engine.games.brood.view.game_view import BroodView

        return BroodView

    def solver(self) -> "Solver[Brood]":
        from engine.games.brood.bot.solving import BroodSolver

        return BroodSolver()

    def tester(self) -> "BroodTester":
        from engine.games.brood.bot.tester import BroodTester

        return BroodTester()

    def generator(self) -> LevelGenerator:
        from engine.games.brood.generator.orders import BroodGenerator

        return BroodGenerator(ENTRY)

    def menu(self) -> MenuMaker:
        from engine.games.brood.view.level_menu import EggField

        return EggField

    def extra(self) -> ExtraStarter:
        from engine.games.brood.view.new_puzzle import start

        return start


ENTRY = GameEntry(
    name="brood",
    title=phrase("Brood"),
    blurb=phrase("Fly birds onto eggs, and hatch them all."),
    tint="#7cc8ff",
    extra=phrase("New puzzle"),
    table=BroodParts(),
)
