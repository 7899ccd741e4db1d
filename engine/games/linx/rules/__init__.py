"""The rules of Linx: pure, and with no window."""

from engine.core.game import TICKS
from engine.games.linx.rules.game import GAME, Linx, Move

__all__ = ["GAME", "TICKS", "Linx", "Move"]
