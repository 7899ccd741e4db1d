"""How a run stands by its level's own goals and fails, for testers to measure it by."""

from math import fsum

from engine.rules.standing import shares_gone
from engine.rules.world import World


def goal_progress(world: World) -> float:
    """How much of the level's goals has been met, or of the game's own if it has none, from 0 to 1."""
    goals, _ = shares_gone(world)
    return fsum(goals) / len(goals) if goals else world.progress()


def fail_danger(world: World) -> float:
    """How much of the way to its nearest fail the level has gone, from 0 to 1."""
    _, fails = shares_gone(world)
    return max(fails, default=0.0)
