"""The bot that plays Falldown 3D."""

from engine.core.game import TICKS
from engine.games.falldown.bot.player import play

__all__ = ["TICKS", "play"]
