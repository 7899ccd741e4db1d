"""What makes no sense in a Paddletail level."""

from collections.abc import Iterator

from engine.core.level import Level
from engine.games.paddletail.rules.board import Island
from engine.games.paddletail.rules.state import NOTHING, Tile
from schemas.faults import Fault, KeyPath, counted


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    island = Island(level)
    spec, tiling = island.spec, island.tiling
    size_at: KeyPath = ("tiles",) if spec.tiles else ("rows",)
    for cell, tile in enumerate(island.written):
        yield from _tile_faults(island, tile, ("tiles", *divmod(cell, tiling.columns)), tiling.on_edge(cell))
    for index, tile in enumerate(island.drops):
        yield from _tile_faults(island, tile, ("drops", index), None)
    tables = {"terrains": spec.terrains, "resources": spec.resources, "rares": spec.rares or None}
    if zeroes := [key for key, table in tables.items() if table is not None and not any(table.values())]:
        yield from (Fault(f"the weights of {key} are all zero", "raise at least one", (key,)) for key in zeroes)
        return
    clickable = [kind for kind, terrain in enumerate(island.terrains) if terrain.clickable and not terrain.fixed]
    if spec.tiles and not any(tile.terrain in clickable for tile in island.written):
        yield Fault("this board has nothing to click", "add a tile of a terrain that can be clicked", size_at)
    elif not island.terrain_odds or not (spec.tiles or any(island.turning[kind] for kind in island.terrain_odds)):
        yield Fault("these terrains leave nothing to click", "add one that turns tiles", ("terrains",))
    loose = [c for c in island.cells if not spec.tiles or not island.terrains[island.written[c].terrain].fixed]
    if not island.resource_odds:
        yield Fault("this level has no resource", "name some", ("resources",))
    elif len(loose) < (least := min(island.sets[kind] for kind in island.resource_odds)):
        message = f"this board of {counted(len(loose), 'tile')} is too small for any set: the smallest is {least}"
        yield Fault(message, "make it larger, or use a resource with a smaller set", size_at)
    middles = (tiling.middle(*divmod(cell, tiling.columns)) for cell in loose if spec.players > 1)
    if spec.players > 1 and len({tiling.wedge_at(m, spec.players) for m in middles if m != (0, 0)}) < spec.players:
        message = f"this board has no room for {spec.players} players: a wedge would have no tile of its own"
        yield Fault(message, "make it larger, or have fewer players", ("players",))
    if spec.spoiled + spec.rotten > 1:
        yield Fault("spoiled and rotten add up to more than 1", "lower one of them", ("rotten",))
    harvest = spec.scoring == "harvest"
    if spec.grades and list(spec.grades) != sorted(spec.grades, reverse=harvest):
        hint = "for a harvest they are clicks, so give the most first" if harvest else "give the lowest first"
        yield Fault("these grade limits are out of order", hint, ("grades",))


def _tile_faults(island: Island, tile: Tile, at: KeyPath, on_edge: bool | None) -> Iterator[Fault]:
    terrain = island.terrains[tile.terrain]
    name = terrain.title.lower()
    if terrain.fixed and on_edge is None:
        yield Fault(f"{name} cannot be among the drops: it never drops in", "use another terrain", at)
    elif terrain.fixed and not on_edge:
        yield Fault(f"this {name} is inland, and it may lie only on the edge", "move it to the edge", at)
    elif (terrain.fixed or not terrain.holds) and tile.resource != NOTHING:
        yield Fault(f"{name} holds nothing", "take the resource away", at, word=1)
