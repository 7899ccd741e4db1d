"""A click, from the turning of tiles to the last combo."""

from engine.core.game import Event
from engine.games.paddletail.rules.board import Island
from engine.games.paddletail.rules.dealing import next_drop
from engine.games.paddletail.rules.state import NOTHING, SOUND, Fell, Gathered, State, Turned

_LAST_COMBO = 100
"""Whatever the content, a click ends here, and a set that still shows waits for the next."""


def click(island: Island, state: State, cell: int) -> tuple[list[Event], bool]:
    """Makes a legal click. Gives what happened, and whether a set was cleared."""
    tiles, terrains, events = state.tiles, island.terrains, list[Event]()
    waves = 0
    if terrains[tiles[cell].terrain].clears_row:
        first = cell - cell % island.tiling.columns
        row = [other for other in range(first, first + island.tiling.columns) if not terrains[tiles[other][0]].fixed]
        events += [_gather(island, state, row, 0, 0), _fall(island, state, row)]
        waves = 1
    else:
        ways = island.patterns(cell, tiles[cell].terrain)
        way = ways[0] if len(ways) == 1 else state.turn_stream.choice(ways)
        turned = tuple(other for other in way if not terrains[tiles[other][0]].fixed)
        for other in turned:
            tiles[other] = tiles[other].turned()
        events.append(Turned(turned))
    cleared = False
    while waves < _LAST_COMBO and (sets := _showing_sets(island, state)):
        for resource, cells in sets:
            events.append(_gather(island, state, cells, len(cells) - island.sets[resource], waves))
        state.meter += island.rules.combo_meter * (waves > 0)
        events.append(_fall(island, state, [other for _, cells in sets for other in cells]))
        waves, cleared = waves + 1, True
    return events, cleared


def _showing_sets(island: Island, state: State) -> list[tuple[int, list[int]]]:
    showing: dict[int, list[int]] = {}
    for cell, tile in enumerate(state.tiles):
        if tile[3] and tile[1] != NOTHING:
            showing.setdefault(tile[1], []).append(cell)
    return [(resource, cells) for resource, cells in showing.items() if len(cells) >= island.sets[resource]]


def _gather(island: Island, state: State, cells: list[int], overfill: int, combo: int) -> Gathered:
    pieces = [state.tiles[cell] for cell in cells if state.tiles[cell].resource != NOTHING]
    points = sum(map(island.worth, pieces))
    if overfill:
        doubled = min(overfill, sum(piece.quality == SOUND for piece in pieces))
        points += doubled * island.rules.overfill * island.resources[pieces[0].resource].value
    state.basket += pieces
    state.points += points
    state.meter += overfill * island.rules.overfill_meter
    count, total = state.gathered[state.player]
    state.gathered[state.player] = (count + len(pieces), total + points)
    return Gathered(cells, points, overfill, combo)


def _fall(island: Island, state: State, cleared: list[int]) -> Fell:
    tiles, columns, gone = state.tiles, island.tiling.columns, set(cleared)
    came: dict[int, int] = {}
    empty: list[int] = []
    for column in sorted({cell % columns for cell in gone}):
        upwards = [cell for cell in island.cells[column::columns][::-1] if not island.terrains[tiles[cell][0]].fixed]
        left = [cell for cell in upwards if cell not in gone]
        for source, target in zip(left, upwards, strict=False):
            if source != target:
                tiles[target], came[target] = tiles[source].turned((target - source) // columns), source // columns
        empty += upwards[len(left) :]
        came.update((cell, -1 - above) for above, cell in enumerate(upwards[len(left) :]))
    for cell in empty:
        tiles[cell] = tiles[cell]._replace(resource=NOTHING)
    for cell in sorted(empty):
        tiles[cell] = next_drop(island, state)
    return Fell(came, tuple(tiles))
