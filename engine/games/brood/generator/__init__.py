"""Making Brood puzzles to order."""

from engine.games.brood.generator.puzzle_maker import Kind, Progress, Request, generate

__all__ = ["Kind", "Progress", "Request", "generate"]
