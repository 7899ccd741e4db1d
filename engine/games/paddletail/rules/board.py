"""What a level of Paddletail fixes, arranged for the rules to use."""

from collections.abc import Iterable, Mapping

from engine.core.level import Level
from engine.games.paddletail.rules.kinds import Kinds
from engine.games.paddletail.rules.state import NOTHING, ROTTEN, SOUND, SPOILED, Tile
from engine.games.paddletail.rules.tiling import Tiling
from schemas import paddletail
from schemas.paddletail import QUALITIES, TileText

Odds = dict[int, float]
"""The weight of each terrain, or of each resource."""

Pattern = tuple[int, ...]
"""The cells that a click turns."""


class Board(Kinds):
    """A level's tiling, terrains, resources and odds."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        spec = level.spec_as(paddletail.Level)
        self.spec = spec
        self.rules = level.get(paddletail.Rules, spec.rules)
        self.harvest = spec.scoring == "harvest"
        self.by_clicks = spec.scoring != "points"
        """Whether the score is the clicks, of which fewer is better."""
        usual_limits = self.rules.harvest_grades if self.by_clicks else self.rules.points_grades
        self.limits = spec.grades or usual_limits
        """The score at which each grade after the first begins."""

        self.times_value = {SOUND: 1, SPOILED: self.rules.spoiled, ROTTEN: self.rules.rotten}

        self.written = [self._read_tile(text) for row in spec.tiles or () for text in row]
        """The tiles as the level draws them; nothing for a random board."""
        self.drops = [self._read_tile(text)._replace(up=False, seen=False) for text in spec.drops]
        rows = len(spec.tiles) if spec.tiles else spec.rows
        columns = len(spec.tiles[0]) if spec.tiles else spec.cols
        self.tiling = Tiling(rows, columns, hexes=spec.shape == "hex")
        self.cells = range(rows * columns)

        self.has_goals = bool(spec.goals) or any(one.goals for one in level.every(paddletail.Mechanic).values())
        written_terrains = (tile.terrain for tile in self.written if not self.terrains[tile.terrain].special)
        self.edge_odds = _odds(self.terrain_refs, spec.terrains, written_terrains, usual=self.rules.terrains)
        """The terrains of a random board's edge, which may be fixed."""
        self.terrain_odds = {kind: odds for kind, odds in self.edge_odds.items() if not self.fixed[kind]}
        self.needs_sets = spec.gathers_sets and not self.has_goals
        """Whether the level makes no sense without a set."""
        usual_resources = self.rules.resources if self.needs_sets or spec.stocked or not self.written else {}
        self.resource_odds = _odds(self.resource_refs, spec.resources, self._held(), usual=usual_resources)
        gets_new_resources = spec.refills and bool(self.resource_odds)
        self.rare_odds = _odds(self.resource_refs, spec.rares, (), usual={}) if gets_new_resources else {}
        self.has_resources = bool(self.resource_odds) or any(tile.resource != NOTHING for tile in self.written)
        self.keeps_a_set = spec.gathers_sets and (self.needs_sets or self._has_room_for_a_set())
        """Whether a board with no set to gather is stuck."""

        mechanics = {ref: level.get(paddletail.Mechanic, ref) for ref in spec.mechanics}
        self.treats = {ref: mechanic for ref, mechanic in mechanics.items() if mechanic.on_use}
        """The mechanics that the player can use from the pantry, in the level's order."""

        self.counts_all_that_show = False
        """Whether a face-up tile that no click reaches keeps a board from being stuck. Only with rules does it."""

        self._patterns: dict[tuple[int, int], tuple[Pattern, ...]] = {}
        self._owners: dict[int, set[int]] = {}

    @property
    def is_classic(self) -> bool:
        """Whether its tiles turn, fall and come as they did in the first release."""
        spec = self.spec
        kinds_are_classic = not any(resource.special for resource in self.resources) and all(
            terrain.turns_itself and not (terrain.one_sided or terrain.anchored or terrain.joins or terrain.special)
            for terrain in self.terrains
        )
        return kinds_are_classic and spec.gathers_sets and spec.falls and spec.refills and not spec.bottomless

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

    def two_sided(self, tiles: list[Tile], cells: Iterable[int]) -> list[int]:
        """Those of these cells whose tile can turn over."""
        one_sided = self.one_sided
        return [cell for cell in cells if not one_sided[tiles[cell].terrain]]

    def gatherable(self, tiles: list[Tile], cells: Iterable[int]) -> list[int]:
        """Those of these cells whose tile a hole or a rule can gather."""
        return [cell for cell in self.loose(tiles, cells) if not self.terrains[tiles[cell].terrain].special]

    def dealable(self, tiles: list[Tile], cells: Iterable[int]) -> list[int]:
        """Those of these cells whose tile a new deal replaces."""
        return [cell for cell in self.gatherable(tiles, cells) if not self._outlasts_a_deal(tiles[cell])]

    def worth(self, tile: Tile) -> int:
        """What a piece adds to a clear, before any overfill."""
        return self.resources[tile.resource].value * self.times_value[tile.quality]

    def _outlasts_a_deal(self, tile: Tile) -> bool:
        holds_a_special = tile.resource != NOTHING and self.resources[tile.resource].special
        return holds_a_special or tile.block != 0 or self.anchored[tile.terrain]

    def _has_room_for_a_set(self) -> bool:
        room = len(self.dealable(self.written, self.cells)) if self.written else len(self.cells)
        return any(self.sets[kind] <= room for kind in self.resource_odds)

    def _find_patterns(self, cell: int, terrain: paddletail.Terrain) -> tuple[Pattern, ...]:
        patterns = (self.tiling.reached(cell, terrain.turns + drawn) for drawn in terrain.turns_one_of or ((),))
        return tuple(pattern if terrain.turns_itself else pattern[1:] for pattern in patterns)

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
        ordinary = {kind for kind, resource in enumerate(self.resources) if not resource.special}
        on_board = {tile.resource for tile in self.written} & ordinary
        return on_board or {tile.resource for tile in self.drops} & ordinary


def _odds(
    refs: list[str], table: Mapping[str, float] | None, written: Iterable[int], *, usual: Mapping[str, float]
) -> Odds:
    """The level's own table; or else even odds for all that its tiles show; or else the usual table."""
    if table is None:
        if kinds := sorted(set(written)):
            return dict.fromkeys(kinds, 1.0)
        table = usual
    return {refs.index(ref): odds for ref, odds in sorted(table.items()) if odds}
