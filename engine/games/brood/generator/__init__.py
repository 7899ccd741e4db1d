"""Making Brood puzzles to order."""

from engine.games.brood.generator.puzzle_maker import Progress, generate
from engine.games.brood.generator.requests import Kind, Request

__all__ = ["Kind", "Progress", "Request", "generate"]
