"""The bot that plays Paddletail."""

from engine.games.paddletail.bot.player import at_random, play

__all__ = ["at_random", "play"]
