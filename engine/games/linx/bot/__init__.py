"""The bot that plays Linx."""

from engine.core.game import TICKS
from engine.games.linx.bot.player import play

__all__ = ["TICKS", "play"]
