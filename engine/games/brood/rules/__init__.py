"""The rules of Brood: pure, and with no window."""

from engine.games.brood.rules.game import GAME, Brood, Move, State

__all__ = ["GAME", "Brood", "Move", "State"]
