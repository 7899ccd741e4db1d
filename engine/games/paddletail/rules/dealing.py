"""New tiles, and whole new boards."""

from engine.games.paddletail.rules.board import Island
from engine.games.paddletail.rules.state import NOTHING, ROTTEN, SOUND, SPOILED, State, Tile

_TRIES = 20


def random_tile(island: Island, state: State, odds: dict[int, float]) -> Tile:
    """A face-down tile of one of these terrains."""
    stream, spec = state.drop_stream, island.spec
    kind = stream.weighted(odds)
    terrain = island.terrains[kind]
    holds = terrain.holds * (1 - spec.empty * terrain.clickable)
    if terrain.fixed or (holds < 1 and stream.fraction() >= holds):
        return Tile(kind)
    luck = stream.fraction() if spec.rotten or spec.spoiled else 1.0
    quality = ROTTEN if luck < spec.rotten else SPOILED if luck < spec.rotten + spec.spoiled else SOUND
    return Tile(kind, stream.weighted(island.resource_odds), quality)


def next_drop(island: Island, state: State) -> Tile:
    """The tile that drops in now."""
    state.dropped += 1
    if state.dropped <= len(island.drops):
        return island.drops[state.dropped - 1]
    tile = random_tile(island, state, island.terrain_odds)
    if state.meter < island.spec.meter or not island.rare_odds or tile.resource == NOTHING:
        return tile
    state.meter -= island.spec.meter
    # A rare set that has been begun is the one to add to, or a round would end before any was whole.
    present = {other.resource for other in state.tiles}
    begun = {kind: odds for kind, odds in island.rare_odds.items() if kind in present}
    return Tile(tile.terrain, state.drop_stream.weighted(begun or island.rare_odds))


def is_stuck(island: Island, tiles: list[Tile]) -> bool:
    """Whether no resource has a set's worth of tiles that some click can turn."""
    counts, turning, sets = [0] * len(island.sets), island.turning, island.sets
    for terrain, resource, _, _, _ in tiles:
        if resource != NOTHING and turning[terrain]:
            counts[resource] += 1
            if counts[resource] >= sets[resource]:
                return False
    held = [tiles[cell].resource for cell in turnable(island, tiles)]
    return all(held.count(resource) < size for resource, size in enumerate(sets))


def turnable(island: Island, tiles: list[Tile]) -> list[int]:
    """The cells that some click can turn."""
    cells = {other for cell in island.cells for way in island.patterns(cell, tiles[cell].terrain) for other in way}
    return sorted(cell for cell in cells if not island.terrains[tiles[cell].terrain].fixed)


def deal(island: Island, state: State) -> None:
    """Replaces every tile that is not fixed, so that a set can be gathered if the level allows one at all."""
    loose = [cell for cell in island.cells if not island.terrains[state.tiles[cell].terrain].fixed]
    for _ in range(_TRIES):
        for cell in loose:
            state.tiles[cell] = random_tile(island, state, island.terrain_odds)
        if not is_stuck(island, state.tiles):
            return
    easiest = min(island.resource_odds, key=island.sets.__getitem__)
    odds = {kind: odds for kind, odds in island.terrain_odds.items() if island.turning[kind]}
    for cell in state.drop_stream.shuffled(loose)[: island.sets[easiest]] if odds else ():
        state.tiles[cell] = Tile(state.drop_stream.weighted(odds), easiest)


def first_board(island: Island, state: State) -> None:
    """Lays out a random board. Fixed tiles come only on the edge, and always leave room for a set."""
    room = len(island.cells) - min(island.sets[kind] for kind in island.resource_odds)
    for cell in island.cells:
        shore = room > 0 and island.tiling.on_edge(cell)
        state.tiles.append(Tile(state.drop_stream.weighted(island.edge_odds if shore else island.terrain_odds)))
        room -= island.terrains[state.tiles[-1].terrain].fixed
    deal(island, state)
