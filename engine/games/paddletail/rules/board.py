"""What a level of Paddletail fixes, arranged for the rules to use."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from engine.core.level import Level
from engine.games.paddletail.rules.state import NOTHING, Tile
from engine.games.paddletail.rules.tiling import Tiling
from schemas import paddletail
from schemas.paddletail import QUALITIES, TileText


class Island:
    """A level's tiling, terrains, resources and odds."""

    def __init__(self, level: Level) -> None:
        self.spec = spec = level.spec_as(paddletail.Level)
        self.rules = level.get(paddletail.Rules, spec.rules)
        terrains, resources = level.every(paddletail.Terrain), level.every(paddletail.Resource)
        self.terrain_refs, self.terrains = list(terrains), list(terrains.values())
        self.resource_refs, self.resources = list(resources), list(resources.values())
        self.sets = [resource.set for resource in self.resources]
        self.written = [self._tile(text) for row in spec.tiles or () for text in row]
        self.drops = [self._tile(text)._replace(up=False, seen=False) for text in spec.drops]
        size = (len(spec.tiles), len(spec.tiles[0])) if spec.tiles else (spec.rows, spec.cols)
        self.tiling = Tiling(*size, hexes=spec.shape == "hex")
        self.cells = range(size[0] * size[1])

        shown = (tile.terrain for tile in self.written)
        self.edge_odds = _odds(self.terrain_refs, spec.terrains, shown, self.rules.terrains)
        self.terrain_odds = {kind: odds for kind, odds in self.edge_odds.items() if not self.terrains[kind].fixed}
        held = [tile.resource for tile in self.written if tile.resource != NOTHING]
        held = held or [tile.resource for tile in self.drops if tile.resource != NOTHING and self.written]
        self.resource_odds = _odds(self.resource_refs, spec.resources, held, self.rules.resources)
        self.rare_odds = _odds(self.resource_refs, spec.rares, (), {})
        self.limits = spec.grades or (
            self.rules.harvest_grades if spec.scoring == "harvest" else self.rules.points_grades
        )
        self._patterns: dict[tuple[int, int], tuple[tuple[int, ...], ...]] = {}

    @cached_property
    def owners(self) -> list[set[int]]:
        """For each cell, the players who may click it."""
        players = self.spec.players
        return [self.tiling.owners(cell, players) if players > 1 else {0} for cell in self.cells]

    @cached_property
    def turning(self) -> list[bool]:
        """For each terrain, whether a click on it turns tiles."""
        return [terrain.clickable and not terrain.clears_row and not terrain.fixed for terrain in self.terrains]

    def patterns(self, cell: int, kind: int) -> tuple[tuple[int, ...], ...]:
        """The sets of cells of which a click on such a tile turns one. Fixed tiles among them stay as they are."""
        if (cell, kind) not in self._patterns:
            terrain = self.terrains[kind]
            choices = (terrain.turns_one_of or ((),)) if self.turning[kind] else ()
            self._patterns[cell, kind] = tuple(self.tiling.reached(cell, terrain.turns + more) for more in choices)
        return self._patterns[cell, kind]

    def worth(self, tile: Tile) -> int:
        """What a piece adds to a clear, before any overfill."""
        return self.resources[tile.resource].value * (1, self.rules.spoiled, self.rules.rotten)[tile.quality]

    def _tile(self, text: str) -> Tile:
        terrain, resource, quality, up = TileText.read(text)
        held = self.resource_refs.index(resource) if resource else NOTHING
        return Tile(self.terrain_refs.index(terrain), held, QUALITIES.index(quality), up, up)


def _odds(
    refs: list[str], table: Mapping[str, float] | None, shown: Iterable[int], usual: Mapping[str, float]
) -> dict[int, float]:
    if table is None and (kinds := sorted(set(shown))):
        return dict.fromkeys(kinds, 1.0)
    return {refs.index(ref): odds for ref, odds in sorted((usual if table is None else table).items()) if odds}
