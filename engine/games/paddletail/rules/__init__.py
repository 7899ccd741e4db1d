"""The rules of Paddletail: pure, and with no window."""

from engine.games.paddletail.rules.game import GAME, Paddletail

__all__ = ["GAME", "Paddletail"]
