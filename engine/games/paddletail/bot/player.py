"""Paddletail's two bots: one that remembers what it has seen and never peeks, and one that clicks at random."""

from collections.abc import Iterator

from engine.core.parts import BotMoves, moves_only
from engine.core.streams import Stream
from engine.games.paddletail.rules.board import Island
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.state import NOTHING, State, Tile

_UNSEEN = -2
_CURIOSITY = 1.5
"""What it is worth, in points, to learn what a tile holds."""
_PROMISE = 0.55
"""How much of a set's worth is counted before it is whole."""


def at_random(game: Paddletail, state: State, seed: int) -> Iterator[str]:
    """Makes any legal move."""
    stream = Stream.named(seed, "bot")
    while True:
        cells = [cell for cell in game.island.cells if not game.objection(state, cell)]
        passes = not cells or (game.island.spec.players > 1 and not stream.below(len(cells) + 1))
        yield "pass" if passes else _click(game.island, stream.choice(cells))


def play(game: Paddletail, state: State, seed: int) -> Iterator[str]:
    """Yields the bot's moves, taking as long over each as it needs."""
    return moves_only(think(game, state, seed))


def think(game: Paddletail, state: State, seed: int) -> BotMoves:
    """Takes the click that brings the most valuable sets nearest to showing."""
    island, stream = game.island, Stream.named(seed, "bot")
    weariness: dict[int, float] = {}
    basket = fruitless = 0
    while True:
        if len(state.basket) != basket:
            basket, weariness, fruitless = len(state.basket), {}, 0
        fruitless += 1
        memory = [tile if tile.seen else Tile(tile.terrain, _UNSEEN) for tile in state.tiles]
        cells = [cell for cell in island.cells if state.player in island.owners[cell]]
        gains = _gains(game, memory, cells)
        # A tile that is clicked again and again to no end loses its appeal, so the bot never goes round in circles.
        best = max(gains, key=lambda cell: gains[cell] - weariness.get(cell, 0.0), default=None)
        if best is None or (island.spec.players > 1 and weariness.get(best, 0.0) > 8):
            weariness = {cell: stream.between(-fruitless, 0) for cell in island.cells}
            yield "pass"
        else:
            weariness[best] = 2 * max(0.0, weariness.get(best, 0.0)) + stream.between(3, 6)
            yield _click(island, best)


def _click(island: Island, cell: int) -> str:
    return "click {},{}".format(*divmod(cell, island.tiling.columns))


def _gains(game: Paddletail, memory: list[Tile], cells: list[int]) -> dict[int, float]:
    """What a click on each cell is worth, going only by `memory`."""
    island = game.island
    showing, known = [0] * len(island.sets), [0] * len(island.sets)
    for _, resource, _, up, _ in memory:
        if resource >= 0:
            showing[resource] += up
            known[resource] += 1
    unseen = sum(tile[1] == _UNSEEN for tile in memory) / len(island.resource_odds)

    def standing(resource: int, count: int) -> float:
        size, value = island.sets[resource], island.resources[resource].value
        if count >= size:
            return value * (count + (count - size) * island.rules.overfill)
        hope = min(1.0, (known[resource] + unseen * (resource in island.resource_odds)) / size) ** 3
        return _PROMISE * value * hope * count * count / size

    steps: dict[tuple[int, int], float] = {}

    def step(resource: int, change: int) -> float:
        if (resource, change) not in steps:
            count = showing[resource]
            steps[resource, change] = standing(resource, count + change) - standing(resource, count)
        return steps[resource, change]

    blind = _CURIOSITY + sum(step(resource, 1) for resource in island.resource_odds) / len(island.resource_odds)
    blinds = [0.0 if terrain.fixed else blind * terrain.holds for terrain in island.terrains]
    gains = {}
    for cell in cells:
        kind = memory[cell][0]
        if ways := island.patterns(cell, kind):
            gain = 0.0
            for way in ways:
                changes: dict[int, int] = {}
                for other in way:
                    terrain, resource, quality, up, _ = memory[other]
                    if resource == _UNSEEN:
                        gain += blinds[terrain]
                    elif resource != NOTHING:
                        changes[resource] = changes.get(resource, 0) + (-1 if up else 1)
                        if quality:
                            gain += (island.worth(memory[other]) - island.resources[resource].value) * (
                                -0.3 if up else 0.3
                            )
                for resource, change in changes.items():
                    gain += step(resource, change)
            gains[cell] = gain / len(ways)
        elif island.terrains[kind].clickable and not island.terrains[kind].fixed:
            first = cell - cell % island.tiling.columns
            row = memory[first : first + island.tiling.columns]
            gains[cell] = _PROMISE * sum(
                island.worth(tile) if tile[1] >= 0 else blinds[tile[0]] for tile in row if tile[1] != NOTHING
            )
    return gains
