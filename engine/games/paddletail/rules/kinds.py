"""The terrains and resources that a level uses, as tables by number."""

from collections.abc import Callable

from engine.core.level import Level
from schemas import paddletail


class Kinds:
    """Each table of terrains has one more entry at its end, for a gap."""

    def __init__(self, level: Level) -> None:
        terrains = level.every(paddletail.Terrain)
        self.terrain_refs = list(terrains)
        self.terrains = list(terrains.values())
        self.fixed = self._table(lambda terrain: terrain.fixed, of_a_gap=True)
        """For each terrain, whether its tiles never turn or move."""
        self.anchored = self._table(lambda terrain: terrain.fixed or terrain.anchored)
        self.one_sided = self._table(lambda terrain: terrain.fixed or terrain.one_sided, of_a_gap=True)
        self.can_hold = self._table(lambda terrain: terrain.holds > 0 and not terrain.fixed)
        self.clickable = self._table(_is_clickable)
        self.turning = self._table(_turns_tiles)
        """For each terrain, whether a click on it turns tiles."""
        self.self_turning = self._table(_turns_itself)
        self.tools = self._table(_is_a_tool)
        """For each terrain, whether what a click on it does is for rules to say."""

        resources = level.every(paddletail.Resource)
        self.resource_refs = list(resources)
        self.resources = list(resources.values())
        self.sets = [resource.set for resource in self.resources]
        """For each resource, how many make a set."""

    def _table(self, holds: Callable[[paddletail.Terrain], bool], *, of_a_gap: bool = False) -> list[bool]:
        return [*map(holds, self.terrains), of_a_gap]


def _is_clickable(terrain: paddletail.Terrain) -> bool:
    return terrain.clickable and not terrain.fixed


def _turns_itself(terrain: paddletail.Terrain) -> bool:
    return _is_clickable(terrain) and not terrain.clears_row and terrain.turns_itself and not terrain.one_sided


def _turns_tiles(terrain: paddletail.Terrain) -> bool:
    turns_others = bool(terrain.turns or terrain.turns_one_of) and not terrain.clears_row
    return _turns_itself(terrain) or (_is_clickable(terrain) and turns_others)


def _is_a_tool(terrain: paddletail.Terrain) -> bool:
    does_nothing_else = not _turns_tiles(terrain) and not terrain.clears_row
    return _is_clickable(terrain) and (bool(terrain.on_click) or does_nothing_else)
