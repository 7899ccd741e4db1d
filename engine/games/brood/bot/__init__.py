"""The bot that plays Brood."""

from engine.games.brood.bot.player import Hint, hint, play

__all__ = ["Hint", "hint", "play"]
