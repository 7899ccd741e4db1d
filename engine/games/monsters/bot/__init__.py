"""The bot that plays Monsters."""

from engine.core.game import TICKS
from engine.games.monsters.bot.player import best_move, play

__all__ = ["TICKS", "best_move", "play"]
