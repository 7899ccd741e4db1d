"""Monsters, the match-three game with rule sets mixed from five choices: its table of parts."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.core.game import GameEntry
from engine.core.parts import LevelGenerator, ThinkingBot
from engine.core.words import phrase
from engine.shell.play.game_parts import GameParts
from schemas.base import Definition

if TYPE_CHECKING:
    from engine.core.star_targets import StarTargets
    from engine.games.monsters.bot.tester import MonstersTester
    from engine.games.monsters.rules.game import Monsters
    from engine.games.monsters.rules.state import State
    from engine.games.monsters.view.game_view import MonstersView


class MonstersParts(GameParts["Monsters", "State"]):
    """Each part is imported when it is first asked for."""

    def types(self) -> Mapping[str, type[Definition]]:
        from schemas.monsters import TYPES

        return TYPES

    def rules(self) -> "type[Monsters]":
        from engine.games.monsters.rules.game import Monsters

        return Monsters

    def bot(self) -> "ThinkingBot[Monsters, State]":
        from engine.games.monsters.bot.player import think

        return think

    def tester(self) -> "MonstersTester":
        from engine.games.monsters.bot.tester import MonstersTester

        return MonstersTester()

    def generator(self) -> LevelGenerator:
        from engine.games.monsters.generator.drafting import MonstersGenerator

        return MonstersGenerator(ENTRY)

    def star_targets(self, game: "Monsters") -> "StarTargets[State]":
        from engine.games.monsters.rules.star_targets import star_targets

        return star_targets(game)

    def view(self) -> "type[MonstersView]":
        from engine.games.monsters.view.game_view import MonstersView

        return MonstersView


ENTRY = GameEntry(
    name="monsters",
    title=phrase("Monsters"),
    blurb=phrase("Line up three monsters, in six ways."),
    tint="#c58bff",
    table=MonstersParts(),
)
