"""The rules of Falldown 3D: pure, and with no window."""

from engine.core.game import TICKS
from engine.games.falldown.rules.game import GAME, Falldown
from engine.games.falldown.rules.keys import hold

__all__ = ["GAME", "TICKS", "Falldown", "hold"]
