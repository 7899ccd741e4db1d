"""What a level of Paddletail fixes, arranged for the rules to use."""

from collections.abc import Iterable, Mapping

from engine.core.level import Level
from engine.games.paddletail.rules.state import NOTHING, ROTTEN, SOUND, SPOILED, Tile
from engine.games.paddletail.rules.tiling import Tiling
from schemas import paddletail
from schemas.paddletail import QUALITIES, TileText

Odds = dict[int, float]
"""The weight of each terrain, or of each resource."""

Pattern = tuple[int, ...]
"""The cells that a click turns."""


class Board:
    """A level's tiling, terrains, resources and odds."""

    def __init__(self, level: Level) -> None:
        spec = level.spec_as(paddletail.Level)
        self.spec = spec
        self.rules = level.get(paddletail.Rules, spec.rules)
        self.harvest = spec.scoring == "harvest"
        usual_limits = self.rules.harvest_grades if self.harvest else self.rules.points_grades
        self.limits = spec.grades or usual_limits
        """The score at which each grade after the first begins."""

        terrains = level.every(paddletail.Terrain)
        self.terrain_refs = list(terrains)
        self.terrains = list(terrains.values())
        self.fixed = [terrain.fixed for terrain in self.terrains]
        """For each terrain, whether its tiles never turn or move."""
        self.clickable = [terrain.clickable and not terrain.fixed for terrain in self.terrains]
        self.turning = [terrain.clickable and not terrain.fixed and not terrain.clears_row for terrain in self.terrains]
        """For each terrain, whether a click on it turns tiles."""

        resources = level.every(paddletail.Resource)
        self.resource_refs = list(resources)
        self.resources = list(resources.values())
        self.sets = [resource.set for resource in self.resources]
        """For each resource, how many make a set."""
        self._times_value = {SOUND: 1, SPOILED: self.rules.spoiled, ROTTEN: self.rules.rotten}

        self.written = [self._read_tile(text) for row in spec.tiles or () for text in row]
        """The tiles as the level draws them; nothing for a random board."""
        self.drops = [self._read_tile(text)._replace(up=False, seen=False) for text in spec.drops]
        rows = len(spec.tiles) if spec.tiles else spec.rows
        columns = len(spec.tiles[0]) if spec.tiles else spec.cols
        self.tiling = Tiling(rows, columns, hexes=spec.shape == "hex")
        self.cells = range(rows * columns)

        written_terrains = (tile.terrain for tile in self.written)
        self.edge_odds = _odds(self.terrain_refs, spec.terrains, written_terrains, usual=self.rules.terrains)
        """The terrains of a random board's edge, which may be fixed."""
        self.terrain_odds = {kind: odds for kind, odds in self.edge_odds.items() if not self.fixed[kind]}
        self.resource_odds = _odds(self.resource_refs, spec.resources, self._held(), usual=self.rules.resources)
        self.rare_odds = _odds(self.resource_refs, spec.rares, (), usual={})

        self._patterns: dict[tuple[int, int], tuple[Pattern, ...]] = {}
        self._owners: dict[int, set[int]] = {}

    def owners(self, cell: int) -> set[int]:
        """The players who may click a cell."""
        if cell not in self._owners:
            players = self.spec.players
            self._owners[cell] = self.tiling.owners(cell, players) if players > 1 else {0}
        return self._owners[cell]

    def patterns(self, cell: int, kind: int) -> tuple[Pattern, ...]:
        """The sets of cells of which a click on such a tile turns one. Fixed tiles among them stay as they are."""
        key = (cell, kind)
        if key not in self._patterns:
            self._patterns[key] = self._find_patterns(cell, self.terrains[kind]) if self.turning[kind] else ()
        return self._patterns[key]

    def loose(self, tiles: list[Tile], cells: Iterable[int]) -> list[int]:
        """Those of these cells whose tile is not fixed."""
        fixed = self.fixed
        return [cell for cell in cells if not fixed[tiles[cell].terrain]]

    def worth(self, tile: Tile) -> int:
        """What a piece adds to a clear, before any overfill."""
        return self.resources[tile.resource].value * self._times_value[tile.quality]

    def _find_patterns(self, cell: int, terrain: paddletail.Terrain) -> tuple[Pattern, ...]:
        if not terrain.turns_one_of:
            return (self.tiling.reached(cell, terrain.turns),)
        return tuple(self.tiling.reached(cell, terrain.turns + drawn) for drawn in terrain.turns_one_of)

    def _read_tile(self, text: str) -> Tile:
        words = TileText.read(text)
        return Tile(
            terrain=self.terrain_refs.index(words.terrain),
            resource=self.resource_refs.index(words.resource) if words.resource else NOTHING,
            quality=QUALITIES.index(words.quality),
            up=words.up,
            seen=words.up,
        )

    def _held(self) -> set[int]:
        """The resources of a drawn board or, if it holds none, those of its drops."""
        if not self.written:
            return set()
        on_board = {tile.resource for tile in self.written} - {NOTHING}
        return on_board or {tile.resource for tile in self.drops} - {NOTHING}


def _odds(
    refs: list[str], table: Mapping[str, float] | None, written: Iterable[int], *, usual: Mapping[str, float]
) -> Odds:
    """The level's own table; or else even odds for all that its tiles show; or else the usual table."""
    if table is None:
        if kinds := sorted(set(written)):
            return dict.fromkeys(kinds, 1.0)
        table = usual
    return {refs.index(ref): odds for ref, odds in sorted(table.items()) if odds}
