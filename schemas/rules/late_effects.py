"""The shared effects for a game's Language to list. They are slow to import, and no released level has one."""

from schemas.base import Model


def _shared_effects() -> tuple[type[Model], ...]:
    from schemas.rules import effects

    return effects.SHARED_EFFECTS


SHARED_EFFECTS = (_shared_effects,)
"""Stands for `effects.SHARED_EFFECTS`, which are imported when content names an effect that is not the game's own."""
