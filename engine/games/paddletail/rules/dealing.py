"""New tiles, and whole new boards."""

from collections import Counter
from operator import attrgetter

from engine.games.paddletail.rules.board import Board, Odds
from engine.games.paddletail.rules.state import GAP, NOTHING, ROTTEN, SOUND, SPOILED, State, Tile

_DEALS_BY_CHANCE = 20
"""After this many tries, a set is planted."""
_HALF_A_PIECE = 0.5
"""It rounds each resource's share of a board to the nearest piece."""


def random_tile(board: Board, state: State) -> Tile:
    """A face-down tile that is not fixed."""
    return random_holding(board, state, state.drop_stream.weighted(board.terrain_odds))


def random_holding(board: Board, state: State, kind: int) -> Tile:
    """A face-down tile of a terrain, which holds what chance gives it."""
    stream = state.drop_stream
    terrain = board.terrains[kind]
    holds = terrain.holds * (1 - board.spec.empty) if terrain.clickable else terrain.holds
    if not board.resource_odds or (holds < 1 and stream.fraction() >= holds):
        return Tile(kind)
    quality = _random_quality(board, state)
    return Tile(kind, stream.weighted(board.resource_odds), quality)


def drops_left(board: Board, state: State) -> int:
    """How many scripted drops have yet to come in."""
    return max(0, len(board.drops) - state.dropped)


def drop_in(board: Board, state: State, cells: list[int]) -> None:
    """Puts a new tile in each of these cells, in order."""
    present = _resources_outside(state, cells) if _is_rare_due(board, state) else set()
    for cell in cells:
        tile = _next_drop(board, state, present)
        state.tiles[cell] = tile
        present.add(tile.resource)


def is_stuck(board: Board, tiles: list[Tile]) -> bool:
    """Whether no resource has a set's worth of tiles that some click can turn."""
    if not board.keeps_a_set or _has_a_set_to_click(board, tiles):
        return False
    held = Counter(tiles[cell].resource for cell in _turnable(board, tiles))
    return all(held[resource] < size for resource, size in enumerate(board.sets))


def deal(board: Board, state: State) -> None:
    """Replaces every ordinary tile, so that a set can be gathered if the level allows one at all."""
    _deal_to(board, state, board.dealable(state.tiles, board.cells))


def _deal_to(board: Board, state: State, loose: list[int]) -> None:
    for _ in range(_DEALS_BY_CHANCE):
        for cell in loose:
            state.tiles[cell] = random_tile(board, state)
        if not is_stuck(board, state.tiles):
            return
    _plant_a_set(board, state, loose)


def first_board(board: Board, state: State) -> None:
    """Lays out a random board. Fixed tiles come only on the edge, and always leave room for a set."""
    spare_cells = len(board.cells) - min((board.sets[kind] for kind in board.resource_odds), default=1)
    for cell in board.cells:
        may_be_fixed = spare_cells > 0 and board.tiling.on_edge(cell)
        kind = state.drop_stream.weighted(board.edge_odds if may_be_fixed else board.terrain_odds)
        state.tiles.append(Tile(kind))
        if board.fixed[kind]:
            spare_cells -= 1
    _deal_to(board, state, board.loose(state.tiles, board.cells))


def stock(board: Board, state: State) -> None:
    """Hides a resource in each drawn tile that names none. Each gets its fair share, so deals are alike."""
    cells = [
        cell
        for cell, tile in enumerate(state.tiles)
        if tile.resource == NOTHING and random_holding(board, state, tile.terrain).resource != NOTHING
    ]
    counts = dict.fromkeys(board.resource_odds, 0)
    for cell in state.drop_stream.shuffled(cells):
        resource = min(counts, key=lambda kind: (counts[kind] + _HALF_A_PIECE) / board.resource_odds[kind])
        counts[resource] += 1
        state.tiles[cell] = state.tiles[cell].holding(resource, quality=_random_quality(board, state))


def _random_quality(board: Board, state: State) -> int:
    spec = board.spec
    if not spec.rotten and not spec.spoiled:
        return SOUND
    luck = state.drop_stream.fraction()
    if luck < spec.rotten:
        return ROTTEN
    return SPOILED if luck < spec.rotten + spec.spoiled else SOUND


def _is_rare_due(board: Board, state: State) -> bool:
    return state.meter >= board.spec.meter and bool(board.rare_odds)


def _resources_outside(state: State, cells: list[int]) -> set[int]:
    """On a large board nearly every fall asks, so it has no loop over the board in Python."""
    others = state.tiles.copy()
    for cell in cells:
        others[cell] = GAP
    return set(map(attrgetter("resource"), others))


def _next_drop(board: Board, state: State, present: set[int]) -> Tile:
    """The tile that drops in now. If a rare one is due, `present` must hold the resources on the board."""
    state.dropped += 1
    if state.dropped <= len(board.drops):
        return board.drops[state.dropped - 1]
    tile = random_tile(board, state)
    if tile.resource == NOTHING or not _is_rare_due(board, state):
        return tile
    state.meter -= board.spec.meter
    # A rare set that has been begun is the one to add to, or a round would end before any was whole.
    begun: Odds = {kind: odds for kind, odds in board.rare_odds.items() if kind in present}
    return Tile(tile.terrain, state.drop_stream.weighted(begun or board.rare_odds))


def _has_a_set_to_click(board: Board, tiles: list[Tile]) -> bool:
    """Whether a set lies on tiles that turn themselves. One nearly always does, and this finds it at once."""
    counts = [0] * len(board.sets)
    for tile in tiles:
        resource = tile.resource
        if resource != NOTHING and board.self_turning[tile.terrain]:
            counts[resource] += 1
            if counts[resource] >= board.sets[resource]:
                return True
    return False


def _turnable(board: Board, tiles: list[Tile]) -> list[int]:
    """The cells that some click can turn, or that need no turning. A tool might bring any into reach."""
    if any(board.tools[tile.terrain] for tile in tiles):
        return board.loose(tiles, board.cells)
    reached: set[int] = set()
    for cell, tile in enumerate(tiles):
        reached.update(*board.patterns(cell, tile.terrain))
    showing = [cell for cell, tile in enumerate(tiles) if tile.up] if board.counts_all_that_show else []
    return list({*board.two_sided(tiles, reached), *showing})


def _plant_a_set(board: Board, state: State, loose: list[int]) -> None:
    odds = {kind: odds for kind, odds in board.terrain_odds.items() if board.self_turning[kind]}
    if not odds:
        return
    easiest = min(board.resource_odds, key=board.sets.__getitem__)
    for cell in state.drop_stream.shuffled(loose)[: board.sets[easiest]]:
        state.tiles[cell] = Tile(state.drop_stream.weighted(odds), easiest)
