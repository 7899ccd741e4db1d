"""Paddletail, the foraging game of turning tiles: its table of parts."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.core.game import GameEntry
from engine.core.parts import ThinkingBot
from engine.core.words import phrase
from engine.shell.play.game_parts import ExtraStarter, GameParts
from schemas.base import Definition

if TYPE_CHECKING:
    from engine.core.star_targets import StarTargets
    from engine.games.paddletail.bot.tester import PaddletailTester
    from engine.games.paddletail.generator.islands import IslandGenerator
    from engine.games.paddletail.rules.game import Paddletail
    from engine.games.paddletail.rules.state import State
    from engine.games.paddletail.view.game_view import PaddletailView


class PaddletailParts(GameParts["Paddletail", "State"]):
    """Each part is imported when it is first asked for."""

    def types(self) -> Mapping[str, type[Definition]]:
        from schemas.paddletail import TYPES

        return TYPES

    def rules(self) -> "type[Paddletail]":
        from engine.games.paddletail.rules.game import Paddletail

        return Paddletail

    def bot(self) -> "ThinkingBot[Paddletail, State]":
        from engine.games.paddletail.bot.player import think

        return think

    def tester(self) -> "PaddletailTester":
        from engine.games.paddletail.bot.tester import PaddletailTester

        return PaddletailTester()

    def generator(self) -> "IslandGenerator":
        from engine.games.paddletail.generator.islands import IslandGenerator

        return IslandGenerator(ENTRY)

    def star_targets(self, game: "Paddletail") -> "StarTargets[State]":
        from engine.games.paddletail.rules.star_targets import star_targets

        return star_targets(game)

    def view(self) -> "type[PaddletailView]":
        from engine.games.paddletail.view.game_view import PaddletailView

        return PaddletailView

    def extra(self) -> ExtraStarter:
        from engine.games.paddletail.view.free_play import start

        return start


ENTRY = GameEntry(
    name="paddletail",
    title=phrase("Paddletail"),
    blurb=phrase("Turn tiles over, and fill the basket."),
    tint="#ffd35e",
    extra=phrase("Free play"),
    table=PaddletailParts(),
)
