"""The rules of Brood: pure, and with no window."""

from engine.games.brood.rules.flights import Move
from engine.games.brood.rules.game import GAME, Brood, State

__all__ = ["GAME", "Brood", "Move", "State"]
