"""The bot that plays Brood, its hints, and its solver as the commands see it."""

from engine.games.brood.bot.hints import Hint, hint
from engine.games.brood.bot.player import play

__all__ = ["Hint", "hint", "play"]
