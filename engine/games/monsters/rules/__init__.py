"""The rules of Monsters: pure, and with no window."""

from engine.core.game import TICKS
from engine.games.monsters.rules.game import GAME, Monsters

__all__ = ["GAME", "TICKS", "Monsters"]
