"""Linx, the marble shooter: its table of parts."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.core.game import GameEntry
from engine.core.parts import ThinkingBot
from engine.core.words import phrase
from engine.shell.play.game_parts import GameParts
from schemas.base import Definition

if TYPE_CHECKING:
    from engine.core.star_targets import StarTargets
    from engine.games.linx.bot.tester import LinxTester
    from engine.games.linx.generator.level_maker import LevelMaker
    from engine.games.linx.rules.game import Linx
    from engine.games.linx.rules.state import State
    from engine.games.linx.view.game_view import LinxView


class LinxParts(GameParts["Linx", "State"]):
    """Each part is imported when it is first asked for."""

    def types(self) -> Mapping[str, type[Definition]]:
        from schemas.linx import TYPES

        return TYPES

    def rules(self) -> "type[Linx]":
        from engine.games.linx.rules.game import Linx

        return Linx

    def bot(self) -> "ThinkingBot[Linx, State]":
        from engine.games.linx.bot.player import think

        return think

    def tester(self) -> "LinxTester":
        from engine.games.linx.bot.tester import LinxTester

        return LinxTester()

    def generator(self) -> "LevelMaker":
        from engine.games.linx.generator.level_maker import LevelMaker

        return LevelMaker(ENTRY)

    def star_targets(self, game: "Linx") -> "StarTargets[State]":
        from engine.games.linx.rules.star_targets import star_targets

        return star_targets(game)

    def view(self) -> "type[LinxView]":
        from engine.games.linx.view.game_view import LinxView

        return LinxView


ENTRY = GameEntry(
    name="linx",
    title=phrase("Linx"),
    blurb=phrase("Shoot marbles into the rolling string."),
    tint="#5fd39a",
    table=LinxParts(),
)
